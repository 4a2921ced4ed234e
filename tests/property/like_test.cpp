// The drawing of an unchanged graph, given as `like`, comes back as it is.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "sugi/sugi.hpp"
#include "support/catch.hpp"
#include "support/random_problem.hpp"

using namespace sugi;
using namespace sugi::testing;

namespace {

std::string drawn(const std::string& dot, const std::string& format, const std::string& like = {}) {
  const Output output = convert(dot, format, {.like = like});
  REQUIRE(output.ok);
  return output.bytes;
}

std::string withStatement(std::string dot, const std::string& statement) {
  return dot.insert(dot.rfind('}'), statement + "\n");
}

// The coordinates of nodes, routes, labels and clusters.
std::vector<double> geometryIn(const std::string& json) {
  std::vector<double> numbers;
  for (const std::string key : {"\"pos\":", "lp\":", "\"bb\":"}) {
    for (std::size_t at = json.find(key); at != std::string::npos; at = json.find(key, at + 1)) {
      const std::size_t start = json.find('"', at + key.size()) + 1;
      std::string value = json.substr(start, json.find('"', start) - start);
      std::ranges::replace_if(
          value, [](char c) { return c == ',' || c == 's' || c == 'e'; }, ' ');
      std::istringstream stream(value);
      for (double number = 0; stream >> number;) numbers.push_back(number);
    }
  }
  return numbers;
}

// But for the last of two decimals.
bool sameGeometry(const std::string& json, const std::string& other) {
  return std::ranges::equal(geometryIn(json), geometryIn(other),
                            [](double a, double b) { return std::abs(a - b) < 0.015; });
}

}  // namespace

TEST_CASE("like of an unchanged graph is that drawing") {
  constexpr std::array<const char*, 4> kFormats{"dot", "json0", "xdot", "json"};
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const std::string first = toDot(randomProblem(seed, kAllFeatures));
    const std::string format = kFormats[seed % kFormats.size()];
    // Half of the drawings owe their layout to an earlier one, so that no fresh layout could give them.
    const bool edited = seed / kFormats.size() % 2 == 1;
    const std::string graph = edited ? withStatement(first, "n0 -> added -> n1; label=Edited") : first;
    INFO("seed " << seed << ", " << format << "\n" << graph);
    const Drawing drawing = draw(graph, {.like = edited ? drawn(first, "json0") : ""});
    const std::string expected = drawing.render("json0").bytes;
    const std::string repainted = withStatement(" " + graph, "theme=dark; bgcolor=ivory");
    REQUIRE_FALSE(geometryIn(expected).empty());
    CHECK(sameGeometry(drawn(repainted, "json0", drawing.render(format).bytes), expected));
  }
}

TEST_CASE("like keeps lanes, docks, edges to clusters and their warnings") {
  const std::string clusters =
      "subgraph cluster_x { label=X; a -> b } subgraph cluster_y { label=Y; c; d } a -> d ";
  for (const char* rest :
       {"lanes=true", "lanes=true; rankdir=LR", "lanes=across", "key [dock=ne]",
        "compound=true; cluster_x -> cluster_y; e -> cluster_x", "subgraph cluster_z { width=2; label=Z }",
        "clusterdir=true; subgraph cluster_x { rankdir=LR }", "subgraph cluster_y { c [dock=s] }"}) {
    for (const char* format : {"dot", "json"}) {
      INFO(format << ": " << rest);
      const std::string graph = "digraph { " + clusters + rest + " }";
      const Drawing first = draw(graph, {.like = drawn("digraph { r -> d; r -> c; r -> a }", "dot")});
      const Drawing second = draw(graph, {.like = first.render(format).bytes});
      CHECK(sameGeometry(first.render("json0").bytes, second.render("json0").bytes));
      CHECK(std::ranges::count(first.render("svg").bytes, '<') ==
            std::ranges::count(second.render("svg").bytes, '<'));
      CHECK(first.diagnostics().size() == second.diagnostics().size());
    }
  }
}

TEST_CASE("like keeps no layout that a change has made wrong") {
  const std::string graph = "digraph { a -> b; a -> c; subgraph cluster_x { b } { rank=same; d } }";
  for (const char* format : {"dot", "json"}) {
    const std::string earlier = drawn(graph, format);
    for (const char* change : {"rankdir=LR", "nodesep=2", "splines=ortho", "a [width=3]",
                               "a [label=considerable]", "{ rank=same; a c }", "subgraph cluster_x { c }",
                               "subgraph cluster_x { margin=40 }", "label=Title", "c -> d", "e"}) {
      INFO(format << ": " << change);
      CHECK_FALSE(sameGeometry(drawn(withStatement(graph, change), "json0", earlier), drawn(graph, "json0")));
    }
  }
}

TEST_CASE("a node that was moved in the earlier drawing by hand keeps its edges") {
  const std::string graph = "digraph { a -> b; a -> c }";
  std::string earlier = drawn(graph, "dot");
  const std::size_t b = earlier.find("\"27,18\"");
  const std::size_t c = earlier.find("\"99,18\"");
  earlier.replace(b, 3, "\"99").replace(c, 3, "\"27");
  const std::string again = drawn(graph, "dot", earlier);
  CHECK(again.find("\"99,18\"") < again.find("\"27,18\""));
  CHECK(again.substr(again.find("a -> b")) != earlier.substr(earlier.find("a -> b")));
}
