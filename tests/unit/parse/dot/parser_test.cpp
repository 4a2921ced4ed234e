#include "parse/dot/parser.hpp"

#include <map>

#include "support/catch.hpp"

namespace sugi::parse {
namespace {

using namespace std::string_literals;

struct Parsed {
  std::vector<model::Graph> graphs;
  Diagnostics diagnostics;
};

Parsed parseAll(std::string_view text, const model::Presets& presets = {}) {
  Parsed parsed;
  DotReader reader(text, "t.dot");
  Reporter reporter(reader.source().get());
  try {
    while (auto graph = reader.next(presets, reporter)) parsed.graphs.push_back(std::move(*graph));
  } catch (const Refusal& refusal) {
    reporter.error(refusal.message, refusal.at);
  }
  parsed.diagnostics = reporter.take();
  return parsed;
}

// "[a=1,b=<2>]", sorted by name; nothing if there are none.
std::string spell(const model::Graph& graph, model::Settings settings) {
  std::map<std::string, std::string> values;
  for (const model::ListId list : {settings.inherited, settings.own}) {
    for (const model::Setting& setting : graph.list(list)) {
      const std::string value(setting.value);
      values[std::string(setting.name)] = setting.html ? '<' + value + '>' : value;
    }
  }
  std::string text;
  for (const auto& [name, value] : values)
    text.append(text.empty() ? "[" : ",").append(name + '=').append(value);
  return text.empty() ? text : text + ']';
}

// The nodes, the edges and the subgraphs, separated by bars.
std::string spell(const model::Graph& graph) {
  const auto end = [&](int node, std::string_view port) {
    return std::string(graph.nodes[node].name) + (port.empty() ? "" : ":" + std::string(port));
  };
  std::string text;
  for (const model::Node& node : graph.nodes)
    text.append(node.name).append(spell(graph, node.settings) + ' ');
  text += '|';
  for (const model::Edge& edge : graph.edges) {
    text += ' ' + end(edge.tail, edge.tailPort) + '>' + end(edge.head, edge.headPort) +
            spell(graph, edge.settings);
  }
  text += " |";
  for (const model::Subgraph& subgraph : graph.subgraphs) {
    text.append(" ").append(subgraph.name).append(spell(graph, subgraph.settings) + '{');
    for (const int node : subgraph.nodes) text += graph.nodes[node].name;
    text += '}';
  }
  return text;
}

std::string meaningOf(std::string_view text, const model::Presets& presets = {}) {
  const Parsed parsed = parseAll(text, presets);
  return parsed.graphs.size() == 1 ? spell(parsed.graphs[0]) : describe(parsed.diagnostics.at(0));
}

std::string complaintOf(std::string_view text, const Limits& limits = {}) {
  std::string all;
  for (const Diagnostic& one : parseAll(text, {.limits = limits}).diagnostics) all += describe(one);
  return all;
}

std::string repeated(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

void checkMeanings(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
  for (const auto& [text, meaning] : cases) {
    INFO(text);
    CHECK(meaningOf(text) == meaning);
  }
}

TEST_CASE("statements make nodes and edges in order of mention") {
  checkMeanings({
      {"digraph{}", "| | {}"},
      {"digraph G { b; a -> b -> c [w=1] }", "b a c | a>b[w=1] b>c[w=1] | G{}"},
      {"DiGraph { NODE [x=1] Edge [y=2] GRAPH [z=3] SubGraph s { a } }", "a[x=1] | | [z=3]{} s[z=3]{a}"},
      {"graph { a--b;;b--a }", "a b | a>b b>a | {}"},
      {"digraph { a, b -> c, d }", "a b c d | a>c a>d b>c b>d | {}"},
      {"digraph { a, b [x=1] }", "a[x=1] b[x=1] | | {}"},
      {"digraph { a [x=1; y=2,][z=3 x=4] a [y=5] }", "a[x=4,y=5,z=3] | | {}"},
      {"digraph { a [color=red, color=blue] }", "a[color=blue] | | {}"},
      {"digraph { -1.5->.5->3. }", "-1.5 .5 3. | -1.5>.5 .5>3. | {}"},
      {"digraph { \"node\" -> nodes -> é }", "node nodes é | node>nodes nodes>é | {}"},
  });
}

TEST_CASE("subgraphs stand for their nodes at the ends of edges") {
  checkMeanings({
      {"digraph { a -> {b c} -> d }", "a b c d | a>b a>c b>d c>d | {} {bc}"},
      {"digraph { b; a -> {c {b} c} }", "b a c | a>b a>c | {} {c} {b}"},
      {"digraph { subgraph s {a} subgraph s {b} -> c }", "a b c | a>c b>c | {} s{ab}"},
      {"digraph { {a -> b [x=1]} -> c [y=2] }", "a b c | a>b[x=1] a>c[y=2] b>c[y=2] | {} {ab}"},
      {"digraph { a -> {} -> b }", "a b | | {} {}"},
      {"digraph { subgraph s {a} subgraph t {a} subgraph s {a} }", "a | | {} s{a} t{a}"},
      {"digraph { subgraph s {a} subgraph t { subgraph s {b} } }", "a b | | {} s{a} t{} s{b}"},
  });
}

TEST_CASE("defaults hold from their statement to the end of their subgraph") {
  checkMeanings({
      {"digraph { a node [x=1] b a }", "a b[x=1] | | {}"},
      {"digraph { node [x=1] { node [x=2 y=2] a } b }", "a[x=2,y=2] b[x=1] | | {} {a}"},
      {"digraph { edge [x=1] { edge [y=2] a->b } b->a }", "a b | a>b[x=1,y=2] b>a[x=1] | {} {ab}"},
      {"digraph { subgraph s { node [x=1] } node [x=2 y=2] subgraph s { a } }", "a[x=1,y=2] | | {} s{a}"},
      {"digraph { x=1 subgraph s { y=2 subgraph t {} } z=3 }", "| | [x=1,z=3]{} s[x=1,y=2]{} t[x=1,y=2]{}"},
  });
}

TEST_CASE("strict graphs and keys merge edges") {
  checkMeanings({
      {"strict digraph { a->b [x=1] a->b [y=2] b->a a->a a->a }", "a b | a>b[x=1,y=2] b>a a>a | {}"},
      {"strict graph { a--b b:p--a }", "a b | a>b:p | {}"},
      {"digraph { a->b [key=k] a->b [key=k x=1] a->b [key=j] }", "a b | a>b[key=k,x=1] a>b[key=j] | {}"},
  });
}

TEST_CASE("a port's attribute wins over the written port, and that over a default") {
  checkMeanings({
      {"digraph { a:p:n -> b:\"q r\" }", "a b | a:p:n>b:q r | {}"},
      {"digraph { a:p -> b [tailport=s] }", "a b | a:s>b[tailport=s] | {}"},
      {"digraph { edge [headport=n] a->b a->b:p }", "a b | a>b:n[headport=n] a>b:p[headport=n] | {}"},
  });
}

TEST_CASE("strings and comments") {
  checkMeanings({
      {R"(digraph { a [l="q\"x\\" m="\n\l"] })", R"(a[l=q"x\\,m=\n\l] | | {})"},
      {"digraph { a [l=\"x\\\ny\" + /* */ \"z\" m=\"1\n2\"] }", "a[l=xyz,m=1\n2] | | {}"},
      {"digraph { a [l=<<b>\"x</b>> m=\"\"] }", "a[l=<<b>\"x</b>>,m=] | | {}"},
      {"# 1 \"f\"\ndigraph { // a\n b /* c\n */ d # e\n \"//f\" } // end", "b d //f | | {}"},
      {"digraph {\n\xc2\xa0\xc2\xa0"
       "a\xc2\xa0-> 1\xc2\xa0}",
       "a 1 | a>1 | {}"},
  });
  const std::string name(1'000'000, 'x');
  CHECK(parseAll("digraph { \"" + name + "\" }").graphs.at(0).nodes.at(0).name == name);
}

TEST_CASE("the same text in brackets gives the same list, and only the same") {
  const Parsed parsed = parseAll(R"(digraph { a->b [x="]"] c [y=1] b->c [x="]"] c->a [x="]" z=1] })");
  const model::Graph& graph = parsed.graphs.at(0);
  CHECK(graph.edges[0].settings == graph.edges[1].settings);
  CHECK(spell(graph, graph.edges[2].settings) == "[x=],z=1]");
}

TEST_CASE("every encoding and line end gives the same graph") {
  const std::string meaning = "é[l=x€\ny] | | {}";
  const std::u16string wide = u"\ufeffdigraph {é [l=\"x€\r\ny\"]}";
  std::string little;
  std::string big;
  for (const char16_t unit : wide) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  for (const std::string& text : {"digraph {é [l=\"x€\ny\"]}"s,
                                  "\xef\xbb\xbf"
                                  "digraph {é [l=\"x\\\r\n€\r\ny\"]}"s,
                                  "//\rdigraph {é [l=\"x€\ry\"]}"s, little, big}) {
    CHECK(meaningOf(text) == meaning);
    CHECK(complaintOf(text).empty());
  }
}

TEST_CASE("Latin-1 is read, with a warning unless it is declared") {
  CHECK(meaningOf("digraph { café na\xefve }") == "café naïve | | {}");
  CHECK(meaningOf("digraph { charset=l1 \"\xab"
                  "Ma\xdf\xbb\" }") == "«Maß» | | [charset=UTF-8]{}");
  CHECK(meaningOf("digraph { \"日本\xe9\" }") == "日本é | | {}");
  CHECK(complaintOf("digraph {\r\n a\xe9 } digraph { \xe9 }") ==
        "Warning: t.dot:2:3: invalid UTF-8 is read as Latin-1; save the file as UTF-8, or set "
        "charset=latin1\n");
  CHECK(complaintOf("digraph { charset=latin1 \xe9 }").empty());
  CHECK(meaningOf("digraph { charset=\"ISO-8859-1\" \xc3\xa9 }") == "Ã© | | [charset=UTF-8]{}");
}

TEST_CASE("each graph has its own charset, and a byte order mark wins over it") {
  const Parsed parsed =
      parseAll("graph { é {} } graph { é\xe9 charset=latin1 } graph { é } graph { charset=l1 ü }");
  REQUIRE(parsed.graphs.size() == 4);
  CHECK(parsed.graphs[1].nodes.at(0).name == "Ã©é");
  CHECK(parsed.graphs[2].nodes.at(0).name == "é");
  CHECK(parsed.graphs[3].nodes.at(0).name == "Ã¼");
  CHECK(meaningOf("\ufeffgraph { charset=latin1 é }") == "é | | [charset=UTF-8]{}");
}

TEST_CASE("curly quotes, dashes and arrow signs in place of DOT's syntax are errors that name them") {
  const std::pair<const char*, const char*> cases[] = {
      {"digraph { “Load data” }",
       "1:11: syntax error in line 1 near '“': a curly quote (U+201C) stands where"},
      {"digraph { a [label=‘x’] }", "1:20: syntax error in line 1 near '‘': a curly quote (U+2018)"},
      {"digraph { „x“ }", "(U+201E)"},
      {"digraph { «Load data» }", "(U+00AB)"},
      {"digraph { \"a” }", "not the curly quote '”' (U+201D)"},
      {"graph { a – b }", "1:11: syntax error in line 1 near '–': a dash (U+2013) stands where '--' belongs"},
      {"graph { a—b }", "1:10: syntax error in line 1 near '—': a dash (U+2014)"},
      {"digraph { a −> b }", "a dash (U+2212) stands where '->' belongs"},
      {"digraph { \"a\"→\"b\" }", "an arrow sign (U+2192) stands where '->' belongs"},
      {"digraph { a:p⇒b }", "an arrow sign (U+21D2)"},
  };
  for (const auto& [text, complaint] : cases) {
    CHECK(parseAll(text).graphs.empty());
    CHECK_THAT(complaintOf(text), Catch::Contains(complaint));
  }
  checkMeanings({
      {"digraph { \"“a” – b\" -> l’été -> −1 }", "“a” – b l’été −1 | “a” – b>l’été l’été>−1 | {}"},
      {"digraph { a [x=→ y=A–Z z=«uses»] }", "a[x=→,y=A–Z,z=«uses»] | | {}"},
  });
}

TEST_CASE("zero-width and ideographic spaces are white space") {
  checkMeanings({
      {"digraph { a -> b; \u200bb\u200b -> \u200ec\u2060 }", "a b c | a>b b>c | {}"},
      {"digraph\u3000G\u3000{\u3000甲\u3000乙\u3000->\u30001\u3000}", "甲 乙 1 | 乙>1 | G{}"},
      {"digraph\u00a0G { subgraph\u00a0s { a\u00a0b } }", "a\u00a0b | | G{} s{a\u00a0b}"},
      {"digraph { \"a\u200bb\" }", "a\u200bb | | {}"},
  });
}

TEST_CASE("in a program's text every character beyond ASCII is a letter") {
  DotReader reader("digraph { a–b “c” d\u3000e [label=\u3000] }", "t.dot", WrittenBy::Program);
  Reporter reporter;
  CHECK(spell(reader.next({}, reporter).value()) == "a–b “c” d\u3000e[label=\u3000] | | {}");
}

TEST_CASE("a statement is refused as soon as it passes a limit, and not at its end") {
  const Limits few{.nodes = 5, .edges = 5, .attributes = 5};
  CHECK_THAT(complaintOf("digraph{" + repeated("a->", 99), few),
             Catch::Contains("1:39: more than 5 edges (limit: edges)"));
  CHECK_THAT(complaintOf("digraph{" + repeated("subgraph s{}->", 99), few),
             Catch::Contains("(limit: edges)"));
  CHECK_THAT(complaintOf("digraph{" + repeated("a,", 99), few),
             Catch::Contains("1:29: more than 5 nodes in one statement"));
  CHECK_THAT(complaintOf("digraph{a[" + repeated("x=1 ", 99), few),
             Catch::Contains("1:33: more than 5 attribute values"));
  CHECK(complaintOf("digraph{a->b->c->d->e->a}", few).empty());
}

TEST_CASE("the caller is asked whether to stop once for every so much text") {
  const std::string text = "digraph{" + repeated("a;", 9 * Cancellation::kStepsPerPoll) + "}";
  Reporter reporter;
  int polls = 0;
  CHECK(DotReader(text, "").next({}, reporter, Cancellation([&] { return ++polls < 0; })));
  CHECK(polls == 4);
  CHECK_THROWS_AS(DotReader(text, "").next({}, reporter, Cancellation([] { return true; })), Cancelled);
}

TEST_CASE("a text may hold any number of graphs") {
  CHECK(parseAll(" // none\n").graphs.empty());
  const Parsed parsed = parseAll("digraph a { node [x=1] } ; strict graph b { n }\n\xef\xbb\xbfgraph { \" ");
  REQUIRE(parsed.graphs.size() == 2);
  CHECK(spell(parsed.graphs[1]) == "n | | b{}");
  CHECK((parsed.graphs[1].strict && !parsed.graphs[1].directed));
  CHECK(parsed.diagnostics.at(0).line == 2);
}

TEST_CASE("a syntax error shows its place and what was expected") {
  CHECK(complaintOf("digraph {\n\té -> }\n") ==
        "Error: t.dot:2:7: syntax error in line 2 near '}': expected a node or subgraph for the edge to end "
        "at\n"
        " é -> }\n"
        "      ^\n");
  for (const auto& [text, start] : std::initializer_list<std::pair<std::string, std::string>>{
           {"graph { a -> b }", "1:11: syntax error in line 1 near '->': expected '--'"},
           {"digraph {\n a [l=\"x]\n}", "2:7: syntax error in line 2 near '\"': the string never ends"},
           {"digraph {\n a [l=\"x]\n b\n c [l=\"y\"]\n}",
            "2:7: syntax error in line 2 near '\"': the string runs on to line 4"},
           {"digraph {\n \"a -> b\n c -> \"d\"\n}",
            "2:2: syntax error in line 2 near '\"': the string runs on to line 3"},
           {"digraph {\n a [l=\"x\ny\"]\n b -> }", "4:7: syntax error in line 4 near '}'"},
           {"digraph { a [l=\"x\\", "1:16: syntax error in line 1 near '\"': the string never ends"},
           {"digraph { a [l=<<b>] }", "1:16: syntax error in line 1 near '<': the HTML string never ends"},
           {"digraph { /* }", "1:11: syntax error in line 1 near '/*': the comment never ends"},
           {"digraph { {\n a\n", "1:11: syntax error in line 1 near '{': the brace is never closed"},
           {"digraph { a [x] }",
            "1:15: syntax error in line 1 near ']': expected '=' after the attribute's name \"x\""},
           {"digraph { a [x=", "1:16: syntax error in line 1 at the end of the input: expected a value"},
           {"digraph { a -> node }", "(a keyword needs quotes to be a name)"},
           {"digraph { a-b }", "1:12: syntax error in line 1 near '-'"},
           {"digraph { a\0 }"s, "near '\\x00'"},
           {"digraph { 2x }", "Warning: t.dot:1:11: \"2x\" splits in two"},
       }) {
    CHECK(complaintOf(text).find(start) != std::string::npos);
  }
  CHECK(complaintOf("digraph {" + repeated(" a", 9000) + " ! " + repeated(" a", 9000) + "}").size() < 400);
}

TEST_CASE("presets come first, and may override the root alone") {
  const Attributes red{{"c", "red"}};
  model::Presets presets{{red, red, red}};
  const std::string text = "digraph { c=1 node [c=2] a b [c=3] { node [c=4] d } a->b }";
  CHECK(meaningOf(text, presets) == "a[c=2] b[c=3] d[c=4] | a>b[c=red] | [c=1]{} [c=1]{d}");
  presets.override = true;
  CHECK(meaningOf(text, presets) == "a[c=red] b[c=3] d[c=4] | a>b[c=red] | [c=red]{} [c=red]{d}");
}

TEST_CASE("passing a limit is refused by its name, and reaching it is not") {
  const auto checkLimit = [](const std::string& text, std::int64_t Limits::*field, int needed,
                             const char* name) {
    INFO(name);
    Limits limits;
    limits.*field = needed;
    CHECK(complaintOf(text, limits).empty());
    limits.*field = needed - 1;
    CHECK(complaintOf(text, limits).find("(limit: "s + name + ')') != std::string::npos);
  };
  checkLimit("digraph { a b c a }", &Limits::nodes, 3, "nodes");
  checkLimit("digraph { a -> {b c} }", &Limits::edges, 2, "edges");
  checkLimit("digraph { {a b} -> {c d e} a -> {b c} }", &Limits::impliedEdges, 6, "impliedEdges");
  checkLimit("digraph { {} {} }", &Limits::subgraphs, 2, "subgraphs");
  checkLimit("digraph { {{{}}} }", &Limits::nesting, 3, "nesting");
  checkLimit("digraph { a [x=1] b [y=1 z=1] }", &Limits::attributes, 3, "attributes");
}

TEST_CASE("depth costs no stack") {
  const Parsed parsed = parseAll("digraph { a -> " + repeated("{", 100'000) + "b" + repeated("}", 100'001),
                                 {.limits = {.nesting = 100'000}});
  CHECK(parsed.graphs.at(0).edges.size() == 1);
}

}  // namespace
}  // namespace sugi::parse
