#include "includes/graph/names.hpp"

#include "base/ascii.hpp"
#include "base/url.hpp"
#include "base/utf8.hpp"

namespace sugi::includes {
namespace {

constexpr int kFirstLineLength = 17;  // characters; later lines aim at the mean of this and the line before

bool isCapital(char c) { return c >= 'A' && c <= 'Z'; }
bool isAmong(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

bool isReserved(unsigned char byte) {
  const auto c = static_cast<char>(byte);
  return !ascii::isLetter(c) && !ascii::isDigit(c) && !isAmong(c, "/-._~");
}

}  // namespace

std::string wrappedLabel(std::string_view name) {
  const std::string text = utf8::repaired(name);
  std::string label;
  int aim = kFirstLineLength;
  int column = 0;
  const auto breakLine = [&] {
    label += "\\l";
    aim = (aim + column + 1) / 2;
    column = 0;
  };
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = ascii::isControl(text[at]) ? '?' : text[at];
    const int left = static_cast<int>(text.size() - at);
    const bool isDue = column > aim && left > aim / 3;
    const bool isOverdue = column > aim + aim / 3 && left > 1 + aim / 4;
    const bool breaksBefore = isDue && isAmong(c, "/_-\\ +=@%#~?$:<({[");
    const bool endsWord = isOverdue && !isCapital(c) && isCapital(text[at + 1]);
    const bool breaksAfter = !breaksBefore && (endsWord || (isDue && isAmong(c, ">]),;|")));

    if (breaksBefore) breakLine();
    if (isAmong(c, "\\<>{}|")) label += '\\';
    label += c;
    if (c == '&') label += "amp;";
    if (breaksAfter) {
      breakLine();
    } else {
      ++column;
    }
  }
  return label;
}

std::string doxygenPageName(std::string_view name, bool keepCase) {
  constexpr std::string_view kOneDigit = ":/<>*&|.!";                  // _1 to _9
  constexpr std::string_view kTwoDigits = ", {}?^%()+=$\\@][#\"~';`";  // _00 to _0l
  std::string page;
  for (const char c : name) {
    if (isAmong(c, kOneDigit)) {
      (page += '_') += static_cast<char>('1' + kOneDigit.find(c));
    } else if (isAmong(c, kTwoDigits)) {
      (page += "_0") += "0123456789abcdefghijkl"[kTwoDigits.find(c)];
    } else if (c == '_' || (isCapital(c) && !keepCase)) {
      (page += '_') += ascii::lower(c);
    } else if (static_cast<unsigned char>(c) >= 0x80) {
      page += urlEncoded({&c, 1}).replace(0, 1, "_x");
    } else {
      page += c;
    }
  }
  return page;
}

std::string urlEncoded(std::string_view path) { return percentEncoded(path, isReserved); }

std::string remarksOn(const IncludeGraph::Edge& edge) {
  constexpr std::string_view kIntroductions[] = {"", "depends on the includer: ", "undecided: ", "only if "};
  std::string text = std::string(kIntroductions[static_cast<size_t>(edge.when)]).append(edge.condition);
  if (edge.repeats.empty()) return text;
  text.append(text.empty() ? "" : "; ")
      .append(edge.repeats.size() == 1 ? "again on line " : "again on lines ");
  for (const int line : edge.repeats)
    text.append(line == edge.repeats.front() ? "" : ", ").append(std::to_string(line));
  return text;
}

}  // namespace sugi::includes
