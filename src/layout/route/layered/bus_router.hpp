// A bundle runs straight down its column, and feeds its branches from a level bus. So lines cross at right
// angles, and only a round corner is a turn.
#pragma once

#include "layout/place/channels.hpp"
#include "layout/route/layered/route_builder.hpp"

namespace sugi::layout::route {

class BusRouter {
 public:
  BusRouter(RouteBuilder& builder, const Channels& channels);

  // Finishes a normal edge that is begun.
  void route(int edge);

 private:
  void gatherSteps(int edge);
  void addStep(int segment, double from, double to);

  RouteBuilder& builder_;
  const LayeredGraph& graph_;
  const Channels& channels_;
  bool orthogonal_;
  // For each edge, its first and last segment, and those that step sideways. The others are not looked at
  // again for each branch.
  Buckets stepsOf_;
  std::vector<int> steps_;  // of the edge in hand, with those of its trunk
  std::vector<Point> bends_;
};

}  // namespace sugi::layout::route
