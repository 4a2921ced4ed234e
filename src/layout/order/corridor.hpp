// The windows in which one move looks for routes. A better route seldom lies further from the present one
// than that has crossings, so in wide layers most gaps need not be looked at.
#pragma once

#include "layout/order/crossings.hpp"
#include "layout/order/weave.hpp"

namespace sugi::layout::order {

// For each link, how many entries to either side of its route are searched.
using Reaches = std::vector<int>;

constexpr int kWholeLayers = 1 << 24;  // as a reach

Reaches evenReaches(const Graph& graph, int reach);
Reaches reachesBy(const Graph& graph, const Crossings& crossings);

struct Layers {
  int first = 0;
  int last = 0;

  [[nodiscard]] bool holds(int layer) const { return first <= layer && layer <= last; }
};

class Corridor {
 public:
  Corridor(const Graph& graph, const Order& order, const Weave& weave, Reaches reaches);

  [[nodiscard]] Window operator[](int layer) const { return windows_[layer]; }

  // Where a vertex may go, in its own layer and those next to it.
  void surround(int vertex, Layers layers);

  // Along one link, except in some layers.
  void follow(int link, Layers kept);

  // Along links together.
  void followAll(std::span<const int> links);

  // Takes in the gaps beside a position, and as many more as a link reaches.
  void widen(int link, int layer, int position);

 private:
  [[nodiscard]] Window around(int layer, int position, int reach) const;
  [[nodiscard]] Window ahead(int vertex, int direction, int reach) const;

  const Graph& graph_;
  const Order& order_;
  const Weave& weave_;
  Reaches reaches_;
  std::vector<Window> windows_;
};

}  // namespace sugi::layout::order
