// The earlier drawing, turned into the upright frame by the direction that it had, which may not be today's.
#pragma once

#include <memory>

#include "layout/problem.hpp"

namespace sugi::layout {

class PreviousLayout {
 public:
  // Takes the problem before it is turned upright.
  explicit PreviousLayout(const Problem& problem);

  // Null if no node has an earlier place.
  static std::shared_ptr<const PreviousLayout> of(const Problem& problem);

  [[nodiscard]] Direction direction() const { return direction_; }
  [[nodiscard]] std::optional<Point> placeOf(int node) const;
  [[nodiscard]] bool knowsRoutes() const { return knowsRoutes_; }
  [[nodiscard]] bool hasRoute(int edge) const { return !problem_.edges[edge].earlier.empty(); }

  // Where the edge's route passed a height, or its nearer end. Requires a route.
  [[nodiscard]] double routeX(int edge, double y) const;

 private:
  const Problem& problem_;
  Direction direction_;
  bool knowsRoutes_ = false;
};

}  // namespace sugi::layout
