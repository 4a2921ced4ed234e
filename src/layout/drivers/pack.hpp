// Lays out each component of a graph alone, and packs the drawings together.
// A component is the nodes that are joined by edges, a top-level cluster or a rank group.
// Requires: `arrangeOne` returns a drawing that spans (0, 0) to its size, labels included.
// Ensures: the same of the whole, with components apart by the packing margin and, if Settings::maxWidth is
// set, in rows no wider than that. A graph in one component is handed to `arrangeOne` as it is.
#pragma once

#include <functional>

#include "layout/result.hpp"

namespace sugi::layout {

Result arrangePacked(const Problem& problem, const std::function<Result(const Problem&)>& arrangeOne);

}  // namespace sugi::layout
