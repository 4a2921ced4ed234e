#include "measure/escapes.hpp"

#include <algorithm>
#include <charconv>

#include "parse/label/entities.hpp"

namespace sugi::measure {
namespace {

// `replace(letter, result)` appends what an escape stands for, or answers false to keep it.
template <typename Replace>
std::string_view replaceEscapes(std::string_view text, Arena& arena, Budget& budget, const Replace& replace) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = text.find('\\'); at < text.size() && at + 1 < text.size();
       at = text.find('\\', at + 2)) {
    std::string replacement;
    if (!replace(text[at + 1], replacement)) continue;
    budget.spendBytes(replacement.size());
    result.append(text.substr(copied, at - copied)).append(replacement);
    copied = at + 2;
  }
  return copied == 0 ? text : arena.keep(result.append(text.substr(copied)));
}

std::string edgeName(const model::Graph& graph, const model::Edge& edge) {
  const auto end = [&graph](int node, std::string_view port) {
    return std::string(graph.nodes[node].name).append(port.empty() ? "" : ":").append(port);
  };
  return end(edge.tail, edge.tailPort) + (graph.directed ? "->" : "--") + end(edge.head, edge.headPort);
}

bool nameFor(char letter, const model::Graph& graph, const Subject& subject, std::string& name) {
  // clang-format off
  if (letter == 'G') name = subject.graph;
  else if (letter == 'N' && subject.node != nullptr) name = subject.node->name;
  else if (letter == 'T' && subject.edge != nullptr) name = graph.nodes[subject.edge->tail].name;
  else if (letter == 'H' && subject.edge != nullptr) name = graph.nodes[subject.edge->head].name;
  else if (letter == 'E') name = subject.edge != nullptr ? edgeName(graph, *subject.edge) : "";
  else return false;
  // clang-format on
  return true;
}

}  // namespace

std::string_view Expander::withNames(std::string_view text, const Subject& subject) {
  if (subject.node != nullptr && text == "\\N") return subject.node->name;
  const std::string_view labelled =
      replaceEscapes(text, arena_, budget_, [&](char letter, std::string& result) {
        if (letter == 'L') result = subject.label;
        return letter == 'L';
      });
  return replaceEscapes(labelled, arena_, budget_, [&](char letter, std::string& result) {
    return nameFor(letter, graph_, subject, result);
  });
}

std::string_view Expander::expand(std::string_view text, const Subject& subject, bool lineEnds) {
  if (text.find('\\') != std::string_view::npos) {
    text = replaceEscapes(withNames(text, subject), arena_, budget_,
                          [lineEnds](char letter, std::string& result) {
                            if (letter == '\\') result = "\\";
                            if (lineEnds && (letter == 'n' || letter == 'l' || letter == 'r')) result = "\n";
                            return !result.empty();
                          });
  }
  return parse::decodeEntities(text, arena_);
}

std::string_view Expander::numbered(std::string_view stem, int number) {
  char digits[12];
  const char* end = std::to_chars(std::begin(digits), std::end(digits), number).ptr;
  return joined(stem, {digits, static_cast<std::size_t>(end - digits)});
}

std::string_view Expander::joined(std::string_view first, std::string_view second) {
  const std::size_t size = first.size() + second.size();
  budget_.spendBytes(size);
  char* text = arena_.allocate(size);
  std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), text));
  return {text, size};
}

}  // namespace sugi::measure
