// Reads back where an earlier drawing put its nodes and edges.
#pragma once

#include <optional>

#include "base/cancellation.hpp"
#include "model/graph.hpp"
#include "parse/like/comparison.hpp"
#include "sugi/geometry.hpp"
#include "sugi/limits.hpp"

namespace sugi::parse {

// For each node and edge of a graph, with y downwards.
struct EarlierDrawing {
  std::vector<std::optional<Point>> places;  // centres
  std::vector<std::vector<Point>> routes;    // 3n + 1 control points, or none
  std::optional<WholeDrawing> whole;         // only if the graph has not changed
};

// Its place is in the earlier drawing, not in the graph's source.
struct UnusableDrawing : Refusal {
  UnusableDrawing(const Refusal& fault, std::shared_ptr<const Source> drawing)
      : Refusal(fault), source(std::move(drawing)) {}

  std::shared_ptr<const Source> source;
};

// Nodes are matched by name, and edges by their ends, parallel ones in turn.
// `earlier` is output in the format json, json0, dot or xdot; for anything else a Refusal is thrown:
// an UnusableDrawing if it has a `name`, and else one whose message tells the place.
EarlierDrawing readEarlier(std::string_view earlier, const model::Graph& graph, const Limits& limits,
                           Cancellation cancellation = {}, std::string_view name = {});

}  // namespace sugi::parse
