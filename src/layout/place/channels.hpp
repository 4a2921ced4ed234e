// A channel is the gap between two layers. Here it is decided how high each must be for the lines that will
// run along it, so that no router has to move a node.
// Requires: the x of each vertex. Ensures: buses that share a track do not meet.
#pragma once

#include "layout/place/ends.hpp"
#include "layout/support/tracks.hpp"

namespace sugi::layout {

constexpr double kTrackPitch = 7;
constexpr double kChannelMargin = 12;  // from a row, or from its arrowheads, to the nearest track
constexpr double kInLine = 0.3;        // a smaller step sideways is not drawn

struct Channel {
  double height = 0;        // that must be free of everything
  double betweenNodes = 0;  // that clusters may reach into
  int tracks = 0;
  Both<Vertical, double> arrows{};  // the longest at its top and bottom
};

struct Channels {
  std::vector<Channel> below;  // for each layer

  // These are empty without buses.
  Anchors anchors;
  std::vector<Bus> buses;  // one that needs no track has kNone
  std::vector<int> busOfSegment;

  // Of the upper or lower end of a bus's segment.
  [[nodiscard]] double xOf(const LayeredGraph& graph, int segment, Vertical side) const {
    const LayerVertex& vertex = graph.vertices[graph.farVertex(segment, side)];
    return vertex.x + (vertex.kind == EntryKind::Node ? anchors[graph.edgeOfSegment[segment]][side].at.x : 0);
  }
};

Channels planChannels(const Problem& problem, const LayeredGraph& graph, const Bundles& bundles,
                      const PlaceOptions& options, Cancellation& cancellation);

}  // namespace sugi::layout
