#include "text/cff.hpp"

#include <map>
#include <sstream>

#include "base/diagnostics.hpp"
#include "support/catch.hpp"

using namespace sugi::text;

namespace {

// From numbers and the names of operators; "#9" is the byte 9.
std::string assembled(const std::string& source) {
  const std::map<std::string, std::string> operators = {
      {"hstem", "\1"},       {"vmoveto", "\4"},    {"rlineto", "\5"},    {"hlineto", "\6"},
      {"vlineto", "\7"},     {"rrcurveto", "\10"}, {"return", "\13"},    {"endchar", "\16"},
      {"hintmask", "\23"},   {"rmoveto", "\25"},   {"hmoveto", "\26"},   {"rcurveline", "\30"},
      {"rlinecurve", "\31"}, {"vvcurveto", "\32"}, {"hhcurveto", "\33"}, {"callgsubr", "\35"},
      {"vhcurveto", "\36"},  {"hvcurveto", "\37"}, {"hflex", "\14\42"},  {"flex", "\14\43"},
      {"hflex1", "\14\44"},  {"flex1", "\14\45"}};
  std::string code;
  std::istringstream words(source);
  for (std::string word; words >> word;) {
    if (operators.contains(word)) {
      code += operators.at(word);
    } else if (word[0] == '#') {
      code += static_cast<char>(std::stoi(word.substr(1)));
    } else {
      code += {'\34', static_cast<char>(std::stoi(word) >> 8), static_cast<char>(std::stoi(word))};
    }
  }
  return code;
}

std::string cffIndexOf(const std::vector<std::string>& items) {
  std::string index{'\0', static_cast<char>(items.size())};
  if (items.empty()) return index;
  std::string data;
  index += {'\2', '\0', '\1'};
  for (const std::string& item : items) {
    data += item;
    index += {static_cast<char>((data.size() + 1) >> 8U), static_cast<char>(data.size() + 1)};
  }
  return index + data;
}

std::optional<Outline> outlineFrom(const std::string& source, std::vector<std::string> subroutines = {}) {
  for (std::string& subroutine : subroutines) subroutine = assembled(subroutine);
  const auto head = [&](std::size_t charStrings) {
    return std::string("\1\0\4\2", 4) + cffIndexOf({"Name"}) +
           cffIndexOf({assembled(std::to_string(charStrings) + " #17")}) + cffIndexOf({}) +
           cffIndexOf(subroutines);
  };
  const std::string table = head(head(0).size()) + cffIndexOf({assembled(source)});
  return CffOutlines(table).outline(0, 1);
}

// The ends of all steps. The curves of these tests are small enough to be one step each.
std::string endsOf(const std::string& source, const std::vector<std::string>& subroutines = {}) {
  const std::optional<Outline> outline = outlineFrom(source, subroutines);
  if (!outline) return "damaged";
  std::string ends;
  for (const OutlineStep& step : outline->steps)
    ends += std::to_string(step.x) + ',' + std::to_string(step.y) + ' ';
  return ends;
}

}  // namespace

TEST_CASE("each operator of a charstring leads where the specification says") {
  const std::pair<std::string, std::string> cases[] = {
      {"1 2 3 4 rlineto", "1,2 4,6"},
      {"1 2 3 hlineto", "1,0 1,2 4,2"},
      {"1 2 vlineto", "0,1 2,1"},
      {"1 2 3 4 5 6 rrcurveto", "9,12"},
      {"1 2 3 4 5 6 7 8 rcurveline", "9,12 16,20"},
      {"7 8 1 2 3 4 5 6 rlinecurve", "7,8 16,20"},
      {"5 1 2 3 4 1 2 3 4 hhcurveto", "7,8 14,11"},
      {"5 1 2 3 4 vvcurveto", "7,8"},
      {"1 2 3 4 1 2 3 4 5 hvcurveto", "3,7 9,16"},
      {"1 2 3 4 5 vhcurveto", "6,9"},
      {"1 2 3 4 5 6 7 hflex", "7,3 25,0"},
      {"1 2 3 4 5 6 1 2 3 4 5 6 50 flex", "9,12 18,24"},
      {"1 2 3 4 5 6 7 -2 9 hflex1", "9,6 31,0"},
      {"4 1 4 1 4 1 4 1 4 1 3 flex1", "12,3 23,0"},
      {"1 4 1 4 1 4 1 4 1 4 3 flex1", "3,12 0,23"},
      {"#140 #247 #1 #251 #1 #255 #0 #2 #0 #0 rlineto", "1,109 -108,111"},
  };
  for (const auto& [code, ends] : cases)
    CHECK(endsOf("0 0 rmoveto " + code + " endchar") == "0,0 " + ends + " 0,0 ");
}

TEST_CASE("widths and hints are passed over, and a move closes the contour") {
  CHECK(endsOf("500 1 2 hstem 3 4 hintmask #14 5 hmoveto 1 vlineto 2 vmoveto 1 hlineto endchar") ==
        "5,0 5,1 5,0 5,3 6,3 5,3 ");
  CHECK(endsOf("500 3 4 rmoveto 1 -107 callgsubr rlineto endchar", {"2 return"}) == "3,4 4,6 3,4 ");
}

TEST_CASE("a damaged charstring gives no outline, and soon") {
  std::string crowded;
  for (int i = 0; i < 49; ++i) crowded += "1 ";
  for (const std::string code :
       {"1 1 rmoveto", "1 1 rlineto endchar", "callgsubr", "9 callgsubr", "#2 endchar"})
    CHECK(endsOf(code) == "damaged");
  CHECK(endsOf(crowded + "hstem endchar") == "damaged");
  CHECK(endsOf("-107 callgsubr endchar", {"-107 callgsubr return"}) == "damaged");

  std::vector<std::string> fanning(9);  // a hundred calls on each of eight levels
  for (int level = 0; level < 8; ++level) {
    for (int call = 0; call < 100; ++call) fanning[level] += std::to_string(level - 106) + " callgsubr ";
  }
  fanning.back() = "return";
  CHECK(endsOf("-107 callgsubr endchar", fanning) == "damaged");
  CHECK_THROWS_AS(CffOutlines("junk"), sugi::Refusal);
}
