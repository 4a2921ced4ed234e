// Makes the route of one edge at a time: a lead out of each node, and the bends between the two.
#pragma once

#include "layout/geometry/funnel.hpp"
#include "layout/geometry/routes.hpp"
#include "layout/layered/side_room.hpp"
#include "layout/place/ends.hpp"

namespace sugi::layout::route {

class RouteBuilder {
 public:
  RouteBuilder(const Problem& asked, const LayeredGraph& layered, Routes& routes)
      : problem(asked), graph(layered), routes_(routes) {}

  // Starts an edge. Each end is then led out of its node; the last point of a lead is its escape.
  void begin(int edge);
  Point leadFromAnchor(EdgeEnd which, Anchor anchor);
  // For an end that may have a port. The other end lies on the side `toward`.
  Point lead(EdgeEnd which, Anchor anchor, Horizontal toward);
  // For a normal edge, whose next vertex is at `next`. The end runs along the flow if it would otherwise meet
  // its port at a flat angle. So does the lower end of a curved edge, which bends it into an arc.
  Point leadToward(EdgeEnd which, Anchor anchor, Point next);

  // Adds the portals that keep an edge clear of its node once it has turned round it, and of loops' labels.
  void addOwnPortals(EdgeEnd which, std::vector<Portal>& portals) const;
  // Adds a corner that rounding must stay outside of.
  void avoid(Point corner) { corners_.push_back(corner); }

  // Joins the leads through the bends, and stores that. The portals are sorted.
  void finish(std::span<const Point> bends, std::span<const Portal> portals, double longestLeg = kFar);

  // Of the edge begun.
  [[nodiscard]] const End& end(EdgeEnd which) const { return *ends_[which]; }
  [[nodiscard]] const Node& node(EdgeEnd which) const { return problem.nodes[end(which).node]; }
  [[nodiscard]] int vertex(EdgeEnd which) const { return graph.vertexOf[end(which).node]; }
  [[nodiscard]] Point centreOf(EdgeEnd which) const { return graph.centreOf(vertex(which)); }
  [[nodiscard]] Interval gapBeside(EdgeEnd which) const {
    return graph.gapBeside(graph.vertices[vertex(which)].layer, awayFrom(edge(), which));
  }
  [[nodiscard]] const LayeredEdge& edge() const { return graph.edges[edge_]; }

  const Problem& problem;
  const LayeredGraph& graph;
  bool onBuses = false;

 private:
  [[nodiscard]] double sweepOf(EdgeEnd which) const;
  void addLoopPortal(EdgeEnd which, std::vector<Portal>& portals) const;
  void limitLegs(std::span<const Portal> portals);

  Routes& routes_;
  int edge_ = 0;
  Both<EdgeEnd, const End*> ends_{};
  Both<EdgeEnd, std::vector<Point>> leads_;
  Both<EdgeEnd, Clip> clips_{};
  std::vector<Point> corners_;
  std::vector<Waypoint> line_;
};

// Each of these finishes an edge that is begun, and that does not go down through layers (side_routes.cpp).
void routeLoop(RouteBuilder& builder);
void routeBetweenNeighbours(RouteBuilder& builder);
void routeArch(RouteBuilder& builder);
void routeBypass(RouteBuilder& builder);

}  // namespace sugi::layout::route
