#include "../../../tools/passes/state_svg.hpp"

#include "plan.hpp"
#include "support/random_problem.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

int countOf(const std::string& text, const std::string& part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace

TEST_CASE("the state after every pass can be pictured, with all its nodes") {
  for (int seed = 0; seed < 60; ++seed) {
    const Problem problem =
        testing::randomProblem(seed, testing::kAllFeatures & static_cast<unsigned>(seed * 2654435761U >> 7U));
    const auto observe = [&](Pass pass, const State& state) {
      INFO("seed " << seed << ", after " << tools::kPassNames[static_cast<int>(pass)]);
      REQUIRE(countOf(tools::stateSvg(pass, state, {}), "class=\"node\"") == sizeOf(state.problem->nodes));
    };
    arrange(problem, {{}, {}, observe});
  }
}

TEST_CASE("the picture of an ordering shows a dummy for each layer that an edge passes, and names as text") {
  const Plan plan(4, {{0, 1}, {1, 2}, {2, 3}, {0, 3}});
  State state(plan.problem);
  Context context;
  runThrough(Pass::Order, state, context);
  const std::array<std::string_view, 1> names{"a<b"};
  const std::string svg = tools::stateSvg(Pass::Order, state, names);
  CHECK(countOf(svg, "class=\"dummy\"") == 2);
  CHECK(countOf(svg, ">a&lt;b</text>") == 1);
}
