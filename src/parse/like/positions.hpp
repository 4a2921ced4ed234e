// Reads back where an earlier drawing put its nodes.
#pragma once

#include <optional>

#include "model/graph.hpp"
#include "sugi/geometry.hpp"
#include "sugi/limits.hpp"

namespace sugi::parse {

// For each node of `graph`, the centre of the node of that name in `earlier`, with y downwards.
// `earlier` is output in the format json, json0, dot or xdot; for anything else a Refusal is thrown.
std::vector<std::optional<Point>> earlierPlaces(std::string_view earlier, const model::Graph& graph,
                                                const Limits& limits);

}  // namespace sugi::parse
