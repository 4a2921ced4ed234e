// Narrows a drawing that flows down or up. Each step is taken only if those before it are not enough:
//   1. the same order, with less room beside the edges;
//   2. wide ranks folded into a few more rows;
//   3. rows folded as far as needed, with buses between them.
#pragma once

#include "layout/pipeline.hpp"

namespace sugi::layout {

[[nodiscard]] bool fits(const Result& result, const Settings& settings);

// Without the settings that spread nodes apart.
Problem unstretched(const Problem& problem);

State rankedState(const Problem& problem, Context& context);

// The drawing without a limit, if that fits.
std::optional<Result> asItComes(const Problem& problem, Context& context);

// The first drawing that fits, or else the narrowest.
Result narrowed(const Problem& problem, Context& context);

}  // namespace sugi::layout
