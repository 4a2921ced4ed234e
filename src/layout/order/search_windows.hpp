// The windows in which one move looks for routes. A better route seldom lies further from the present one
// than that has crossings, so in wide layers most gaps need not be looked at.
#pragma once

#include "layout/order/crossings.hpp"
#include "layout/order/segment_table.hpp"

namespace sugi::layout::order {

// For each link, how many entries to either side of its route are searched.
using Radii = std::vector<int>;

constexpr int kWholeLayers = 1 << 24;  // as a radius

Radii evenRadii(const Graph& graph, int radius);
Radii radiiBy(const Graph& graph, const Crossings& crossings);

class SearchWindows {
 public:
  SearchWindows(const Graph& graph, const Order& order, const SegmentTable& table, Radii radii);

  [[nodiscard]] Window operator[](int layer) const { return windows_[layer]; }

  // Where a vertex may go, in its own layer and those next to it.
  void surround(int vertex, LayerRange layers);

  // Along one link, except in some layers.
  void follow(int link, LayerRange kept);

  // Along links together.
  void followAll(std::span<const int> links);

  // Takes in the gaps beside a position, and as many more as a link reaches.
  void widen(int link, int layer, int position);

 private:
  [[nodiscard]] Window around(int layer, int position, int radius) const;
  [[nodiscard]] Window ahead(int vertex, Vertical direction, int radius) const;

  const Graph& graph_;
  const Order& order_;
  const SegmentTable& table_;
  Radii radii_;
  std::vector<Window> windows_;
};

}  // namespace sugi::layout::order
