// Defaults and members are repeated for each object, so a small graph can be huge in the data formats.
#pragma once

#include "model/graph.hpp"
#include "sugi/limits.hpp"

namespace sugi::render::data {

// Throws a Refusal if writing the graph would pass the limits.
void checkExpandedSize(const model::Graph& graph, const Limits& limits);

}  // namespace sugi::render::data
