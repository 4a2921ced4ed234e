// Rewrites a problem for the passes, which know a cluster only by its nodes.
#pragma once

#include <functional>

#include "layout/result.hpp"

namespace sugi::layout {

// An end at a stand-in moves to a member of the cluster, and the stand-in goes. An empty cluster that is to
// be drawn gets a node without size. The answer has the numbers of `problem`.
Result arrangeWithoutStandIns(const Problem& problem, const std::function<Result(Problem)>& arrangeRest);

}  // namespace sugi::layout
