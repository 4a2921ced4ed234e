// The moves of the local search. Each lifts some links out, and lays them back where they cross least.
#pragma once

#include "layout/order/corridor.hpp"
#include "layout/order/sketch.hpp"

namespace sugi::layout::order {

// What it costs to make an edge one layer longer: a move may stretch edges only to remove crossings.
constexpr int kSpanCost = 7;

class Mover {
 public:
  // With `xs`, which holds a rough x for each entry row by row, moves also pay for the length of links.
  Mover(const Graph& graph, Order& order, Reaches reaches, std::span<const double> xs = {});

  // Moves a vertex to the best gap of its own or a nearby layer, with the best routes for all its links
  // (star insertion: Clancy, Haythorpe, Newcombe 2019; free layers: Bachmaier, Brunner, Gleissner 2012).
  // A restless move is made even if it gains nothing, which gets the search off plateaus.
  void reinsert(int vertex, bool restless);

  // Finds the best routes for all long links that leave a vertex in a direction, from one field.
  void rerouteFan(int vertex, int direction);

  // The same for one long link, which pays for straying from the straight line. Requires `xs`.
  void straighten(int link);

  [[nodiscard]] std::int64_t work() const { return work_ + weave_.work(); }

 private:
  [[nodiscard]] Layers candidateLayers(int vertex) const;
  [[nodiscard]] int layerOfEnd(int link, int direction) const;
  [[nodiscard]] bool shareField(int a, int b, int direction) const;
  std::span<int> sized(std::vector<int>& buffer, int layer) const;
  void fieldFromEnd(int link, int direction, int* field);
  void carryField(int layer, int direction);
  void addTolls(int link, int layer, std::span<int> field);
  void addPairTolls(int layer, int except, int factor, std::span<int> field);
  void addOwnPairCosts(Entry entry, int layer, std::span<int> costs) const;
  void sumFields(int vertex, Layers layers);
  void startCosts(int vertex, Layers layers);
  void addFieldOf(int link, int direction, Layers layers);
  int weightBetweenWindows(int layer);
  void addPlaceCosts(int vertex, int layer);
  void gatherLongLinks(int vertex, int direction);
  [[nodiscard]] int endOfGroup(int first, int direction) const;
  std::optional<Place> betterPlace(int vertex, Layers layers, bool restless);
  void lay(int vertex, std::optional<Place> place);
  void traceRoute(int link, int direction, int passed);
  void rerouteGroup(std::span<const int> links, int direction);

  const Graph& graph_;
  Order& order_;
  int scale_;
  Weave weave_;
  Corridor corridor_;
  std::optional<Sketch> sketch_;
  FieldCarrier carrier_;

  std::int64_t work_ = 0;

  std::vector<int> field_;
  std::vector<int> nextField_;
  std::vector<std::vector<int>> costs_;  // for each layer
  std::vector<int> origins_;
  int originCount_ = 0;
  std::vector<int> traces_;       // for each time that a field was carried, the index of gap 0 in the origins
  std::vector<int> firstTraces_;  // for each link of the vertex being reinserted
  std::vector<int> longLinks_;
  std::vector<Route> routes_;
  std::vector<int> gaps_;
};

}  // namespace sugi::layout::order
