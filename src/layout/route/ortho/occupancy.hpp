// The segments and labels of the visible routes, as they lie now.
#pragma once

#include "layout/labels/candidates.hpp"
#include "layout/route/ortho/ortho_routes.hpp"

namespace sugi::layout::ortho {

constexpr double kCoveringCost = 700;  // for each route under a label, in points of route

class Occupancy {
 public:
  explicit Occupancy(OrthoRoutes& all);

  // To be called when a route has changed.
  void update(int e);

  // Calls test(box, isLabel) for the parts of other routes in an area, until it answers true.
  template <typename Test>
  bool any(const Box& area, int e, Test test, bool apartFromSiblings = false) {
    return index_.any(area, [&](const Box& box, const SegmentIndex::Part& part) {
      return part.edge != e && (part.isLabel || !apartFromSiblings || !all_.areSiblings(e, part.edge)) &&
             test(box, part.isLabel);
    });
  }

  // The best place for an edge's label beside a route, where it covers no solid and no other label.
  // If there is none, it stays where it is, at a high cost. Costs are in points of route.
  Candidate placeForLabel(int e, const OrthoRoute& route);

  bool runsThroughLabel(int e);

  [[nodiscard]] std::int64_t work() const { return index_.work(); }

 private:
  double costOfCover(int e, const Box& label, const OrthoRoute& route, double limit);

  OrthoRoutes& all_;
  SegmentIndex index_;
};

// Puts each label beside its route, the longest first. Answers whether there are any.
bool putLabels(OrthoRoutes& all);

}  // namespace sugi::layout::ortho
