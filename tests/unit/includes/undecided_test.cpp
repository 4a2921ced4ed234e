// Includes that depend on a compiler or on their includer, and the scan that passes over known headers.
#include <algorithm>
#include <fstream>
#include <random>
#include <set>

#include "includes/graph/names.hpp"
#include "includes/preprocessor/platform_macros.hpp"
#include "scanning.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace sugi::testing;

namespace {

// "a b[undecided: defined(_WIN32)]"
std::string described(const IncludeGraph& graph) {
  std::string text;
  for (const IncludeGraph::Edge& edge : graph.edges) {
    const std::string remarks = includes::remarksOn(edge);
    text.append(text.empty() ? "" : " ").append(edge.name).append(remarks.empty() ? "" : '[' + remarks + ']');
  }
  return text;
}

std::string described(const std::string& source, const std::vector<std::string>& flags = {}) {
  Scan scan({{"m.cpp", source}}, {.flags = flags});
  const std::string text = described(scan.project.includes({"m.cpp"}));
  return text + scan.messages();
}

std::set<std::string> pairsOf(const IncludeGraph& graph) {
  std::set<std::string> pairs;
  for (const IncludeGraph::Edge& edge : graph.edges)
    pairs.insert(std::string(graph.nodes[edge.from].path).append(">").append(graph.nodes[edge.to].path));
  return pairs;
}

std::string joined(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

// Few macros and few kinds of guards, so that files often meet in them.
Tree randomTree(std::mt19937& random) {
  constexpr unsigned kFiles = 7;
  const auto pick = [&](std::initializer_list<const char*> words) {
    return std::string(words.begin()[random() % words.size()]);
  };
  Tree tree;
  for (unsigned file = 0; file < kFiles; ++file) {
    const bool isGuarded = random() % 2 == 0;
    const std::string guard = 'G' + std::to_string(random() % 20);
    std::string text = isGuarded ? joined({"#ifndef ", guard, "\n#define ", guard, "\n"}) : "#pragma once\n";
    for (unsigned line = random() % 4; line > 0; --line) {
      const std::string include = "#include \"" + std::to_string(random() % kFiles) + ".h\"\n";
      const std::string change =
          pick({"#define ", "#define ", "#undef "}) + pick({"A", "B", "C", "D"}) + '\n';
      const std::string opening =
          pick({"#ifdef ", "#ifndef "}) + pick({"A", "B", "E", "_WIN32", "__linux__"}) + '\n';
      const std::string choices[] = {include,
                                     include,
                                     change,
                                     joined({opening, include, "#endif\n"}),
                                     joined({opening, change, "#else\n", include, "#endif\n"}),
                                     joined({opening, change, "#endif\n"})};
      text += choices[random() % std::size(choices)];
    }
    tree[std::to_string(file) + ".h"] = text + (isGuarded ? "#endif\n" : "");
  }
  return tree;
}

}  // namespace

TEST_CASE("what only a compiler knows is undecided until a flag decides it") {
  const std::string source =
      "#ifdef _WIN32\n#include <w>\n#elif __linux__ || OWN\n#include <l>\n#else\n#include <x>\n#endif";
  CHECK(described(source) ==
        "w[undecided: defined(_WIN32)] l[undecided: !defined(_WIN32) && (__linux__ || OWN)] "
        "x[undecided: !defined(_WIN32) && !(__linux__ || OWN)]");
  CHECK(described(source, {"-D_WIN32"}) == "w");
  CHECK(described(source, {"-U_WIN32", "-DOWN"}) == "l");
  CHECK(described(source, {"-U_WIN32", "-U__linux__"}) == "x");
  for (const std::string condition : {"INT_MAX > 32767", "__has_include(<optional>)", "__has_builtin(x)"})
    CHECK(described("#if " + condition + "\n#include <a>\n#endif") == "a[undecided: " + condition + ']');
  CHECK(described("#if OWN && __linux__ || __OTHER__\n#include <a>\n#endif").empty());
}

TEST_CASE("a macro from an undecided branch is undecided, unless all branches agree") {
  const std::string use = "#if A\n#include <a>\n#endif";
  CHECK(described("#ifdef __APPLE__\n#define A 1\n#endif\n" + use) == "a[undecided: A]");
  CHECK(described("#ifdef __APPLE__\n#define A 1\n#else\n#define A 1\n#endif\n" + use) == "a");
  CHECK(described("#ifdef __APPLE__\n#define A 1\n#else\n" + use + "\n#endif").empty());
  CHECK(described("#ifdef _WIN32\n#define H <w>\n#else\n#define H <u>\n#endif\n#include H") ==
        "u[undecided: !defined(_WIN32)] w[undecided: defined(_WIN32)]");
}

TEST_CASE("a name that passes through very many undecided macros is still found") {
  std::string source = "#define M0(x) x\n";
  for (int i = 1; i <= 80; ++i) {
    const std::string head = "#define M" + std::to_string(i) + "(x) M" + std::to_string(i - 1);
    source.append("#ifdef _MSC_VER\n")
        .append(head)
        .append(" (x)\n#else\n")
        .append(head)
        .append("(x)\n#endif\n");
  }
  for (int i = 0; i < 300; ++i)
    source += "#if __GNUC__ != " + std::to_string(i) + "\n#include M80(<a>)\n#endif\n";
  CHECK(described(source) == "a[undecided: M80(<a>) names it]");
}

TEST_CASE("the undecided names are those of the manual") {
  std::ifstream manual(SUGI_SOURCE_DIR "/docs/undecided-macros.md");
  std::set<std::string> listed;
  bool inList = false;
  for (std::string word; manual >> word;) {
    if (word.starts_with("```")) {
      inList = !inList;
    } else if (inList) {
      listed.insert(word);
    }
  }
  CHECK(listed == includes::platformMacros());
  for (const std::string& name : listed) {
    INFO(name);
    CHECK(includes::isPlatformMacro(name.ends_with('*') ? name.substr(0, name.size() - 1) + "z" : name));
  }
}

TEST_CASE("a header that is included twice says so") {
  CHECK(described("#include <a>\n#include <b>\n#include <a>\n#include <a>") == "a[again on lines 3, 4] b");
  CHECK(described("#ifdef _WIN32\n#include <a>\n#endif\n#include <a>") == "a");
  Scan scan(Tree{{"m.c", "#include \"x.h\"\n#define X\n#include \"x.h\""},
                 {"x.h", "#ifdef X\n#include <a>\n#else\n#include <a>\n#endif"}});
  CHECK(described(scan.project.includes({"m.c"})) == "x.h[again on line 3] a");
}

TEST_CASE("scans tell what depends on the includer, and what none of them ran") {
  Scan scan(
      {{"m.c", "#define B\n#include \"h.h\""},
       {"h.h", "#ifndef H\n#define H\n#ifdef B\n#include <b>\n#elif C > 1\n#include \"c.h\"\n#endif\n#endif"},
       {"c.h", ""}});
  CHECK(described(scan.whole()) == "b[depends on the includer: defined(B)] h.h");
  CHECK(described(scan.project.inactive()) == "c.h[only if !defined(B) && C > 1]");
  CHECK(spell(scan.project.inactive()) == "h.h>c.h");
}

TEST_CASE("an undecided graph holds that of every platform") {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    const Tree tree = randomTree(random);
    const std::set<std::string> all = pairsOf(Scan(tree).project.includes({"0.h"}));
    for (const char* windows : {"-D_WIN32", "-U_WIN32"}) {
      for (const char* other : {"-D__linux__", "-U__linux__"}) {
        const std::set<std::string> one =
            pairsOf(Scan(tree, {.flags = {windows, other}}).project.includes({"0.h"}));
        INFO(round << windows << other);
        REQUIRE(std::includes(all.begin(), all.end(), one.begin(), one.end()));
      }
    }
  }
}

TEST_CASE("a scan in any order finds what each file finds by itself") {
  std::mt19937 random(2);
  for (int round = 0; round < 1000; ++round) {
    const Tree tree = randomTree(random);
    const IncludeOptions options{.exclude = {round % 4 == 0 ? "3.h" : "none"}};
    Scan forward(tree, options);
    Scan backward(tree, options);
    const std::vector<std::string> files = backward.project.sourcesIn(".");
    for (auto file = files.rbegin(); file != files.rend(); ++file) backward.project.scan(*file);
    const IncludeGraph whole = forward.whole();
    INFO(round);
    REQUIRE(pairsOf(whole) == pairsOf(forward.project.includes(files)));
    REQUIRE(described(whole) == described(backward.project.whole()));
    REQUIRE(described(forward.project.inactive()) == described(backward.project.inactive()));
  }
}

TEST_CASE("the steps for one header do not grow with the headers that were scanned before") {
  constexpr int kHeaders = 300;
  Tree tree;
  for (int i = 0; i < kHeaders; ++i) {
    const std::string name = std::to_string(1000 + i);
    std::string& text = tree[name + ".h"] =
        joined({"#ifndef G", name, "\n#define G", name, "\n#ifdef _WIN32\n#include <w>\n#endif\n"});
    for (int back = 1; back <= std::min(i, 3); ++back)
      text += "#include \"" + std::to_string(1000 + i - back) + ".h\"\n";
    text += "#endif";
  }
  Scan scan(tree, {.steps = 2000});
  CHECK(scan.whole().edges.size() == 4 * kHeaders - 6);
  CHECK(scan.project.ok());
  scan.project.includes({"1299.h"});
  CHECK_FALSE(scan.project.ok());
}
