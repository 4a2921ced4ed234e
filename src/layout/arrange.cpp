#include "layout/arrange.hpp"

#include "layout/drivers/fit_width.hpp"
#include "layout/drivers/pack.hpp"
#include "layout/pipeline.hpp"

namespace sugi::layout {

Result arrange(const Problem& problem, Context context) {
  if (problem.settings.maxWidth > 0 && !problem.nodes.empty()) return arrangeWithinWidth(problem, context);
  const auto arrangeWhole = [&](const Problem& whole) { return finish(State(whole), context); };
  return problem.settings.packing.enabled ? arrangePacked(problem, arrangeWhole) : arrangeWhole(problem);
}

}  // namespace sugi::layout
