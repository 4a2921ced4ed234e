#include <bitset>
#include <random>

#include "includes/graph/names.hpp"
#include "includes/project/flags.hpp"
#include "scanning.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace sugi::testing;

namespace {

/// "ab bc" is a.h including b.h, and b.h including c.h.
Tree treeOf(const std::string& pairs) {
  Tree tree;
  for (size_t at = 0; at + 1 < pairs.size(); at += 3) {
    const std::string included = pairs.substr(at + 1, 1) + ".h";
    tree[pairs.substr(at, 1) + ".h"] += "#include \"" + included + "\"\n";
    tree[included];
  }
  return tree;
}

std::string lettersOf(const IncludeGraph& graph, const std::vector<IncludeGraph::Edge>& edges) {
  std::string text;
  for (const IncludeGraph::Edge& edge : edges) {
    text +=
        std::string(text.empty() ? "" : " ") + graph.nodes[edge.from].path[0] + graph.nodes[edge.to].path[0];
    if (edge.cyclic) text += '*';
  }
  return text;
}

/// The edges that are left, then the nodes that were cut short.
std::string selected(const std::string& pairs, const IncludeQuery& query) {
  Scan scan(treeOf(pairs));
  const IncludeGraph graph = select(scan.project.includes({"a.h"}), query);
  std::string text = lettersOf(graph, graph.edges);
  for (const IncludeGraph::Node& node : graph.nodes) {
    if (node.cut) text += std::string(" !") + node.path[0];
  }
  return text;
}

std::string databaseError(const std::string& json) {
  Scan scan({{"db.json", json}, {"m.c", ""}}, {.database = "db.json"});
  return scan.project.ok() ? "none" : scan.messages();
}

}  // namespace

TEST_CASE("quotes and brackets are searched in the compiler's order") {
  Tree tree = {{"src/m.c", "#include \"a.h\"\n#include <a.h>"},
               {"src/a.h", ""},
               {"q/a.h", ""},
               {"i/a.h", ""},
               {"s/a.h", ""}};
  const IncludeOptions options{.flags = {"-isystem", "s", "-Ii", "-iquote", "q"}};
  CHECK(Scan(tree, options).includes("src/m.c") == "src/m.c>src/a.h src/m.c>i/a.h");
  tree.erase("src/a.h");
  CHECK(Scan(tree, options).includes("src/m.c") == "src/m.c>q/a.h src/m.c>i/a.h");
  CHECK(Scan(tree, {.flags = {"-Is", "-Ii", "-isystem", "s"}}).includes("src/m.c") == "src/m.c>i/a.h");
  CHECK(Scan(tree, {.flags = {"-Isrc", "-isystem", "s"}}).includes("src/m.c") == "src/m.c><a.h>");
}

TEST_CASE("prefixes and -I- change the search as in GCC") {
  const Tree tree = {{"src/m.c", "#include \"a.h\"\n#include <a.h>"},
                     {"src/a.h", ""},
                     {"x/p/a.h", ""},
                     {"q/a.h", ""},
                     {"i/a.h", ""}};
  const auto with = [&](const std::vector<std::string>& flags) {
    return Scan(tree, {.flags = flags}).includes("src/m.c");
  };
  CHECK(with({"-iprefix", "x/", "-iwithprefixbefore", "p"}) == "src/m.c>src/a.h src/m.c>x/p/a.h");
  CHECK(with({"-iprefix", "x/", "-iwithprefixbefore", "p", "-Ii"}) == "src/m.c>src/a.h src/m.c>i/a.h");
  CHECK(with({"-Iq", "-I-", "-Ii"}) == "src/m.c>q/a.h src/m.c>i/a.h");
}

TEST_CASE("what a system header leads to is drawn, and goes with the system headers") {
  Scan scan({{"m.c", "#include <lib.h>\n#include \"own.h\""},
             {"s/lib.h", "#include <inner.h>"},
             {"s/inner.h", "#include <config.h>"},
             {"i/config.h", ""},
             {"own.h", "#include \"a.h\"\n#pragma GCC system_header\n#include \"b.h\"\n#include \"gone.h\""},
             {"a.h", ""},
             {"b.h", ""}},
            {.flags = {"-Ii", "-isystem", "s"}});
  const IncludeGraph graph = scan.project.includes({"m.c"});
  CHECK(spell(graph) == "m.c><lib.h> lib.h>i/config.h m.c>own.h own.h>a.h own.h>b.h own.h><gone.h>");
  CHECK(spell(select(graph, {.system = false})) == "m.c>own.h own.h>a.h");
  CHECK(scan.messages().empty());
}

TEST_CASE("files outside the root are named from their search folder") {
  Scan scan({{"m.c", "#include <lib/a.h>\n#include <b.h>\n#include \"b.h\"\n#include \"../c.h\""},
             {"b.h", ""},
             {"/opt/inc/lib/a.h", ""},
             {"/opt/inc/b.h", ""},
             {"/c.h", ""}},
            {.flags = {"-I/opt/inc"}});
  CHECK(scan.includes("lib/a.h").empty());
  CHECK(scan.includes("m.c") == "m.c>lib/a.h m.c>../opt/inc/b.h m.c>b.h m.c>../c.h");
  CHECK(scan.project.link("{path} {absolute}", "lib/a.h") == "lib/a.h /opt/inc/lib/a.h");
  CHECK(scan.project.pathOf("/opt/inc/lib/a.h") == "lib/a.h");
  CHECK(scan.project.ok());
}

TEST_CASE("#include_next goes on after the includer's folder") {
  const std::string next = "#if __has_include_next(<a.h>)\n#include_next <a.h>\n#endif";
  Scan scan({{"m.c", "#include <a.h>"}, {"1/a.h", next}, {"2/a.h", next}, {"3/a.h", next}},
            {.flags = {"-I1", "-I2", "-I1", "-I3"}});
  CHECK(scan.includes("m.c") == "m.c>1/a.h 1/a.h>2/a.h 2/a.h>3/a.h 3/a.h><a.h>");  // the system may have one
  CHECK(scan.includes("2/a.h") == "2/a.h>3/a.h 3/a.h><a.h>");
}

TEST_CASE("#include_next starts from the first folder in a file that the database compiles") {
  Scan scan({{"db.json", R"([{"directory": "/p", "file": "1/m.c", "command": "cc -I1 -I2"}])"},
             {"1/m.c", "#include_next <a.h>"},
             {"1/m.h", "#include_next <a.h>"},
             {"1/a.h", ""},
             {"2/a.h", ""}},
            {.database = "db.json"});
  CHECK(scan.includes("1/m.c") == "1/m.c>1/a.h");
  CHECK(scan.includes("1/m.h") == "1/m.h>2/a.h");
}

TEST_CASE("system, forced and excluded headers give their macros") {
  const Tree tree = {{"m.c", "#include <lib.h>\n#if LEVEL == 2\n#include <two>\n#endif"},
                     {"s/lib.h", "#include \"inner.h\""},
                     {"s/inner.h", "#define LEVEL 2"}};
  CHECK(Scan(tree, {.flags = {"-isystem", "s"}}).includes("m.c") == "m.c><lib.h> m.c><two>");
  CHECK(Scan(tree, {.flags = {"-Is"}, .exclude = {"lib.*"}}).includes("m.c") == "m.c><two>");
  CHECK(Scan(tree, {.flags = {"-I.", "-imacros", "s/inner.h"}}).includes("m.c") == "m.c><lib.h> m.c><two>");
  CHECK(Scan(tree, {.flags = {"-I.", "-include", "s/inner.h"}}).includes("m.c") ==
        "m.c>s/inner.h m.c><lib.h> m.c><two>");
}

TEST_CASE("without search paths, the nearest file with the right ending is taken") {
  Scan scan(
      {{"one/src/m.c",
        "#include <lib/a.h>\n#include <time.h>\n#include \"b.h\"\n#include \"lib\\a.h\"\n#include <zlib.h>"},
       {"one/include/lib/a.h", ""},
       {"one/src/mylib/a.h", ""},
       {"include/lib/a.h", ""},
       {"one/util/time.h", ""},
       {"x/b.h", ""},
       {"y/b.h", ""},
       {"wrap/zlib.h", "#include <zlib.h>"}});
  CHECK(scan.includes("one/src/m.c") ==
        "one/src/m.c>one/include/lib/a.h one/src/m.c><time.h> one/src/m.c>x/b.h one/src/m.c>wrap/zlib.h "
        "wrap/zlib.h><zlib.h>");
  CHECK(scan.messages() ==
        "one/src/m.c:3: \"b.h\" is taken to be x/b.h, but could be y/b.h; -I or -p would decide\n");
}

TEST_CASE("a missing name in brackets warns only if its folder is the project's") {
  Scan scan({{"m.c", "#include <boost/any.hpp>\n#include <lib/gone.h>"}, {"i/lib/a.h", ""}},
            {.flags = {"-Ii", "-Inone"}});
  scan.includes("m.c");
  CHECK(scan.messages() == "m.c:2: cannot find \"lib/gone.h\"\nnone:0: there is no such folder to search\n");
}

TEST_CASE("a database gives each source its flags, and lends them to headers") {
  const std::string source = "#include <x.h>\n#ifdef H\n#include H\n#endif";
  Scan scan({{"b/db.json", R"([
      {"directory": "/p/b", "file": "../a/a.c", "command": "cc -I'../in c' -DH=\\<a\\> -o -Ibad -c ../a/a.c"},
      {"directory": ".", "file": "/p/z/z.c", "arguments": ["cc", "@outer.rsp"]},
      {"directory": "/p", "file": "w/w.c", "arguments": ["C:\\bin\\cl.exe", "/Iother", "/D", "H=<w>"]},
      {"directory": "/p", "file": "generated.c", "command": "cc"}])"},
             {"b/outer.rsp", "@inner.rsp\r\n-Wp,-DH=<z>"},
             {"b/inner.rsp", "\"-I../other\""},
             {"a/a.c", source},
             {"z/z.c", source},
             {"w/w.c", source},
             {"z/own.h", source},
             {"in c/x.h", ""},
             {"in c/public.h", source},
             {"other/x.h", ""},
             {"other/z.h", source}},
            {.database = "b/db.json"});
  CHECK(scan.project.sourcesInDatabase() == std::vector<std::string>{"a/a.c", "w/w.c", "z/z.c"});
  CHECK(scan.includes("a/a.c") == "a/a.c>in c/x.h a/a.c><a>");
  CHECK(scan.includes("z/z.c") == "z/z.c>other/x.h z/z.c><z>");
  CHECK(scan.includes("w/w.c") == "w/w.c>other/x.h w/w.c><w>");
  CHECK(scan.includes("z/own.h") == "z/own.h>other/x.h z/own.h><z>");
  CHECK(scan.includes("in c/public.h") == "in c/public.h>in c/x.h in c/public.h><a>");
  CHECK(scan.includes("other/z.h") == "other/z.h>other/x.h other/z.h><z>");
  CHECK(scan.messages().empty());
}

TEST_CASE("a damaged database is an error that says where") {
  CHECK(databaseError("[\n{\"file\": }]")
            .starts_with("db.json:2: the database is not valid JSON: unexpected '}'"));
  CHECK(databaseError("").starts_with("db.json:1: the database is not valid JSON"));
  CHECK(databaseError(std::string(100000, '[')).starts_with("db.json:1: the database is not valid JSON"));
  CHECK(databaseError("{}") == "db.json:0: the database is not a list of commands\n");
  CHECK(databaseError("[3]") == "db.json:0: entry 1 of the database has no string \"directory\"\n");
  CHECK(databaseError(R"([{"directory": ".", "file": "m.c", "arguments": "cc"}])")
            .ends_with("no list of strings\n"));
  CHECK(databaseError(R"([{"directory": "/old", "file": "m.c", "command": "cc"}])").ends_with("moved?\n"));
  CHECK(databaseError("\xEF\xBB\xBF"
                      R"([{"directory": ".", "file": "m.c", "command": "cc"}])") == "none");
  Scan ring({{"r", "@r @r"}}, {.flags = {"@r"}});
  CHECK(ring.messages() == "/p/r:0: a command names more than 64 response files\n");
}

TEST_CASE("commands are split as their shell does") {
  using includes::Arguments;
  CHECK(includes::splitCommand(R"(a\ b "c \"d\" \e" 'f\' "")", "/p") ==
        Arguments{"a b", R"(c "d" \e)", "f\\", ""});
  CHECK(includes::splitCommand(R"(/IC:\a "/Ib c\d" /DX=\"it's\")", "C:/p") ==
        Arguments{R"(/IC:\a)", R"(/Ib c\d)", "/DX=\"it's\""});
}

TEST_CASE("patterns match whole names") {
  for (const char* pattern :
       {"src", "/src", "./src/", "gen", "*.pb.h", "gen/*.h", "src/**/a.pb.h", "**/src", "s?c/**"}) {
    INFO(pattern);
    CHECK(includes::matchesPattern("src/gen/a.pb.h", pattern));
  }
  for (const char* pattern : {"", "sr", "/gen", "*.pb", "src/*.h", "en/a.pb.h", "src?gen"}) {
    INFO(pattern);
    CHECK_FALSE(includes::matchesPattern("src/gen/a.pb.h", pattern));
  }
}

TEST_CASE("a tree's sources are found and read once") {
  Scan scan({{"a.c", "#include \"Core\"\n#include <set>"},
             {"b.c", "#define B\n#include \"Core\""},
             {"Core", "#ifdef B\n#include \"t.def\"\n#endif"},
             {"Dense", "#include \"Core\""},
             {"t.def", ""},
             {"Makefile", "# include the rules\n# if needed"},
             {"notes.txt", "#include <x>"}});
  CHECK(scan.project.sourcesIn(".") == std::vector<std::string>{"Dense", "a.c", "b.c"});
  CHECK(spell(scan.whole()) == "Dense>Core Core>t.def a.c>Core a.c><set> b.c>Core");
  CHECK(spell(scan.project.includedBy({"t.def"})) == "Core>t.def Dense>Core a.c>Core b.c>Core");
  CHECK(spell(scan.project.includedBy({"<set>"})) == "a.c><set>");
  CHECK(scan.includes("a.c") == "a.c>Core a.c><set>");
  for (const auto& [path, count] : scan.files.reads) CHECK(count == 1);
  CHECK(scan.project.ok());
  scan.project.includedBy({"nothing.h"});
  CHECK_FALSE(scan.project.ok());
}

TEST_CASE("queries keep the right part") {
  CHECK(selected("ab bc cd ac ae", {.depth = 1}) == "ab bc ac ae !c");
  CHECK(selected("ab bc ad de", {.maxNodes = 4}) == "ab bc ad !d");
  CHECK(selected("ab bc cd ac ad ae", {.reduce = true}) == "ab bc cd ae");
  CHECK(selected("ab bc cb cd ad", {.reduce = true}) == "ab bc cb cd");
  CHECK(selected("ab bc cd ac ae ea", {.why = "c.h"}) == "ab bc ac");
  CHECK(selected("ab", {.why = "z.h"}).empty());
  CHECK(selected("ab bc cb cd", {.markCycles = true}) == "ab bc* cb* cd");

  Scan scan({{"m.c", "#include <set>\n#include <map>\n#include \"x/1/a.h\""},
             {"x/1/a.h", "#include \"b.h\""},
             {"x/2/b.h", "#include \"c.h\"\n#include <set>"},
             {"x/1/in/c.h", ""}});
  const IncludeGraph graph = scan.project.includes({"m.c"});
  CHECK(spell(select(graph, {.system = false, .folders = 2})) == "m.c>x/1 x/1>x/2 x/2>x/1");
  CHECK(spell(select(graph, {.system = false, .why = "<set>", .folders = 1})) == "m.c><set> m.c>x x><set>");
}

TEST_CASE("every include on a cycle is in a listed one") {
  Scan scan(treeOf("ab bc ca cb cd dc de ee ef"));
  const IncludeGraph graph = scan.whole();
  std::string text;
  for (const auto& cycle : findCycles(graph)) text += lettersOf(graph, cycle) + ';';
  CHECK(text == "ab bc ca;cb bc;cd dc;ee;");
}

TEST_CASE("reducing keeps what is reachable and no edge more") {
  constexpr int kNodes = 150;
  const auto closure = [](const IncludeGraph& graph) {
    std::vector<std::bitset<kNodes>> reach(kNodes);
    for (const IncludeGraph::Edge& edge : graph.edges) reach[edge.from][edge.to] = true;
    for (int via = 0; via < kNodes; ++via) {
      for (auto& row : reach) {
        if (row[via]) row |= reach[via];
      }
    }
    return reach;
  };
  std::mt19937 random(7);
  IncludeGraph graph;
  graph.nodes.resize(kNodes);
  for (int i = 0; i < 4 * kNodes; ++i) {
    const int a = static_cast<int>(random() % kNodes);
    const int b = static_cast<int>(random() % kNodes);
    if (a != b) graph.edges.push_back({std::min(a, b) * 7 % kNodes, std::max(a, b) * 7 % kNodes, "", 0, ""});
  }
  const IncludeGraph reduced = select(graph, {.reduce = true});
  const auto reach = closure(graph);
  CHECK(closure(reduced) == reach);
  int implied = 0;
  for (const IncludeGraph::Edge& edge : reduced.edges) {
    for (int via = 0; via < kNodes; ++via) implied += reach[edge.from][via] && reach[via][edge.to] ? 1 : 0;
  }
  CHECK(implied == 0);
}

TEST_CASE("names are wrapped and linked as Doxygen does") {
  CHECK(includes::wrappedLabel("engine/physics/collision/BroadPhase.hpp") ==
        "engine/physics/collision\\l/BroadPhase.hpp");
  CHECK(includes::wrappedLabel("a|{b}&\xE9") == "a\\|\\{b\\}&amp;é");
  Scan scan({{"src/My_File.hpp", ""}, {"src/a/x y.h", ""}, {"src/b/x y.h", ""}});
  CHECK(scan.project.link("{doxygen} {Doxygen} {other}", "src/My_File.hpp") ==
        "_my___file_8hpp My__File_8hpp {other}");
  CHECK(scan.project.link("{doxygen} {path} {name} {absolute}", "src/a/x y.h") ==
        "a_2x_01y_8h src/a/x%20y.h x%20y.h /p/src/a/x%20y.h");
}
