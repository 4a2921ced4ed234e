// The grid has a line in each gap between the neighbours nearby, however narrow, so that a route is always on
// one side of another and the crossings that it counts are those that remain after nudging.
#include "layout/route/ortho/steps.hpp"

#include <tuple>

#include "layout/route/ortho/occupancy.hpp"
#include "layout/route/ortho/search_grid.hpp"

namespace sugi::layout::ortho {
namespace {

// Costs, in points of length.
constexpr double kBendCost = 60;
constexpr double kCrossingCost = 110;
constexpr double kSolidCost = 1e6;
constexpr double kLabelCost = 1000;
constexpr double kForeignBorderCost = 3000;
constexpr double kOwnBorderCost = 60;
constexpr double kCrampedBendCost = 25;  // for a bend that leaves the arrowhead no room
constexpr double kTailFlankCost = 40;    // for leaving through a side that does not face the head's rank
constexpr double kHeadFlankCost = 70;
constexpr double kFullSideCost = 120;     // for each end too many on a side
constexpr double kSharedVertexCost = 15;  // for not being alone on a side that is not flat
constexpr double kLeastGain = 4;

// Added to the cost of each point of length.
constexpr double kHuggingCost = 0.6;    // within kTooNear of a node or border
constexpr double kCrowdingCost = 0.25;  // within kTooNear of a parallel segment
constexpr double kHidingCost = 20;      // right on one
constexpr double kTitleCost = 2;
constexpr double kOffCentreCost = 0.05;
constexpr double kOffVertexCost = 1;  // off the middle of a side that is not flat
constexpr double kTooNear = 5;

constexpr int kMostTries = 4;  // to find a path that has room for its label
constexpr double kColumnWidth = 24;
constexpr double kRejectedColumnCost = 6;

constexpr double kDetourRoom = 70;  // round the present route, in which a better one is sought
constexpr double kFewestLines = 24;
constexpr double kMostLines = 40;
constexpr std::size_t kLinesForFaulty = 180;
constexpr double kNarrowestGap = 1e-3;
constexpr std::size_t kMostNeighbours = 6000;  // a route with more than these about it stays as it is
constexpr int kWorkOfNeighbour = 60;
constexpr double kWorkOfVertex = 80;  // over all sweeps and rounds

enum class Neighbour { Solid, Label, Title, ForeignBorder, OwnBorder, Segment };

class Rerouter {
 public:
  Rerouter(OrthoRoutes& all, std::int64_t budget) : all_(all), occupancy_(all) {
    const double affordable = std::sqrt(static_cast<double>(budget) / all.count() / kWorkOfVertex);
    usualLines_ = static_cast<std::size_t>(std::clamp(affordable, kFewestLines, kMostLines));
  }

  [[nodiscard]] std::int64_t work() const { return work_ + grid_.work() + occupancy_.work(); }

  bool improve(int e) {
    const OrthoRoute& route = all_.routes[e];
    if (route.nested) return false;
    const double labelCost = route.labelled ? moveLabel(e) : 0;
    // A straight route cannot be bettered, nor one bend without a crossing, nor a loop on one side.
    const auto isMet = [&](int i) {
      return occupancy_.any(route.boxOf(i), e, [](const Box&, bool) { return true; });
    };
    const bool sharesCorner = (route.tail.atCorners || route.head.atCorners) && isMet(0);
    const bool isIdeal = (route.segmentCount() == 1 && !sharesCorner) ||
                         (route.segmentCount() == 2 && labelCost < kCoveringCost && !isMet(0) && !isMet(1)) ||
                         (all_.isLoop(e) && route.tail.side == route.head.side);
    if (isIdeal && !route.faulty && !occupancy_.runsThroughLabel(e)) return false;
    return reroute(e, labelCost);
  }

 private:
  double moveLabel(int e) {
    const Candidate place = occupancy_.placeForLabel(e, all_.routes[e]);
    all_.labels[e] = place.centre;
    occupancy_.update(e);
    return place.cost;
  }

  [[nodiscard]] bool isForward(int e) const {
    const Edge& edge = all_.problem.edges[e];
    return edge.constraint && isFree(edge.tail) && isFree(edge.head) &&
           facingSide(all_.routes[e].tail.body, all_.routes[e].head.body, all_.placement.flow);
  }

  bool reroute(int e, double labelCost) {
    OrthoRoute& route = all_.routes[e];
    Box area = united(route.tail.body, route.head.body);
    for (const Point corner : route.corners) area = united(area, corner);
    for (int i = 0; i < route.segmentCount(); ++i) {
      occupancy_.any(route.boxOf(i), e, [&](const Box& box, bool isLabel) {
        if (isLabel) area = united(area, box);
        return false;
      });
    }
    area = grown(area, route.faulty ? 3 * kDetourRoom : kDetourRoom);
    if (!route.faulty && isForward(e)) {  // it never goes round to come from behind
      const Axis flow = all_.placement.flow;
      Interval along =
          fromTo(coordinate(centre(route.tail.body), flow), coordinate(centre(route.head.body), flow))
              .widened(kRouteGap / 2);
      for (const Point corner : route.corners)
        along = {std::min(along.low, coordinate(corner, flow)),
                 std::max(along.high, coordinate(corner, flow))};
      area = boxAt(flow, along, extent(area, other(flow)));
    }
    if (!gather(e, area)) return false;
    for (const Axis axis : kAxes) chooseLines(axis, route, extent(area, axis));
    grid_.reset(lines_, kBendCost);
    for (const auto& [box, neighbour] : neighbours_) charge(box, neighbour);
    const double now = openEnds(e, route.tail, route.head, route.corners.front(), tailEnds_) +
                       openEnds(e, route.head, route.tail, route.corners.back(), headEnds_) +
                       grid_.costOf(route.corners);
    return adoptBest(e, route.faulty ? kSolidCost : now + labelCost - kLeastGain, labelCost);
  }

  // The cheapest path may leave no room for the label. Then its columns are charged, and the search repeated.
  bool adoptBest(int e, double limit, double labelCost) {
    bool changed = false;
    const bool isSettled = !all_.routes[e].faulty && labelCost < kCoveringCost;
    for (int tries = 0; tries < kMostTries; ++tries) {
      std::optional<GridPath> path =
          grid_.cheapestPath(tailEnds_, headEnds_, isSettled ? limit - labelCost : limit);
      if (!path) break;
      OrthoRoute route = all_.routes[e];
      route.corners = std::move(path->corners);
      route.tail.side = path->tailSide;
      route.head.side = path->headSide;
      route.faulty = false;
      const Candidate place =
          route.labelled ? occupancy_.placeForLabel(e, route) : Candidate{all_.labels[e], 0};
      if (path->cost + place.cost < limit) {
        limit = path->cost + place.cost;
        all_.routes[e] = route;
        all_.labels[e] = place.centre;
        changed = true;
      }
      if (place.cost < kCoveringCost) break;
      for (int i = 0; i < route.segmentCount(); ++i) {
        const Interval column = Interval{route.levelOf(i), route.levelOf(i)}.widened(kColumnWidth / 2);
        grid_.chargeLength(route.runOf(i), route.spanOf(i), column, kRejectedColumnCost);
      }
    }
    if (changed) occupancy_.update(e);
    return changed;
  }

  bool gather(int e, const Box& area) {
    const OrthoRoute& route = all_.routes[e];
    neighbours_.clear();
    const auto note = [&](const Box& box, Neighbour neighbour) {
      neighbours_.emplace_back(box, neighbour);
      work_ += kWorkOfNeighbour;
      return neighbours_.size() > kMostNeighbours;
    };
    if (all_.obstacles.solids.any(area, [&](const Box& box, int) { return note(box, Neighbour::Solid); }))
      return false;
    all_.obstacles.borders.any(area, [&](const Box& box, int cluster) {
      const bool foreign = all_.placement.isForeign(all_.problem.edges[e], cluster);
      return note(box, foreign ? Neighbour::ForeignBorder : Neighbour::OwnBorder);
    });
    all_.obstacles.titles.any(area, [&](const Box& box, int) { return note(box, Neighbour::Title); });
    note(route.tail.body, Neighbour::Solid);
    note(route.head.body, Neighbour::Solid);
    // Routes that are pinned to one point share their last stretch.
    const auto shares = [](const OrthoEnd& terminal, Point end, const Box& segment) {
      return terminal.isPinned() && !terminal.atCorners && contains(segment, end);
    };
    const bool tooMany = occupancy_.any(
        area, e,
        [&](const Box& box, bool isLabel) {
          if (shares(route.tail, route.corners.front(), box) || shares(route.head, route.corners.back(), box))
            return false;
          return note(box, isLabel ? Neighbour::Label : Neighbour::Segment);
        },
        true);
    return !tooMany || route.faulty;
  }

  // The middles of the widest gaps between neighbours, and the lines of the route and its terminals.
  void chooseLines(Axis axis, const OrthoRoute& route, Interval area) {
    std::vector<double>& lines = lines_[axis];
    lines = {area.low, area.high};
    for (const auto& [box, neighbour] : neighbours_) {
      const Interval taken = extent(box, axis);
      if (area.holds(taken.low)) lines.push_back(taken.low);
      if (area.holds(taken.high) && taken.size() > 0) lines.push_back(taken.high);
    }
    const Interval straight = extent(route.tail.window, axis).within(extent(route.head.window, axis));
    if (straight.size() > 0) lines.insert(lines.end(), {straight.low, straight.high});
    std::sort(lines.begin(), lines.end());
    gaps_.clear();
    for (std::size_t i = 1; i < lines.size(); ++i) {
      if (lines[i] - lines[i - 1] > kNarrowestGap) gaps_.push_back({lines[i - 1], lines[i]});
    }
    const std::size_t most = route.faulty ? kLinesForFaulty : usualLines_;
    if (gaps_.size() > most) {
      std::nth_element(
          gaps_.begin(), gaps_.begin() + static_cast<std::ptrdiff_t>(most), gaps_.end(),
          [](Interval a, Interval b) { return a.size() != b.size() ? a.size() > b.size() : a.low < b.low; });
      gaps_.resize(most);
    }
    lines = {area.low, area.high};
    for (const Interval gap : gaps_) lines.push_back(gap.middle());
    for (const Point corner : route.corners) lines.push_back(coordinate(corner, axis));
    for (const OrthoEnd* terminal : {&route.tail, &route.head}) {
      const Interval body = extent(terminal->body, axis);
      for (const double line : {body.low, body.high, extent(terminal->window, axis).middle()})
        lines.push_back(area.nearest(line));
    }
    std::sort(lines.begin(), lines.end());
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  }

  void charge(const Box& box, Neighbour neighbour) {
    if (neighbour == Neighbour::Title) {
      for (const Axis run : kAxes)
        grid_.chargeLength(run, extent(box, run), extent(box, other(run)), kTitleCost);
      return;
    }
    if (neighbour == Neighbour::Solid || neighbour == Neighbour::Label) {
      for (const Axis run : kAxes) {
        const Interval across = extent(box, other(run));
        grid_.chargeSteps(run, extent(box, run), across,
                          neighbour == Neighbour::Solid ? kSolidCost : kLabelCost);
        grid_.chargeLength(run, extent(box, run), across.widened(kTooNear), kHuggingCost);
      }
      return;
    }
    const Axis run = width(box) > height(box) ? kX : kY;
    const Interval along = extent(box, run);
    const Interval level = extent(box, other(run));
    const double toPass = neighbour == Neighbour::Segment     ? kCrossingCost
                          : neighbour == Neighbour::OwnBorder ? kOwnBorderCost
                                                              : kForeignBorderCost;
    grid_.chargePassing(other(run), level.low, along, toPass);
    grid_.chargeLength(run, along, level.widened(kTooNear),
                       neighbour == Neighbour::Segment ? kCrowdingCost : kHuggingCost);
    grid_.chargeLength(run, along.widened(1), level.widened(kNarrowestGap / 4), kHidingCost);
  }

  [[nodiscard]] double costOfSide(const OrthoEnd& terminal, const OrthoEnd& far, Side side,
                                  double flankCost) const {
    const Axis axis = axisOf(side);
    const double border = borderOf(terminal.body, side);
    const Interval range = terminal.rangeOn(side);
    const Box doorway = boxAt(axis, {border, border}, range);
    int ends = 0;
    for (const auto& [box, neighbour] : neighbours_)
      ends += neighbour == Neighbour::Segment && meet(box, doorway) ? 1 : 0;
    const double tooMany = std::max(0.0, ends - std::floor(range.size() / kRouteGap));
    const double sharing = ends > 0 && !terminal.flatSided ? kSharedVertexCost : 0;
    const std::optional<Side> facing = facingSide(terminal.body, far.body, all_.placement.flow);
    // Length counts from the middle of a node, or every route would start at a corner.
    const double inside =
        terminal.cluster == kNone ? std::abs(border - extent(terminal.target, axis).middle()) : 0;
    return inside + sharing + tooMany * kFullSideCost + (facing && *facing != side ? flankCost : 0);
  }

  // Lists where an end may attach, and answers what its present place costs.
  double openEnds(int e, const OrthoEnd& terminal, const OrthoEnd& far, Point present,
                  std::vector<GridEnd>& ends) {
    grid_.chargeBends(grown(terminal.body, terminal.stub - 2), kCrampedBendCost);
    const double flankCost = &terminal == &all_.routes[e].tail ? kTailFlankCost : kHeadFlankCost;
    const double offCost =
        (terminal.cluster == kNone ? 1 : 0) + (terminal.flatSided ? kOffCentreCost : kOffVertexCost);
    double presentCost = 0;
    ends.clear();
    for (const Side side : kSides) {
      const double border = borderOf(terminal.body, side);
      if (!terminal.open[side] || grid_.linesIn(axisOf(side), {border, border}).empty()) continue;
      const Axis axis = axisOf(side);
      const Interval range = terminal.rangeOn(side);
      const double sideCost = costOfSide(terminal, far, side, flankCost);
      const auto costAt = [&](double level) { return sideCost + std::abs(level - range.middle()) * offCost; };
      for (const double level : grid_.linesIn(other(axis), range))
        ends.push_back({pointAt(axis, borderOf(terminal.body, side), level), side, costAt(level)});
      if (side == terminal.side) presentCost = costAt(coordinate(present, other(axis)));
    }
    return presentCost;
  }

  OrthoRoutes& all_;
  Occupancy occupancy_;
  SearchGrid grid_;
  std::size_t usualLines_;
  std::int64_t work_ = 0;
  std::vector<std::pair<Box, Neighbour>> neighbours_;
  std::vector<Interval> gaps_;
  std::array<std::vector<double>, 2> lines_;
  std::vector<GridEnd> tailEnds_;
  std::vector<GridEnd> headEnds_;
};

}  // namespace

bool rerouteRoutes(OrthoRoutes& all, std::int64_t& budget) {
  std::vector<std::tuple<bool, double, int>> queue;
  for (int e = 0; e < all.count(); ++e) {
    OrthoRoute& route = all.routes[e];
    dropNeedlessCorners(route);
    if (all.isVisible(e))
      queue.emplace_back(!route.faulty, distance(route.corners.front(), route.corners.back()), e);
  }
  if (queue.empty()) return false;
  std::sort(queue.begin(), queue.end());
  Rerouter rerouter(all, budget);
  bool changed = false;
  for (const auto& [sound, span, e] : queue) {
    const std::int64_t before = rerouter.work();
    if (before >= budget) break;
    changed |= rerouter.improve(e);
    all.cancellation.count(rerouter.work() - before);
  }
  budget -= rerouter.work();
  return changed;
}

}  // namespace sugi::layout::ortho
