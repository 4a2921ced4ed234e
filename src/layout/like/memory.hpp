// The earlier drawing, turned into the upright frame by the flow that it had, which may not be today's.
#pragma once

#include "layout/problem.hpp"

namespace sugi::layout::like {

class Memory {
 public:
  // Takes the problem before it is turned upright.
  explicit Memory(const Problem& problem);

  [[nodiscard]] static bool isAskedFor(const Problem& problem);

  [[nodiscard]] std::optional<Point> placeOf(int node) const;
  [[nodiscard]] bool knowsRoutes() const { return knowsRoutes_; }
  [[nodiscard]] bool hasRoute(int edge) const;

  // Where the edge's route passed a height, or its nearer end. Requires a route.
  [[nodiscard]] double routeX(int edge, double y) const;

 private:
  const Problem& problem_;
  Direction direction_;
  bool knowsRoutes_ = false;
};

}  // namespace sugi::layout::like
