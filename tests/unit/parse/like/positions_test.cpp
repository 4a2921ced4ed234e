#include "parse/like/positions.hpp"

#include "parse/dot/parser.hpp"
#include "support/catch.hpp"

namespace sugi::parse {
namespace {

// The places of the nodes a, b and 😀"\n, or the refusal.
std::string placesIn(std::string_view earlier) {
  Reporter reporter;
  const model::Graph graph = *DotReader(R"(digraph { a b "😀\"\n" })", "").next({}, reporter);
  std::string text;
  try {
    for (const std::optional<Point>& place : readEarlier(earlier, graph, {}).places) {
      text += place ? std::to_string(static_cast<int>(place->x)) + ',' +
                          std::to_string(static_cast<int>(place->y))
                    : "-";
      text += ' ';
    }
  } catch (const Refusal& refusal) {
    return refusal.message;
  }
  return text;
}

TEST_CASE("earlier places are matched by name, with y downwards") {
  CHECK(placesIn(R"(digraph { bb="0,0,50,100" gone [pos="1,1"] b [pos="10,80!"] a })") == "- 10,20 - ");
  CHECK(placesIn(R"(digraph { bb="0,100,50,0" b [pos="10,20"] })") == "- 10,20 - ");
  CHECK(placesIn(R"( {"_draw_": [{"name": "]"}], "strict": false, "objects": [
      {"name": "a", "bb": "1,2,3,4", "nodes": [1]}, {"pos": "5,1e1", "name": "\ud83d\ude00\"\\n"}, {}],
      "edges": [{"name": "b", "pos": "e,1,2 3,4"}], "bb": "0,0,50,100"})") == "- - 5,90 ");
}

TEST_CASE("earlier routes are matched by their ends, parallel ones in turn") {
  Reporter reporter;
  const model::Graph graph = *DotReader("digraph { b -> a; a -> b; a -> b; a -> b }", "").next({}, reporter);
  for (const char* earlier : {R"(digraph { bb="0,0,9,9" a [pos="0,0"] b [pos="0,9"]
                                   a -> b [pos="e,0,0 1,1 2,2 3,3 4,4"] a -> b [pos="1,1 2,2"]
                                   a -> b [pos="5,1 6,2 7,3 8,4"] })",
                              R"({"bb": "0,0,9,9", "objects": [{"name": "a"}, {"name": "a", "pos": "0,0"},
                                   {"name": "b", "pos": "0,9"}], "edges": [{"tail": 7, "head": -1},
                                   {"tail": 1, "head": 2, "pos": "e,0,0 1,1 2,2 3,3 4,4"}, {"tail": 1, "head": 2},
                                   {"head": 2, "tail": 1, "pos": "5,1 6,2 7,3 8,4"}]})"}) {
    const auto routes = readEarlier(earlier, graph, {}).routes;
    CHECK(routes[0].empty());
    CHECK(routes[1].at(3).y == 5);
    CHECK(routes[2].empty());
    CHECK(routes[3].at(0).x == 5);
  }
}

TEST_CASE("what is no earlier drawing is refused with the place of the fault") {
  const std::string refusal = "the earlier drawing cannot be used: ";
  for (const char* text : {"digraph { a }", "{}", "<svg/>", " "}) {
    CHECK(placesIn(text) == refusal + "it has no layout; write it with -Tjson or -Tdot");
  }
  CHECK(placesIn("{\"objects\": [\n{\"name\": \"a\\") ==
        refusal + "line 2, column 13: the JSON is cut short");
  CHECK(placesIn("{\"objects\": [}]}") == refusal + "line 1, column 14: the JSON has a syntax error");
  CHECK(placesIn(R"({"bb": "0,0"})") == refusal + "bb=\"0,0\" is not 4 coordinates");
  CHECK(placesIn("digraph {\na [pos=\"1e999,2\"] }") ==
        refusal + "line 2, column 9: pos=\"1e999,2\" is not 2 coordinates");
}

}  // namespace
}  // namespace sugi::parse
