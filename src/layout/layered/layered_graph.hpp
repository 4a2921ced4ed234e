// The ordered layers with everything in them that takes room. Placement fills in the coordinates.
#pragma once

#include "layout/geometry/placement.hpp"
#include "layout/order/ordering.hpp"

namespace sugi::layout {

constexpr double kLoopReach = 18;    // from its node, as in dot
constexpr double kTitlePad = 8;      // beside a cluster's title; half of it above and below
constexpr double kSideMargin = 5;    // of the edge nearest to an obstacle
constexpr double kSideStep = 12;     // between edges in one gap
constexpr double kEndMargin = 5;     // above and below an obstacle
constexpr double kLabelInset = 2.5;  // text does not fill the height of its box

constexpr Horizontal sideOfBorder(EntryKind kind) { return kind == EntryKind::LeftBorder ? kLeft : kRight; }

struct LayerVertex {
  EntryKind kind = EntryKind::Node;
  Hub bundle = Hub::None;  // of a dummy that several edges share
  int owner = kNone;       // its node, edge or cluster
  int layer = 0;
  int cluster = kNone;  // the innermost one that it stands in
  double x = 0;
  Both<Horizontal, float> across{};  // how far it reaches from x
  Both<Vertical, float> along{};     // how far it reaches from the layer's middle

  [[nodiscard]] bool isBox() const { return kind == EntryKind::Node || kind == EntryKind::Label; }
  [[nodiscard]] bool isBorder() const {
    return kind == EntryKind::LeftBorder || kind == EntryKind::RightBorder;
  }
  [[nodiscard]] double face(Horizontal side) const { return x + signOf(side) * across[side]; }
};

struct Layer {
  double y = 0;
  double separations = 1;           // rank separations above it
  bool ofLabels = false;            // it was put between two ranks
  Both<Vertical, double> band{};    // how far its nodes and labels reach
  Both<Vertical, double> extent{};  // the same with flat edges, and the clusters that start or end here
};

// One component's vertices in one layer.
struct VertexRow {
  int layer = 0;
  int first = 0;
  int end = 0;
};

enum class EdgeKind : std::uint8_t {
  Normal,        // down through the layers
  Bypass,        // round the drawing
  FlatAdjacent,  // straight to a neighbour in its layer
  Flat,          // in an arch over or under its layer
  SelfLoop,
  Free,  // an overlay that gets no room, and no route from the layers
};

struct LayeredEdge {
  EdgeKind kind = EdgeKind::Normal;
  bool reversed = false;  // the head comes first: it is above the tail, or left of it in one layer
  bool plain = true;      // neither end has a port or a compass point
  Vertical arch = kUp;    // the side of its layer on which a flat edge runs
  int firstSegment = 0;   // its range of LayeredGraph::chains
  int chainLength = 0;
  int trunk = kNone;  // of its bundle, if that has buses
  int labelVertex = kNone;
  float offset = 0;              // of a flat edge from its layer, a loop from its node, a bypass from `right`
  float spread = 0;              // half the distance between a loop's ends
  float encloses = 0;            // half the height of the loops and labels inside a loop
  Both<EdgeEnd, float> rings{};  // how far out an end runs if it must turn round its node

  [[nodiscard]] bool isFlat() const { return kind == EdgeKind::FlatAdjacent || kind == EdgeKind::Flat; }
};

struct LayeredCluster {
  Both<Vertical, Both<Horizontal, int>> borders{
      {{{{kNone, kNone}}, {{kNone, kNone}}}}};  // its corner vertices
  Both<Vertical, double> along{};               // up from its first layer and down from its last
  Box box;
  Box title;
  double header = 0;  // of a swimlane

  [[nodiscard]] bool isDrawn() const { return borders[kUp][kLeft] != kNone; }
};

struct LayeredGraph {
  std::vector<LayerVertex> vertices;               // row by row
  std::vector<std::vector<VertexRow>> components;  // the rows of each
  std::vector<Layer> layers;
  Buckets ofLayer;            // the vertices of all components, from the left
  std::vector<int> vertexOf;  // for each node
  std::vector<LayeredEdge> edges;
  std::vector<LayeredCluster> clusters;
  std::vector<float> loopLabels;  // for each node, the height of the tallest; empty without loops
  std::vector<Both<Vertical, float>> flatReach;  // for each vertex; empty without flat edges
  double right = 0;                              // of all vertices

  // The vertices of each normal edge, from the top. Segment s runs from chains[s] to chains[s + 1]. The chain
  // of a branch has a vertex of its trunk in place of the hub.
  std::vector<int> chains;
  std::vector<int> edgeOfSegment;
  Both<Vertical, Buckets> segments;  // for each vertex, those above and below it, from the left

  [[nodiscard]] int farVertex(int segment, Vertical side) const { return chains[segment + side]; }
  [[nodiscard]] Point centreOf(int vertex) const {
    return {vertices[vertex].x, layers[vertices[vertex].layer].y};
  }

  // With the flat edges that pass it.
  [[nodiscard]] double reachOf(int vertex, Vertical side) const {
    return std::max(vertices[vertex].along[side], flatReach.empty() ? 0 : flatReach[vertex][side]);
  }

  [[nodiscard]] std::span<const int> chainOf(int edge) const {
    return std::span(chains).subspan(edges[edge].firstSegment, edges[edge].chainLength);
  }

  [[nodiscard]] const End& endOf(const Problem& problem, int edge, EdgeEnd which) const {
    return problem.edges[edge].end(edges[edge].reversed ? opposite(which) : which);
  }

  // The label of an edge between neighbours lies after this vertex, outside the clusters of just one end.
  [[nodiscard]] int beforeFlatLabel(int first, int last) const {
    while (--last > first && vertices[last].kind != EntryKind::RightBorder) continue;
    return last;
  }

  [[nodiscard]] int layerOfBorders(int cluster, Vertical side) const {
    return vertices[clusters[cluster].borders[side][kLeft]].layer;
  }

  // The heights that are free between a layer and the next one above or below it.
  [[nodiscard]] Interval gapBeside(int layer, Vertical side) const {
    const Layer* const upper = &layers[side == kUp ? layer - 1 : layer];
    return {upper[0].y + upper[0].extent[kDown], upper[1].y - upper[1].extent[kUp]};
  }
};

// Gives parallel edges a dummy each, bundled edges one together, and edge labels a vertex, in a layer of
// their own where needed. Keeps room round the nodes for loops, flat edges and edges that turn.
// Requires: an ordering, and its bundles.
// Ensures: each normal edge has a vertex in every layer from one end to the other, or else its trunk has.
LayeredGraph buildLayeredGraph(const Problem& problem, const Ordering& ordering, const Bundles& bundles,
                               Cancellation& cancellation);

// For each vertex, the nearest one on either side that is no dummy, or kNone.
std::vector<Both<Horizontal, int>> boxesBeside(const LayeredGraph& graph);

}  // namespace sugi::layout
