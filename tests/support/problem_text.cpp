#include "problem_text.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace sugi::testing {
namespace {

using namespace layout;
using Numbers = std::vector<double>;

template <class Value>
Numbers numbersOf(const Value& value) {
  return {static_cast<double>(value)};
}
Numbers numbersOf(const Point& point) { return {point.x, point.y}; }
Numbers numbersOf(const Size& size) { return {size.width, size.height}; }
Numbers numbersOf(const Box& box) { return {box.left, box.top, box.right, box.bottom}; }
Numbers numbersOf(const std::vector<int>& list) { return {list.begin(), list.end()}; }
template <class Value>
Numbers numbersOf(const std::optional<Value>& value) {
  return value ? numbersOf(*value) : Numbers{};
}

template <class Value>
void assign(Value& value, const Numbers& numbers) {
  value = static_cast<Value>(static_cast<int>(numbers.at(0)));
}
void assign(double& value, const Numbers& numbers) { value = numbers.at(0); }
void assign(Point& point, const Numbers& numbers) { point = {numbers.at(0), numbers.at(1)}; }
void assign(Size& size, const Numbers& numbers) { size = {numbers.at(0), numbers.at(1)}; }
void assign(Box& box, const Numbers& numbers) {
  box = {numbers.at(0), numbers.at(1), numbers.at(2), numbers.at(3)};
}
void assign(std::vector<int>& list, const Numbers& numbers) {
  for (const double number : numbers) list.push_back(static_cast<int>(number));
}
template <class Value>
void assign(std::optional<Value>& value, const Numbers& numbers) {
  assign(value.emplace(), numbers);
}

#define FIELD(name) visit(#name, object.name)

void eachField(Settings& object, auto visit) {
  FIELD(direction);
  FIELD(routing);
  FIELD(nodeSeparation);
  FIELD(rankSeparation);
  FIELD(equalRanks);
  FIELD(strictRanks);
  FIELD(concentrate);
  FIELD(lanes);
  FIELD(packing.enabled);
  FIELD(packing.margin);
  FIELD(packing.grid);
  FIELD(packing.columnMajor);
  FIELD(packing.gridSize);
  FIELD(effort);
  FIELD(maxWidth);
  FIELD(aspect);
  FIELD(stretchTo);
  FIELD(stretchEvenly);
}

void eachField(Node& object, auto visit) {
  FIELD(size);
  FIELD(outline);
  FIELD(ordering);
  FIELD(firstCorner);
  FIELD(cornerCount);
  FIELD(cluster);
  FIELD(group);
  FIELD(outerLabel);
  FIELD(table);
  FIELD(earlier);
  FIELD(dock);
  FIELD(standIn);
}

void eachField(Edge& object, auto visit) {
  FIELD(tail.node);
  FIELD(tail.port);
  FIELD(tail.compass);
  FIELD(tail.clip);
  FIELD(tail.cluster);
  FIELD(tail.shared);
  FIELD(tail.arrow);
  FIELD(tail.label);
  FIELD(head.node);
  FIELD(head.port);
  FIELD(head.compass);
  FIELD(head.clip);
  FIELD(head.cluster);
  FIELD(head.shared);
  FIELD(head.arrow);
  FIELD(head.label);
  FIELD(weight);
  FIELD(minLength);
  FIELD(look);
  FIELD(constraint);
  FIELD(visible);
  FIELD(radius);
  FIELD(label);
  FIELD(outerLabel);
  FIELD(labelAngle);
  FIELD(labelDistance);
}

void eachField(Cluster& object, auto visit) {
  FIELD(parent);
  FIELD(margin);
  FIELD(title);
  FIELD(titleSide);
  FIELD(titleAlign);
  FIELD(lanes);
  FIELD(direction);
  FIELD(dock);
  FIELD(least);
  FIELD(nodesBefore);
}

void eachField(RankGroup& object, auto visit) {
  FIELD(kind);
  FIELD(cluster);
  FIELD(nodes);
}

void eachField(Point& object, auto visit) {
  FIELD(x);
  FIELD(y);
}

#undef FIELD

void eachList(Problem& problem, auto visit) {
  visit("cluster", problem.clusters);
  visit("node", problem.nodes);
  visit("edge", problem.edges);
  visit("rank", problem.rankGroups);
  visit("corner", problem.corners);
}

template <class Object>
std::string lineOf(std::string line, Object object) {
  std::vector<Numbers> defaults;
  Object plain{};
  eachField(plain, [&](const char*, const auto& value) { defaults.push_back(numbersOf(value)); });
  auto usual = defaults.begin();
  eachField(object, [&](const char* name, const auto& value) {
    if (numbersOf(value) == *usual++) return;
    line += std::string(" ") + name;
    for (char before = '='; const double number : numbersOf(value)) {
      std::array<char, 32> digits{};
      line += std::exchange(before, ',');
      line.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    }
  });
  return line + "\n";
}

void read(std::istream& words, auto& object) {
  for (std::string word; words >> word;) {
    const std::string name = word.substr(0, word.find('='));
    std::replace(word.begin(), word.end(), ',', ' ');
    std::istringstream digits(word.substr(name.size() + 1));
    Numbers numbers;
    for (double number = 0; digits >> number;) numbers.push_back(number);
    bool known = false;
    eachField(object, [&](const char* field, auto& value) {
      if (name == field) assign(value, numbers);
      known = known || name == field;
    });
    if (!known) throw std::runtime_error("no such field: " + name);
  }
}

}  // namespace

std::string toText(const Problem& problem) {
  Problem copy = problem;
  std::string text = lineOf("settings", problem.settings);
  eachList(copy, [&](const char* kind, const auto& objects) {
    for (const auto& object : objects) text += lineOf(kind, object);
  });
  return text;
}

Problem problemFromText(const std::string& text) {
  Problem problem;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string kind;
    if (!(words >> kind) || kind[0] == '#') continue;
    if (kind == "settings") read(words, problem.settings);
    eachList(problem, [&](const char* name, auto& objects) {
      if (kind == name) read(words, objects.emplace_back());
    });
    if (!words.fail()) throw std::runtime_error("no such kind of object: " + kind);
  }
  return problem;
}

}  // namespace sugi::testing
