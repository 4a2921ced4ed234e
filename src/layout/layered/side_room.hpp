// Plans the edges that stay in one layer, and makes room round the nodes for them, for loops, and for edges
// that must turn after they leave their port.
#pragma once

#include "layout/geometry/terminal.hpp"
#include "layout/layered/layered_graph.hpp"

namespace sugi::layout {

void reserveSideRoom(const Problem& problem, LayeredGraph& graph, Cancellation& cancellation);

// The way in which an edge goes on from one of its ends.
inline Vertical awayFrom(const LayeredEdge& edge, EdgeEnd which) {
  return edge.kind == EdgeKind::Flat ? edge.arch : which == kFirst ? kDown : kUp;
}

constexpr double kLoopStep = 5;  // from one loop to the next round it

// How far above and below its node's middle a loop bends.
inline double bulgeOf(const LayeredEdge& loop) {
  return loop.encloses > 0 ? loop.encloses + kLoopStep : 1.6 * loop.spread;
}

// The side on which the other end of a flat edge lies.
constexpr Horizontal inwardsFrom(EdgeEnd which) { return which == kFirst ? kRight : kLeft; }

// How one end of an edge meets its node, if the other end lies on the side `toward`.
Attachment attachmentFor(const Problem& problem, const LayeredGraph& graph, int edge, EdgeEnd which,
                         Horizontal toward);

}  // namespace sugi::layout
