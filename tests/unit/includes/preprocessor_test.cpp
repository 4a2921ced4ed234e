#include "scanning.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace sugi::testing;

namespace {

/// "name:line" of each include that runs in one source, then its warnings.
std::string found(const std::string& source, const IncludeOptions& options = {}) {
  Scan scan({{"m.cpp", source}, {"there.h", ""}}, options);
  std::string text;
  for (const IncludeGraph::Edge& edge : scan.project.includes({"m.cpp"}).edges) {
    text.append(text.empty() ? "" : " ").append(edge.name).append(":" + std::to_string(edge.line));
  }
  return text + scan.messages();
}

std::string verdictOn(const std::string& condition, const std::string& macros = "") {
  const std::string text =
      found(macros + "\n#if " + condition + "\n#include <yes>\n#else\n#include <no>\n#endif");
  const size_t warning = text.find("m.cpp");
  return text.substr(0, text.find(':')) +
         (warning == std::string::npos ? "" : text.substr(text.find(' ', warning)));
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("only real directives count") {
  const std::pair<std::string, std::string> cases[] = {
      {"#include <a>\n  #  include<b>\n%:include <c>\n#import <d>", "a:1 b:2 c:3 d:4"},
      {"// #include <a>\n/* \n#include <b>\n*/ #include <c>", "c:4"},
      {"#/* x\n*/include/**/<a> // <b>\n#include <c>", "a:1 c:3"},
      {"int x; /*\n*/ #include <a>\n/*/\n#include <b>\n/**/", ""},
      {"// on \\\n#include <a>\n#inc\\\nlude \\  \n<b>\n#include <c>", "b:3 c:6"},
      {"s = \"/*\";\n#include <a>\ns = \"\\\"/*\"; c = '\"'; /*\n#include <b>\n*/", "a:2"},
      {"s = R\"x(\n#include <a>\n)\"\n)x\";\n#include <b>", "b:5"},
      {"s = u8R\"(\n)\\\n\"\n#include <a>\n)\";\n#include <b>", "b:6"},
      {"s = VAR\"(\";\n#include <a>", "a:2"},
      {"n = 1'000; /*\n#include <a>\n*/ n = 0xa'b'c; c = u8'\"'; /*\n#include <b>\n*/", ""},
      {"#if 0\nit's odd\n#error can't\n#endif\n#include <a>", "a:5"},
      {"#include <a//b>\n#include <it's>\n#include <x y>", "a//b:1 it's:2 x y:3"},
      {"#include <a>\r\n#inc\\\r\nlude <b>\r#include <c>\r", "a:1 b:2 c:4"},
      {"\xEF\xBB\xBF#include <a>\n// caf\xE9\n#include <b>\\", "a:1 b:3"},
      {std::string("\xFF\xFE#\0i\0m\0p\0o\0r\0t\0<\0a\0>\0", 22), "a:1"},
      {"#includes <a>\n#\n# 12 \"x\"\n#pragma include <b>", ""},
  };
  for (const auto& [source, expected] : cases) {
    INFO(source);
    CHECK(found(source) == expected);
  }
}

TEST_CASE("one branch of each conditional is taken") {
  const std::string chain =
      "#ifdef A\n#include <a>\n#elif B\n#if 0\n#else\n#include <b>\n#endif\n#elifndef C\n#include <c>\n"
      "#else\n#include <d>\n#endif\n#include <e>";
  CHECK(found(chain, {.flags = {"-DA", "-DB"}}) == "a:2 e:13");
  CHECK(found(chain, {.flags = {"-DA", "-D", "B=2", "-UA"}}) == "b:6 e:13");
  CHECK(found(chain, {.flags = {"-DB=0"}}) == "c:9 e:13");
  CHECK(found(chain, {.flags = {"-DC="}}) == "d:11 e:13");
  CHECK(found(chain, {.allBranches = true}) == "a:2 b:6 c:9 d:11 e:13");
}

TEST_CASE("conditions are evaluated as a compiler does") {
  const std::string macros =
      "#define TWO 1 + 1\n#define EMPTY\n#define SELF SELF\n#define ID(x) x\n#define CAT(a, b) a ## b\n"
      "#define XCAT(a, b) CAT(a, b)\n#define ONE 1\n#define HAS defined(ONE)\n#define SPACED (3)\n"
      "#define THIRD(a, b, c, ...) c\n#define COUNT(...) THIRD(__VA_ARGS__, 2, 1)\n"
      "#define GNU(rest...) COUNT(0, ## rest)\n#define OPT(...) 1 __VA_OPT__(+ (1))\n#define NONE() 7\n"
      "#define F(a) a * G\n#define G(a) F(a)\n#define HEADER <there.h>\n#define CAT3(a, b, c) a ## b ## c\n"
      "#define GONE 1\n#pragma push_macro(\"GONE\")\n#undef GONE\n#pragma pop_macro(\"GONE\")";
  for (const char* truth : {
           "1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 7 - 2 - 1 == 4",
           "-7 / 2 == -3 && -7 % 2 == -1",
           "(1 | 6 & 3 ^ 8) == 11 && ~0 == -1",
           "-1 > 0u && -1 < 0 && 0xffffffffffffffff > 0",
           "1 << 40 > 1 << 31 && -8 >> 1 == -4 && (1 << 64) == 0",
           "010 == 8 && 0b11 == 3 && 0X1fULL == 31 && 1'000 == 1000",
           R"('a' == 97 && '\n' == 10 && '\x41' == 'A' && '\0' == 0 && L'b' == 98 && '\'' == 39)",
           "(0 ? 1 / 0 : 2) == 2 && (1 || 1 / 0) && !(0 && 1 % 0)",
           "(1 ? -1 : 0u) > 0",
           "(-9223372036854775807 - 1) / -1 != 0",
           "true and not false or unknown",
           "TWO * 2 == 3",
           "EMPTY 1 EMPTY",
           "!SELF && defined SELF && !defined(OTHER) && HAS",
           "ID(ID(ID(2))) == 2 && !ID",
           "SPACED == 3 && NONE() == 7",
           "CAT(O, NE) && CAT(1, 2) == 12 && CAT(, 3) == 3 && CAT(4, ) == 4 && CAT3(1, , 2) == 12",
           "XCAT(ONE, ONE) == 11 && !CAT(ONE, ONE)",
           "COUNT(a) == 1 && COUNT(a, (b, c)) == 2",
           "GNU() == 1 && GNU(x) == 2",
           "OPT() == 1 && OPT(EMPTY) == 1 && OPT(x) == 2",
           "F(2)(9) + 1 == 1",
           "GONE",
           "__has_include(\"there.h\") && __has_include(HEADER) && !__has_include(\"ONE/no.h\")",
           "defined __has_include",
           "__cplusplus == 201703L && __LINE__ > 9",
       }) {
    INFO(truth);
    CHECK(verdictOn(truth, macros) == "yes");
    CHECK(verdictOn("!(" + std::string(truth) + ")", macros) == "no");
  }
}

TEST_CASE("a faulty condition warns only if an include depends on it") {
  CHECK(verdictOn("1 +") == "no this condition is taken as false: it ends too soon\n");
  CHECK(verdictOn("1 / 0") == "no this condition is taken as false: it divides by zero\n");
  CHECK(verdictOn("1.5") == "no this condition is taken as false: unexpected '1.5'\n");
  CHECK(mentions(verdictOn("F(1, 2)", "#define F(x) x"), "wrong number of arguments"));
  CHECK(verdictOn("!AT_LEAST(4, 2)") ==
        "yes the macro \"AT_LEAST\" is not defined, so its call is taken as 0\n");
  CHECK(found("#include <a>\n#if AT_LEAST(4)\n#elif 1 +\n#endif\n#include <b>") == "a:1 b:5");
}

TEST_CASE("macros name includes") {
  CHECK(found("#define H \"there.h\"\n#include H") == "there.h:2");
  CHECK(found("#define S(x) #x\n#define X(x) S(x)\n#define N there\n#include X(N.h)") == "there.h:4");
  CHECK(found("#define IN(f) <lib/v2/f.h>\n#include IN(io)") == "lib/v2/io.h:2");
  CHECK(found("#define a b\n#include <a>") == "a:2");
  CHECK(found("#include H", {.flags = {"-DH=<x>"}}) == "x:1");
  CHECK(found("\n#include H") ==
        "m.cpp:2: cannot follow the include of \"H\": it gives neither \"name\" nor <name>\n");
  CHECK(found("#if A\n#define H <a>\n#else\n#define H <b>\n#endif\n#include H", {.allBranches = true}) ==
        "a:6 b:6");
}

TEST_CASE("the language decides the standard's macros") {
  const std::string source =
      "#if __cplusplus > 201703\n#include <new>\n#elif __cplusplus\n#include <old>\n#elif __STDC_VERSION__ "
      "== 199901\n#include <c99>\n#endif";
  CHECK(found(source) == "old:4");
  CHECK(found(source, {.flags = {"-std=gnu++20"}}) == "new:2");
  CHECK(found(source, {.flags = {"-x", "c", "-std=c99"}}) == "c99:6");
  CHECK(Scan({{"m.c", source}}, {.flags = {"-std=c99"}}).includes("m.c") == "m.c><c99>");
}

TEST_CASE("each spelling of a standard gives its version") {
  const auto holds = [](const std::string& file, const std::string& flag, const std::string& condition) {
    return Scan({{file, "#if " + condition + "\n#include <yes>\n#else\n#include <no>\n#endif"}},
                {.flags = {flag}})
               .includes(file) == file + "><yes>";
  };
  CHECK(holds("m.cpp", "-ansi", "__cplusplus == 199711"));
  CHECK(holds("m.c", "-ansi", "!defined __STDC_VERSION__"));
  CHECK(holds("m.c", "-std=c9x", "__STDC_VERSION__ == 199901"));
  CHECK(holds("m.c", "-std=iso9899:199409", "__STDC_VERSION__ == 199409"));
  CHECK(holds("m.c", "-std=gnu1x", "__STDC_VERSION__ == 201112"));
  CHECK(holds("m.c", "-std=c17", "!true"));
  CHECK(holds("m.c", "-std=c23", "true"));
  CHECK(holds("m.S", "-std=c++20", "!defined __cplusplus && __ASSEMBLER__"));
  CHECK(holds("m.c", "-fopenmp", "defined _OPENMP"));
  CHECK(holds("m.c", "-O2", "!defined _OPENMP"));
  CHECK(Scan(Tree{{"m.c", "#include <stdbool.h>\n#if true\n#include <a>\n#endif"}}).includes("m.c") ==
        "m.c><stdbool.h> m.c><a>");
}

TEST_CASE("broken structure is reported with its line") {
  CHECK(found("#endif\n#include <a>") == "a:2m.cpp:1: this directive has no #if before it\n");
  CHECK(found("\n#if 1\n#include <a>") == "a:3m.cpp:2: this #if has no #endif\n");
  CHECK(found("#include <a>\n/* open") == "a:1m.cpp:2: this comment never ends\n");
  CHECK(found("\n\nR\"(") == "m.cpp:3: this raw string never ends\n");
  CHECK(found("\n#include \"gone.h\"") == "gone.h:2m.cpp:2: cannot find \"gone.h\"\n");
}

TEST_CASE("guards, once and cycles") {
  const std::string second = "#ifdef SEEN\n#include <again>\n#endif\n#define SEEN\n";
  const auto twice = [](const std::string& directive, const std::string& header) {
    return Scan({{"m.c", directive + " \"a.h\"\n#include \"./a.h\""}, {"a.h", header}}).includes("m.c");
  };
  CHECK(twice("#include", second) == "m.c>a.h a.h><again>");
  CHECK(twice("#include", "#pragma once\n" + second) == "m.c>a.h");
  CHECK(twice("#include", "#ifndef A\n#define A\n" + second + "#endif") == "m.c>a.h");
  CHECK(twice("#import", second) == "m.c>a.h");

  Scan ring(Tree{{"a.h", "#undef X\n#define X\n#include \"b.h\"\n#include \"b.h\""},
                 {"b.h", "#include \"a.h\"\n#include __FILE__"}});
  CHECK(ring.includes("a.h") == "a.h>b.h b.h>a.h b.h>b.h");
  CHECK(ring.messages().empty());
}

TEST_CASE("small inputs that ask for a lot meet a limit") {
  std::string doubling = "#define M0 1 +\n#define D(x) x ## x\n#define E(x) D(x)\n";
  for (int i = 1; i <= 60; ++i)
    doubling += "#define M" + std::to_string(i) + repeated(" M" + std::to_string(i - 1), 2) + '\n';
  CHECK(mentions(verdictOn("M60 1", doubling), "past the limit of 2000000 steps"));
  CHECK(mentions(verdictOn(repeated("E(", 60) + 'x' + repeated(")", 60), doubling),
                 "past the limit of 2000000 steps"));
  CHECK(mentions(verdictOn(repeated("E(", 300) + 'x' + repeated(")", 300), doubling),
                 "past the limit of 200 levels"));
  for (const char* opening : {"(", "!", "1?", "0?0:"}) {
    CHECK(mentions(verdictOn(repeated(opening, 100000) + '1'), "past the limit of 200 levels"));
  }
  CHECK(found(repeated("#if 1\n", 20000) + "#include <a>\n" + repeated("#endif\n", 20000)) == "a:20001");

  // Each header includes the next twice: 2^40 visits, unless they are seen to change nothing.
  Tree idle;
  Tree busy;
  for (int i = 0; i < 40; ++i) {
    const std::string name = std::to_string(i);
    const std::string next = i < 39 ? "#include \"" + std::to_string(i + 1) + "\"\n" : "";
    idle[name] = next + next;
    busy[name]
        .append("#define M")
        .append(name)
        .append("\n")
        .append(next)
        .append("#undef M")
        .append(name)
        .append("\n")
        .append(next);
  }
  Scan calm(idle);
  CHECK(calm.project.includes({"0"}).nodes.size() == 40);
  CHECK(calm.messages().empty());
  Scan wild(busy, {.steps = 100000});
  CHECK(wild.project.includes({"0"}).nodes.size() == 40);
  CHECK_FALSE(wild.project.ok());
  CHECK(mentions(wild.messages(), "more than 100000 preprocessing steps (limit: steps)"));
}

TEST_CASE("long chains of macros and of headers need no deep stack") {
  constexpr int kLength = 20000;
  std::string macros = "#define M0 1\n";
  Tree chain{{"0.h", ""}};
  for (int i = 1; i <= kLength; ++i) {
    macros += "#define M" + std::to_string(i) + " M" + std::to_string(i - 1) + '\n';
    chain[std::to_string(i) + ".h"] = "#include \"" + std::to_string(i - 1) + ".h\"";
  }
  CHECK(verdictOn("M20000", macros) == "yes");
  Scan scan(chain);
  const IncludeGraph graph = scan.project.includes({"20000.h"});
  CHECK(select(graph, {.markCycles = true, .reduce = true}).edges.size() == kLength);
}
