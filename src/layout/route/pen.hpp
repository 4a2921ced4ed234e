// Draws one edge at a time: its two ends, a line between them, and from that the curve in the result.
#pragma once

#include "layout/grid/side_room.hpp"
#include "layout/result.hpp"
#include "layout/route/anchors.hpp"
#include "layout/route/rounding.hpp"

namespace sugi::layout::route {

class Pen {
 public:
  Pen(const Problem& problem, const Grid& grid, Result& result);

  // Starts an edge. Each end is then led out of its node; the last point of a lead is its escape.
  void begin(int edge);
  Point leadFromAnchor(int index, Anchor anchor);

  // For an end that may have a port. The other end lies on the side `toward`.
  Point lead(int index, Anchor anchor, double toward);

  // For an edge through layers, whose next item is at `next`. The end runs along the flow if it would
  // otherwise meet its port at a flat angle. So does the lower end of a curved edge, which bends it into an
  // arc.
  Point leadToward(int index, Anchor anchor, Point next);

  // Adds the gates that keep an edge clear of its node after it has turned round it, and of its loops'
  // labels.
  void addOwnGates(int index, std::vector<Gate>& gates) const;

  // Adds a corner that rounding must stay outside of.
  void avoid(Point corner) { corners_.push_back(corner); }

  // Joins the leads through the bends, rounds that and finishes it.
  void draw(std::span<const Point> bends, std::span<const Gate> gates, double longestLeg = kFar);

  // Takes the whole curve, from the plan's first end to its last: stops it at clusters, makes room for the
  // arrowheads and stores it.
  void finish(std::vector<Point>& curve);

  // Of the edge begun.
  [[nodiscard]] const End& end(int index) const { return *ends_[index]; }
  [[nodiscard]] const Node& node(int index) const { return problem_.nodes[end(index).node]; }
  [[nodiscard]] Point centreOf(int index) const { return result_.nodes[end(index).node].centre; }
  [[nodiscard]] const EdgePlan& plan() const { return grid_.edges[edge_]; }

 private:
  enum class Clip : std::uint8_t { None, AtOutline, AtPort };

  void addLoopGate(int index, std::vector<Gate>& gates) const;
  [[nodiscard]] Point clipped(int index, Point toward) const;

  const Problem& problem_;
  const Grid& grid_;
  Result& result_;
  int edge_ = 0;
  std::array<const End*, 2> ends_{};
  std::array<std::vector<Point>, 2> leads_;
  std::array<Clip, 2> clips_{};
  std::vector<Point> corners_;
  std::vector<Point> line_;
  std::vector<Point> curve_;
};

}  // namespace sugi::layout::route
