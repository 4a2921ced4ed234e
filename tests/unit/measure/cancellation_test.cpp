#include "support/catch.hpp"
#include "support/drawn.hpp"

using namespace sugi;

namespace {

std::string copiesOf(std::string_view text, std::int64_t count) {
  std::string all;
  for (std::int64_t i = 0; i < count; ++i) all += text;
  return all;
}

// {a0 a1 ...}
std::string nodes(const std::string& stem, int count) {
  std::string all = "{";
  for (int i = 0; i < count; ++i) all += stem + std::to_string(i) + " ";
  return all + "}";
}

int pollsInMeasuring(const std::string& statements, bool stop = false) {
  Reporter reporter;
  const model::Graph graph = parse::DotReader("digraph {" + statements + "}", "").next({}, reporter).value();
  const text::FontSet fonts;
  int polls = 0;
  measure::Context context{fonts, reporter};
  context.cancelled = [&] { return ++polls > 0 && stop; };
  measure::measure(graph, context);
  return polls;
}

}  // namespace

TEST_CASE("measuring asks whether to stop in proportion to its work") {
  constexpr int kSteps = Cancellation::kStepsPerPoll;
  struct Case {
    const char* name;
    std::string statements;
    int leastPolls;
  };
  const Case cases[] = {
      {"nodes", nodes("a", kSteps), 2},
      {"edges", nodes("a", 256) + "->" + nodes("b", kSteps / 128), 2},
      {"labelled edges",
       "edge [xlabel=x headlabel=h taillabel=t]" + nodes("a", 256) + "->" + nodes("b", kSteps / 256), 8},
      {"subgraphs", copiesOf("{}", 2 * kSteps), 2},
      {"lines", "a [label=\"" + copiesOf("x\\n", kSteps) + "\"]", 2},
      {"long lines", "node [label=" + copiesOf("x", 4 * kSteps) + "]" + nodes("a", 16), 4},
      {"fields", "a [shape=record label=\"" + copiesOf("|", kSteps) + "\"]", 4},
      {"cells", "a [label=<<table><tr>" + copiesOf("<td/>", kSteps) + "</tr></table>>]", 4},
  };
  for (const Case& each : cases) {
    INFO(each.name);
    const int polls = pollsInMeasuring(each.statements);
    CHECK(polls >= each.leastPolls);
    CHECK(polls <= 5 * each.leastPolls);
    CHECK_THROWS_AS(pollsInMeasuring(each.statements, true), Cancelled);
  }
  CHECK(pollsInMeasuring("a -> b") == 0);
}
