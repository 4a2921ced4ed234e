// Lays out each loose part of a graph alone, and packs the drawings together.
// A part is the nodes that are joined by edges, a top-level cluster or a rank group.
// Requires: `arrangeOne` returns a drawing that spans (0, 0) to its size, labels included.
// Ensures: the same of the whole, with parts apart by the packing margin and, if Settings::maxWidth is set,
// in rows no wider than that. A graph in one part is handed to `arrangeOne` as it is.
#pragma once

#include <functional>

#include "layout/problem.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

Result arrangePacked(const Problem& problem, const std::function<Result(const Problem&)>& arrangeOne);

}  // namespace sugi::layout
