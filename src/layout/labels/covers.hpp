// Where edges run behind texts.
#pragma once

#include "base/cancellation.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

constexpr double kGraze = 0.6;                   // an edge may cut this deep into the room kept for a label
constexpr std::int64_t kLineWork = 100'000'000;  // boxes looked at; past this, labels no longer heed lines
constexpr int kMostCovers = 50'000;              // such a crowd of labels cannot be read anyway

// Fills Result::covers as placeLabels() does, for a layout that was read back from a drawing.
void findCovers(const Problem& problem, Result& result, Cancellation& cancellation);

}  // namespace sugi::layout
