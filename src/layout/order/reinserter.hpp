// The moves of the local search. Each lifts some links out, and lays them back where they cross least.
#pragma once

#include "layout/order/length_estimate.hpp"
#include "layout/order/search_windows.hpp"

namespace sugi::layout::order {

// What it costs to make an edge one layer longer: a move may stretch edges only to remove crossings.
constexpr int kSpanCost = 7;

class Reinserter {
 public:
  // With `xs`, which holds a rough x for each entry row by row, moves also pay for the length of links.
  Reinserter(const Graph& graph, Order& order, Radii radii, Cancellation& cancellation,
             std::span<const double> xs = {});

  // Moves a vertex to the best gap of its own or a nearby layer, with the best routes for all its links
  // (star insertion: Clancy, Haythorpe, Newcombe 2019; free layers: Bachmaier, Brunner, Gleissner 2012).
  // A restless move is made even if it gains nothing, which gets the search off plateaus.
  void reinsert(int vertex, bool restless);

  // Finds the best routes for all long links that leave a vertex in a direction, from one cost vector. Those
  // to other clusters or from other ports need one each, and stay as they are once work() is past the limit.
  void rerouteFan(int vertex, Vertical direction, std::int64_t workLimit);

  // The same for one long link, which pays for straying from the straight line. Requires `xs`.
  void straighten(int link);

  // From now on, vertices also pay a little for leaving the written order. Requires `xs`.
  void preferWrittenOrder() { asWritten_ = true; }

  [[nodiscard]] std::int64_t work() const { return work_ + table_.work(); }

 private:
  [[nodiscard]] LayerRange candidateLayers(int vertex) const;
  [[nodiscard]] int layerOfEnd(int link, Vertical direction) const;
  [[nodiscard]] bool shareCosts(int a, int b, Vertical direction) const;
  std::span<int> sized(std::vector<int>& buffer, int layer) const;
  void costsFromEnd(int link, Vertical direction, int* linkCosts);
  void propagateCosts(int layer, Vertical direction);
  void addPenalties(int link, int layer, std::span<int> linkCosts);
  [[nodiscard]] int lingeringPrice(int link, int cluster, int layer) const;
  void addFlatEdgePenalties(int layer, int except, int factor, std::span<int> linkCosts);
  void addOwnConstraintCosts(Entry entry, int layer, std::span<int> costs) const;
  void sumCosts(int vertex, LayerRange layers);
  void startCosts(int vertex, LayerRange layers);
  void addCostsOf(int link, Vertical direction, LayerRange layers);
  int weightBetweenWindows(int layer);
  void addPlaceCosts(int vertex, int layer);
  std::optional<Place> betterPlace(int vertex, LayerRange layers, bool restless);
  void lay(int vertex, std::optional<Place> place);
  void traceRoute(int link, Vertical direction, int passed);
  void rerouteGroup(std::span<const int> links, Vertical direction);

  const Graph& graph_;
  Order& order_;
  Cancellation& cancellation_;
  int scale_;
  bool asWritten_ = false;
  SegmentTable table_;
  SearchWindows windows_;
  std::optional<LengthEstimate> estimate_;
  CostPropagator propagator_;

  std::int64_t work_ = 0;
  std::int64_t counted_ = 0;  // for cancellation

  std::vector<int> linkCosts_;
  std::vector<int> nextLinkCosts_;
  std::vector<std::vector<int>> costs_;  // for each layer
  std::vector<int> origins_;
  int originCount_ = 0;
  std::vector<int> traces_;       // for each propagation, the index of gap 0 in the origins
  std::vector<int> firstTraces_;  // for each link of the vertex being reinserted
  std::vector<int> longLinks_;
  std::vector<LinkPath> routes_;
  std::vector<int> gaps_;
};

}  // namespace sugi::layout::order
