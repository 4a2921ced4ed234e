// A rough x for each id of a table, kept in step as things move, and the price of length that follows.
#pragma once

#include "layout/order/segment_table.hpp"

namespace sugi::layout::order {

// Weights are multiplied by this, so that prices can be finer than a crossing.
constexpr int kFineScale = 32;

// Where the straight line between a link's ends passes a layer.
inline double straightX(const Graph& graph, int link, int layer, const Order& order,
                        std::span<const double> vertexXs) {
  const auto [upper, lower] = graph.links[link].end;
  const double share = static_cast<double>(layer - order.layerOf[upper]) / order.spanOf(graph.links[link]);
  const double from = vertexXs[upper] + graph.offsetOf(link, kUp);
  return from + share * (vertexXs[lower] + graph.offsetOf(link, kDown) - from);
}

class LengthEstimate {
 public:
  // `xs` has the entries row by row.
  LengthEstimate(const Graph& graph, const Order& order, const SegmentTable& table,
                 std::span<const double> xs);

  // Where the straight line between a link's ends passes a layer.
  [[nodiscard]] int straightGap(int link, int layer) const;

  // Adds to a link's cost vector the price of each gap's distance from the straight line.
  void addStraying(int link, int layer, Window window, int* linkCosts) const;

  // Adds to a vertex's costs the price of its links' lengths if it stood in each gap.
  void addLengths(int vertex, int layer, Window window, int* costs) const;

  // The same for the nodes that it would stand on the wrong side of, by the written order. That only breaks
  // ties.
  void addInversions(int vertex, int layer, Window window, int* costs) const;

  // After the table has laid routes from a vertex.
  void follow(int vertex, bool moved, std::span<const LinkPath> routes);

 private:
  [[nodiscard]] int gapAt(int layer, double x) const;
  [[nodiscard]] double middleOfNeighbours(int vertex) const;
  void squeeze(int id, int layer, double wanted);

  const Graph& graph_;
  const Order& order_;
  const SegmentTable& table_;
  std::vector<double> xs_;  // for each id; nearly rising in each layer
};

}  // namespace sugi::layout::order
