#include "layout/place/x.hpp"

#include "layout/place/x_constraint_builder.hpp"
#include "layout/place/x_simplex.hpp"
#include "layout/support/isotonic.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

constexpr int kFewestHeldVertices = 150;  // a smaller drawing had better follow its changes, and stay tidy
constexpr double kMostDrift = 0.05;       // of most nodes, as a share of the width
constexpr double kHoldWeight = 1e6;

// By how much most nodes have moved; nothing if they have moved apart.
std::optional<double> commonShift(const PreviousLayout& previous, const LayeredGraph& graph) {
  std::vector<double> shifts;
  Interval middles{kFar, -kFar};
  for (int node = 0; node < sizeOf(graph.vertexOf); ++node) {
    const double x = graph.vertices[graph.vertexOf[node]].x;
    middles = {std::min(middles.low, x), std::max(middles.high, x)};
    if (const auto place = previous.placeOf(node)) shifts.push_back(x - place->x);
  }
  std::sort(shifts.begin(), shifts.end());
  const std::size_t tenth = shifts.size() / 10;
  if (shifts[shifts.size() - 1 - tenth] - shifts[tenth] > 2 * kMostDrift * middles.size())
    return std::nullopt;
  return shifts[shifts.size() / 2];
}

// Coordinates follow from the order. In a large drawing, though, the order of edges that run side by side
// cannot be read back exactly, and the difference would shift nodes. Clusters and flat edges need more than
// the gaps between neighbours, so a drawing with those is left alone.
void holdPlaces(const Problem& problem, const PreviousLayout& previous, LayeredGraph& graph) {
  const auto isFlat = [](const LayeredEdge& edge) { return edge.isFlat(); };
  if (sizeOf(graph.vertices) < kFewestHeldVertices || !graph.clusters.empty() ||
      std::any_of(graph.edges.begin(), graph.edges.end(), isFlat))
    return;
  const std::optional<double> shift = commonShift(previous, graph);
  if (!shift) return;
  Spreader spreader;
  for (int layer = 0; layer < sizeOf(graph.layers); ++layer) {
    const std::span<const int> vertices = graph.ofLayer[layer];
    for (int at = 0; at < sizeOf(vertices); ++at) {
      const LayerVertex& vertex = graph.vertices[vertices[at]];
      const std::optional<Point> place =
          vertex.kind == EntryKind::Node ? previous.placeOf(vertex.owner) : std::nullopt;
      spreader.add(place ? place->x + *shift : vertex.x, place ? kHoldWeight : 1,
                   at == 0 ? 0 : gapBetween(problem, graph.vertices[vertices[at - 1]], vertex, 1));
    }
    if (!vertices.empty())
      spreader.finish({-kFar, kFar}, [&](int at, double x) { graph.vertices[vertices[at]].x = x; });
  }
}

// The constraints only keep them from overlapping.
void joinSwimlanes(const Problem& problem, LayeredGraph& graph) {
  for (int at = 1; at < sizeOf(graph.vertices); ++at) {
    LayerVertex& left = graph.vertices[at - 1];
    LayerVertex& right = graph.vertices[at];
    if (left.layer == right.layer && areNeighbourLanes(problem, left, right))
      left.x = right.x = (left.x + right.x) / 2;
  }
}

}  // namespace

// Each component is placed alone, and then pushed against those before it.
void assignX(const Problem& problem, const Bundles& bundles, const PreviousLayout* previous,
             const PlaceOptions& options, LayeredGraph& graph, Cancellation& cancellation) {
  std::vector<XConstraints> all = xConstraintsOf(problem, graph, bundles.buses, options.edgeSpacing);
  std::vector<int> lastInLayer(graph.layers.size(), kNone);
  for (int component = 0; component < sizeOf(all); ++component) {
    const std::vector<VertexRow>& rows = graph.components[component];
    const int base = rows.front().first;
    XConstraints& constraints = all[component];
    constraints.frame = options.frame;
    cancellation.count(sizeOf(constraints.gaps));
    const std::vector<double> xs = solveX(constraints, cancellation);
    double shift = -kFar;
    for (const VertexRow& row : rows) {
      if (row.first == row.end) continue;
      const int last = std::exchange(lastInLayer[row.layer], row.end - 1);
      if (last == kNone) continue;
      const double gap =
          gapBetween(problem, graph.vertices[last], graph.vertices[row.first], options.edgeSpacing);
      shift = std::max(shift, graph.vertices[last].x + gap - xs[row.first - base]);
    }
    if (shift == -kFar) shift = -xs.front();
    for (int vertex = 0; vertex < sizeOf(xs); ++vertex) graph.vertices[base + vertex].x = xs[vertex] + shift;
  }
  if (hasLanes(problem, Lanes::Along) && swimlanesTouch(problem)) joinSwimlanes(problem, graph);
  if (previous != nullptr && options.frame == 0) holdPlaces(problem, *previous, graph);
}

}  // namespace sugi::layout
