#include "layout/route/layered/route_builder.hpp"

#include "layout/geometry/polyline.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kSquareStub = 9;  // beyond the arrowhead, where an edge must leave in a given direction
constexpr double kOwnClearance = 2;
constexpr double kDiagonalReach = 0.7;
constexpr double kSteepestAtPort = 0.25;  // the slope up to which an edge may meet a port as it comes
constexpr double kMostStubShare = 0.45;   // of the gap beside the node
constexpr double kCornerWindow = 8;       // how far a portal's corner may be above or below it

bool isSharp(Routing routing) { return routing == Routing::Polyline || routing == Routing::Line; }

}  // namespace

void RouteBuilder::begin(int edge) {
  edge_ = edge;
  corners_.clear();
  for (const EdgeEnd which : {kFirst, kLast}) ends_[which] = &graph.endOf(problem, edge, which);
}

Point RouteBuilder::leadFromAnchor(EdgeEnd which, Anchor anchor) {
  clips_[which] = anchor.onOutline || !end(which).clip ? Clip::None : Clip::AtOutline;
  leads_[which].clear();
  leads_[which].push_back(centreOf(which) + anchor.at);
  return leads_[which].back();
}

// A curve that leaves a port squarely has a third of the gap in which to turn.
double RouteBuilder::sweepOf(EdgeEnd which) const {
  return edge().kind == EdgeKind::Normal && !onBuses && !isSharp(problem.settings.routing)
             ? gapBeside(which).size() / 3
             : 0;
}

Point RouteBuilder::lead(EdgeEnd which, Anchor anchor, Horizontal toward) {
  if (isPlain(end(which))) return leadFromAnchor(which, anchor);
  const Attachment meeting = attachmentFor(problem, graph, edge_, which, toward);
  const Point middle = centreOf(which);
  const Point port = middle + meeting.at;
  const Box box = boxAround(middle, node(which).size);
  std::vector<Point>& points = leads_[which];
  points.assign(1, port);
  clips_[which] = meeting.outward == Point{} && end(which).clip ? Clip::AtPort : Clip::None;
  if (meeting.outward == Point{} || problem.settings.routing == Routing::Line) return port;

  const double away = signOf(awayFrom(edge(), which));
  const double ring = edge().rings[which];
  const double diagonal = meeting.outward.x != 0 && meeting.outward.y != 0 ? kDiagonalReach : 1;
  const auto runOut = [&](double reach) {
    points.push_back(exitPoint(grown(box, reach * diagonal), port, port + meeting.outward));
  };
  if (ring == 0) {
    const double room = edge().kind == EdgeKind::FlatAdjacent ? problem.settings.nodeSeparation
                                                              : problem.settings.rankSeparation;
    if (meeting.square)
      runOut(std::max(std::min(end(which).arrow + kSquareStub, kMostStubShare * room), sweepOf(which)));
    return points.back();
  }
  runOut(ring);
  const Box clear = grown(box, kOwnClearance);
  for (const Point corner : cornersOf(clear)) avoid(corner);
  const Point out = points.back() - middle;
  const bool behind = out.y * away < 0 && std::abs(out.x) < width(clear) / 2 + kOwnClearance;
  if (behind && edge().kind != EdgeKind::SelfLoop) {
    const double side = meeting.outward.x != 0 ? meeting.outward.x : signOf(toward);
    points.push_back({middle.x + side * (width(box) / 2 + ring - end(which).arrow / 2), points.back().y});
  }
  return points.back();
}

Point RouteBuilder::leadToward(EdgeEnd which, Anchor anchor, Point next) {
  const Routing routing = problem.settings.routing;
  const bool arcs = routing == Routing::Curved && which == kLast;
  if (edge().plain && !arcs) return leadFromAnchor(which, anchor);
  const Point escape = lead(which, anchor, next.x < centreOf(which).x ? kLeft : kRight);
  if (leads_[which].size() > 1 || isSharp(routing)) return escape;
  const bool atPort = end(which).port && end(which).clip && clips_[which] == Clip::None;
  const bool slants = std::abs(next.x - escape.x) > kSteepestAtPort * std::abs(next.y - escape.y);
  if (!arcs && !(atPort && slants)) return escape;

  const Vertical vertical = awayFrom(edge(), which);
  const double room = std::max(0.0, gapBeside(which).size());
  // The other half of the room holds the portals of the layer beyond.
  const double stub =
      std::min(arcs ? kFar : std::max(end(which).arrow + kSquareStub, sweepOf(which)), room / 2);
  const double y = centreOf(which).y + signOf(vertical) * (node(which).size.height / 2 + stub);
  return leads_[which].emplace_back(Point{escape.x, y});
}

void RouteBuilder::addLoopPortal(EdgeEnd which, std::vector<Portal>& portals) const {
  const double labels = graph.loopLabels.empty() ? 0 : graph.loopLabels[end(which).node];
  if (labels == 0 || !isPlain(end(which))) return;
  const Point outwards{signOf(problem.settings.labelSide), signOf(awayFrom(edge(), which))};
  const Point corner = centreOf(which) +
                       Point{outwards.x * (node(which).size.width / 2 + kLoopReach), outwards.y * labels / 2};
  portals.push_back(
      {corner + Point{-outwards.x * kSideMargin, outwards.y * kOwnClearance}, corner, outwards.x});
}

void RouteBuilder::addOwnPortals(EdgeEnd which, std::vector<Portal>& portals) const {
  addLoopPortal(which, portals);
  if (edge().rings[which] == 0 || leads_[which].size() < 2) return;
  const double away = signOf(awayFrom(edge(), which));
  const Point out = leads_[which].back() - centreOf(which);
  const Size size = node(which).size;
  if (out.y * away >= size.height / 2) return;
  const double side = out.x < 0 ? -1 : 1;
  const Point corner = centreOf(which) + Point{side * size.width / 2, away * size.height / 2};
  const double margin = std::min(edge().rings[which] - end(which).arrow, std::abs(out.x) - size.width / 2);
  portals.push_back({corner + Point{side * margin, away * margin / 2}, corner, -side});
}

void RouteBuilder::limitLegs(std::span<const Portal> portals) {
  for (int at = 1; at + 1 < sizeOf(line_); ++at) {
    auto& [apex, leg] = line_[at];
    const Point before = line_[at - 1].at;
    const Point after = line_[at + 1].at;
    const LegLimit limit(before, apex, after);
    while (!portals.empty() && portals.front().at.y < std::min({before.y, apex.y, after.y}) - kCornerWindow)
      portals = portals.subspan(1);
    for (const Portal& portal : portals) {
      if (portal.at.y > std::min(std::max(apex.y, after.y), apex.y + leg) + kCornerWindow) break;
      leg = std::min(leg, limit.toClear(portal.corner));
    }
    for (const Point corner : corners_) leg = std::min(leg, limit.toClear(corner));
  }
}

void RouteBuilder::finish(std::span<const Point> bends, std::span<const Portal> portals, double longestLeg) {
  const Routing routing = problem.settings.routing;
  const bool plainLoop = edge().kind == EdgeKind::SelfLoop && edge().rings[kFirst] == 0;
  const double leg = isSharp(routing) && !plainLoop ? 0 : longestLeg;
  line_.clear();
  for (const Point point : leads_[kFirst]) line_.push_back({point, leg});
  for (const Point point : bends) line_.push_back({point, leg});
  for (int at = sizeOf(leads_[kLast]) - 1; at >= 0; --at) line_.push_back({leads_[kLast][at], leg});
  if (leg > 0) limitLegs(portals);
  if (edge().reversed) {
    std::reverse(line_.begin(), line_.end());
    std::swap(clips_[kFirst], clips_[kLast]);
  }
  // Portals stand for the boxes of a layer, but not for all that a port, a flat edge or a cluster brings. A
  // bundle may cross a cluster: its edges would be harder to follow if each went round on its own.
  const bool clear = plainLoop || (routing != Routing::Line && edge().plain && !edge().isFlat() &&
                                   (graph.clusters.empty() || (onBuses && edge().trunk != kNone)));
  routes_.set(edge_, {clips_, clear, edge().reversed, plainLoop || routing == Routing::Curved}, line_);
}

}  // namespace sugi::layout::route
