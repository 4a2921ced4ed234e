#include "plan.hpp"

using namespace sugi;
using namespace sugi::layout;

TEST_CASE("a wide rank folds into even rows within the budget, in input order") {
  Plan plan(13);
  for (int leaf = 1; leaf <= 12; ++leaf) plan.edge(0, leaf);
  plan.problem.settings.maxWidth = 400;
  const State state = plan.after(Pass::Fold, {RowBudget{400, 10}, true, {}});
  CHECK(state.ranking.layerOf == std::vector{0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3});
  CHECK(state.ranking.fixed);
  CHECK(state.folding.mostColumns == 1);
}

TEST_CASE("a rank group stays in one row, however wide") {
  Plan plan(4);
  plan.rank(RankKind::Same, {0, 1, 2});
  CHECK(plan.after(Pass::Fold, {RowBudget{100, 10}, false, {}}).ranking.layerOf == std::vector{0, 0, 0, 1});
}
