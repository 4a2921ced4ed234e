#include "layout/pipeline.hpp"

#include "layout/fit/fitting.hpp"
#include "layout/pack/components.hpp"
#include "layout/phases.hpp"

namespace sugi::layout {

Result arrange(const Problem& problem, const Hooks& hooks) {
  if (problem.settings.maxWidth > 0 && !problem.nodes.empty()) return fit::arrangeWithinWidth(problem, hooks);
  const auto arrangeWhole = [&](const Problem& whole) { return Phases(whole, hooks).all(); };
  return problem.settings.packing.enabled ? arrangePacked(problem, arrangeWhole) : arrangeWhole(problem);
}

}  // namespace sugi::layout
