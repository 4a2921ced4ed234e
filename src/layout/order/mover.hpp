// The moves of the local search. Each lifts some links out, and lays them back where they cross least.
#pragma once

#include <functional>

#include "layout/order/weave.hpp"

namespace sugi::layout::order {

// What it costs to make an edge one layer longer: a move may stretch edges only to remove crossings.
constexpr int kSpanCost = 7;

class Mover {
 public:
  // Adds to a field what else it costs to pass through each gap of a layer.
  using Toll = std::function<void(int layer, std::span<int> field)>;

  Mover(const Graph& graph, Order& order, int scale = 1);

  // Moves a vertex to the best gap of its own or a nearby layer, with the best routes for all its links
  // (star insertion: Clancy, Haythorpe, Newcombe 2019; free layers: Bachmaier, Brunner, Gleissner 2012).
  // A restless move is made even if it gains nothing, to get off plateaus.
  void reinsert(int vertex, bool restless);

  // Finds the best routes for all long links that leave a vertex in a direction, from one field.
  void rerouteFan(int vertex, int direction);

  // The same for one long link. Returns its gaps from the top, as they were numbered before.
  std::span<const int> reroute(int link, const Toll& toll);

  [[nodiscard]] std::int64_t work() const { return work_ + weave_.work(); }

 private:
  struct Layers {
    int first;
    int last;
  };

  [[nodiscard]] Layers candidateLayers(int vertex) const;
  [[nodiscard]] int layerOfEnd(int link, int direction) const;
  [[nodiscard]] bool shareField(int a, int b, int direction) const;
  std::span<int> sized(std::vector<int>& buffer, int layer) const;
  void fieldFromEnd(int link, int direction, int* field);
  void carryField(int link, int layer, int direction, bool traced);
  void addTolls(int link, int layer, std::span<int> field);
  void addPairTolls(int layer, int except, int factor, std::span<int> field);
  void addOwnPairCosts(int vertex, std::span<int> costs) const;
  void sumFields(int vertex, Layers layers);
  void addPlaceCosts(int vertex, int layer);
  void gatherLongLinks(int vertex, int direction);
  [[nodiscard]] int endOfGroup(int first, int direction) const;
  void findRoutes(std::span<const int> links, int direction, std::optional<Place> from);
  void rerouteGroup(std::span<const int> links, int direction);

  const Graph& graph_;
  Order& order_;
  Weave weave_;
  int scale_;
  FieldCarrier carrier_;
  const Toll* toll_ = nullptr;
  std::int64_t work_ = 0;

  // For each layer.
  std::vector<std::vector<int>> fields_;
  std::vector<std::vector<int>> origins_;
  std::vector<std::vector<int>> costs_;

  std::vector<int> lastStep_;
  std::vector<int> longLinks_;
  std::vector<bool> chosen_;
  std::vector<Route> routes_;
  std::vector<int> gaps_;
};

}  // namespace sugi::layout::order
