#include "layout/geometry/funnel.hpp"

namespace sugi::layout {
namespace {

constexpr double kLeastDrop = 1e-3;  // stands in for the height between portals that are level

// Added to a post's x or slope, these put it out of the way as a post of the other side. Which side a portal
// is on is hard to foresee, so the loops below compute where they might have branched.
double unlessLeft(const Portal& portal) { return (portal.side + portal.side * portal.side) * -kFar; }
double unlessRight(const Portal& portal) { return (portal.side * portal.side - portal.side) * kFar; }

void sortPortals(std::span<Portal> portals) {
  for (std::size_t next = 1; next < portals.size(); ++next) {
    if (portals[next - 1].at.y <= portals[next].at.y) continue;
    const Portal portal = portals[next];
    std::size_t at = next;
    for (; at > 0 && portals[at - 1].at.y > portal.at.y; --at) portals[at] = portals[at - 1];
    portals[at] = portal;
  }
}

}  // namespace

void keepPortalsInReach(Point from, std::vector<Portal>& portals, Point to) {
  // Only right posts can push the line further left than its ends, and likewise to the right.
  double leftmost = std::min(from.x, to.x);
  double rightmost = std::max(from.x, to.x);
  for (const Portal& portal : portals) {
    leftmost = std::min(leftmost, portal.at.x + unlessRight(portal));
    rightmost = std::max(rightmost, portal.at.x + unlessLeft(portal));
  }
  auto kept = portals.begin();
  for (const Portal& portal : portals) {
    const double beyond = std::max(leftmost - portal.at.x, portal.at.x - rightmost);
    *kept = portal;
    kept += beyond <= 0 ? 1 : 0;
  }
  portals.erase(kept, portals.end());
  sortPortals(portals);
}

// From the last bend, each left post raises the least slope and each right post lowers the greatest.
// When a post contradicts the opposite bound, the post that set that bound is the next bend.
void shortestPath(Point from, std::span<const Portal> portals, Point to, std::vector<Point>& bends) {
  while (!portals.empty() && portals.front().at.y <= from.y) portals = portals.subspan(1);
  while (!portals.empty() && portals.back().at.y >= to.y) portals = portals.first(portals.size() - 1);
  const Portal goal = Portal::point(to);
  double least = -kFar;
  double greatest = kFar;
  std::size_t leftPost = 0;
  std::size_t rightPost = 0;
  for (std::size_t at = 0; at <= portals.size(); ++at) {
    const Portal& portal = at < portals.size() ? portals[at] : goal;
    const double slope = (portal.at.x - from.x) / std::max(portal.at.y - from.y, kLeastDrop);
    const double atLeast = slope + unlessLeft(portal);
    const double atMost = slope + unlessRight(portal);
    if (std::max(atLeast - greatest, least - atMost) > 0) {
      at = atLeast > greatest ? rightPost : leftPost;
      if (!areNear(from, portals[at].at, kLeastDrop)) bends.push_back(portals[at].at);
      from = portals[at].at;
      least = -kFar;
      greatest = kFar;
      continue;
    }
    leftPost += (at - leftPost) * static_cast<std::size_t>(atLeast >= least);
    rightPost += (at - rightPost) * static_cast<std::size_t>(atMost <= greatest);
    least = std::max(least, atLeast);
    greatest = std::min(greatest, atMost);
  }
}

}  // namespace sugi::layout
