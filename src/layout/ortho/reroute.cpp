#include "layout/ortho/reroute.hpp"

#include <algorithm>
#include <tuple>

#include "layout/ortho/grid.hpp"
#include "layout/ortho/traffic.hpp"

namespace sugi::layout::ortho {
namespace {

// Costs, in points of length.
constexpr double kBendCost = 60;
constexpr double kCrossingCost = 160;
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
constexpr double kCrowdingCost = 0.15;  // within kTooNear of a parallel segment
constexpr double kHidingCost = 20;      // right on one
constexpr double kOffCentreCost = 0.05;
constexpr double kOffVertexCost = 1;  // off the middle of a side that is not flat
constexpr double kTooNear = 5;

constexpr int kMostTries = 4;  // to find a path that has room for its label
constexpr double kLaneWidth = 24;
constexpr double kRejectedLaneCost = 6;

constexpr double kDetourRoom = 70;  // round the present wire, in which a better one is sought
constexpr double kFewestLines = 24;
constexpr double kMostLines = 40;
constexpr std::size_t kLinesForFaulty = 180;
constexpr double kNarrowestGap = 1e-3;
constexpr std::size_t kMostThings = 6000;  // a wire with more than these about it stays as it is
constexpr int kWorkOfThing = 60;
constexpr double kWorkOfVertex = 80;  // over all sweeps and rounds

enum class Thing { Solid, Label, ForeignBorder, OwnBorder, Segment };

class Rerouter {
 public:
  Rerouter(Wiring& wiring, Obstacles& obstacles, std::int64_t budget)
      : wiring_(wiring), obstacles_(obstacles), traffic_(wiring) {
    const double affordable = std::sqrt(static_cast<double>(budget) / wiring.count() / kWorkOfVertex);
    usualLines_ = static_cast<std::size_t>(std::clamp(affordable, kFewestLines, kMostLines));
  }

  [[nodiscard]] std::int64_t work() const { return work_ + grid_.work() + traffic_.work(); }

  bool improve(int e) {
    const Wire& wire = wiring_.wires[e];
    const double labelCost = wire.labelled ? moveLabel(e) : 0;
    // A straight wire cannot be bettered, nor one bend without a crossing; a loop on one side has its room
    // there.
    const auto isMet = [&](int i) {
      return traffic_.any(wire.boxOf(i), e, [](const Box&, bool) { return true; });
    };
    const bool isIdeal = wire.segmentCount() == 1 ||
                         (wire.segmentCount() == 2 && labelCost < kCoveringCost && !isMet(0) && !isMet(1)) ||
                         (wiring_.isLoop(e) && wire.tail.side == wire.head.side);
    if (isIdeal && !wire.faulty && !traffic_.runsThroughLabel(e)) return false;
    return reroute(e, labelCost);
  }

 private:
  double moveLabel(int e) {
    const Traffic::LabelSpot spot = traffic_.spotForLabel(e, wiring_.wires[e], obstacles_);
    wiring_.result.edges[e].label = spot.centre;
    traffic_.update(e);
    return spot.cost;
  }

  bool reroute(int e, double labelCost) {
    Wire& wire = wiring_.wires[e];
    Box area = united(wire.tail.body, wire.head.body);
    for (const Point corner : wire.corners) area = united(area, corner);
    for (int i = 0; i < wire.segmentCount(); ++i) {
      traffic_.any(wire.boxOf(i), e, [&](const Box& box, bool isLabel) {
        if (isLabel) area = united(area, box);
        return false;
      });
    }
    area = grown(area, wire.faulty ? 3 * kDetourRoom : kDetourRoom);
    if (!gather(e, area)) return false;
    for (const Axis axis : kAxes) chooseLines(axis, wire, extent(area, axis));
    grid_.reset(lines_, kBendCost);
    for (const auto& [box, thing] : things_) charge(box, thing);
    const double now = openGates(e, wire.tail, wire.head, wire.corners.front(), tailGates_) +
                       openGates(e, wire.head, wire.tail, wire.corners.back(), headGates_) +
                       grid_.costOf(wire.corners);
    return adoptBest(e, wire.faulty ? kSolidCost : now + labelCost - kLeastGain, labelCost);
  }

  // The cheapest path may leave no room for the label. Then its lanes are charged, and the search repeated.
  bool adoptBest(int e, double limit, double labelCost) {
    bool changed = false;
    const bool isSettled = !wiring_.wires[e].faulty && labelCost < kCoveringCost;
    for (int tries = 0; tries < kMostTries; ++tries) {
      std::optional<GridPath> path =
          grid_.cheapestPath(tailGates_, headGates_, isSettled ? limit - labelCost : limit);
      if (!path) break;
      Wire route = wiring_.wires[e];
      route.corners = std::move(path->corners);
      route.tail.side = path->tailSide;
      route.head.side = path->headSide;
      route.faulty = false;
      const Traffic::LabelSpot spot = route.labelled ? traffic_.spotForLabel(e, route, obstacles_)
                                                     : Traffic::LabelSpot{wiring_.result.edges[e].label, 0};
      if (path->cost + spot.cost < limit) {
        limit = path->cost + spot.cost;
        wiring_.wires[e] = route;
        wiring_.result.edges[e].label = spot.centre;
        changed = true;
      }
      if (spot.cost < kCoveringCost) break;
      for (int i = 0; i < route.segmentCount(); ++i) {
        const Interval lane = Interval{route.levelOf(i), route.levelOf(i)}.widened(kLaneWidth / 2);
        grid_.chargeLength(route.runOf(i), route.spanOf(i), lane, kRejectedLaneCost);
      }
    }
    if (changed) traffic_.update(e);
    return changed;
  }

  bool gather(int e, const Box& area) {
    const Wire& wire = wiring_.wires[e];
    things_.clear();
    const auto note = [&](const Box& box, Thing thing) {
      things_.emplace_back(box, thing);
      work_ += kWorkOfThing;
      return things_.size() > kMostThings;
    };
    if (obstacles_.solids.any(area, [&](const Box& box, int) { return note(box, Thing::Solid); }))
      return false;
    obstacles_.borders.any(area, [&](const Box& box, int cluster) {
      return note(box, wiring_.isForeign(e, cluster) ? Thing::ForeignBorder : Thing::OwnBorder);
    });
    note(wire.tail.body, Thing::Solid);
    note(wire.head.body, Thing::Solid);
    // Wires that are pinned to one point share their last stretch.
    const auto shares = [](const Terminal& terminal, Point end, const Box& segment) {
      return terminal.isPinned() && contains(segment, end);
    };
    const bool tooMany = traffic_.any(area, e, [&](const Box& box, bool isLabel) {
      if (shares(wire.tail, wire.corners.front(), box) || shares(wire.head, wire.corners.back(), box))
        return false;
      return note(box, isLabel ? Thing::Label : Thing::Segment);
    });
    return !tooMany || wire.faulty;
  }

  // The middles of the widest gaps between things, and the lines of the wire and its terminals.
  void chooseLines(Axis axis, const Wire& wire, Interval area) {
    std::vector<double>& lines = lines_[axis];
    lines = {area.low, area.high};
    for (const auto& [box, thing] : things_) {
      const Interval taken = extent(box, axis);
      if (area.holds(taken.low)) lines.push_back(taken.low);
      if (area.holds(taken.high) && taken.size() > 0) lines.push_back(taken.high);
    }
    const Interval straight = extent(wire.tail.window, axis).within(extent(wire.head.window, axis));
    if (straight.size() > 0) lines.insert(lines.end(), {straight.low, straight.high});
    std::stable_sort(lines.begin(), lines.end());
    gaps_.clear();
    for (std::size_t i = 1; i < lines.size(); ++i) {
      if (lines[i] - lines[i - 1] > kNarrowestGap) gaps_.push_back({lines[i - 1], lines[i]});
    }
    const std::size_t most = wire.faulty ? kLinesForFaulty : usualLines_;
    if (gaps_.size() > most) {
      std::nth_element(
          gaps_.begin(), gaps_.begin() + static_cast<std::ptrdiff_t>(most), gaps_.end(),
          [](Interval a, Interval b) { return a.size() != b.size() ? a.size() > b.size() : a.low < b.low; });
      gaps_.resize(most);
    }
    lines = {area.low, area.high};
    for (const Interval gap : gaps_) lines.push_back(gap.middle());
    for (const Point corner : wire.corners) lines.push_back(coordinate(corner, axis));
    for (const Terminal* terminal : {&wire.tail, &wire.head}) {
      const Interval body = extent(terminal->body, axis);
      lines.insert(lines.end(), {body.low, body.high, area.nearest(extent(terminal->window, axis).middle())});
    }
    std::stable_sort(lines.begin(), lines.end());
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  }

  void charge(const Box& box, Thing thing) {
    if (thing == Thing::Solid || thing == Thing::Label) {
      for (const Axis run : kAxes) {
        const Interval across = extent(box, other(run));
        grid_.chargeSteps(run, extent(box, run), across, thing == Thing::Solid ? kSolidCost : kLabelCost);
        grid_.chargeLength(run, extent(box, run), across.widened(kTooNear), kHuggingCost);
      }
      return;
    }
    const Axis run = width(box) > height(box) ? kX : kY;
    const Interval along = extent(box, run);
    const Interval level = extent(box, other(run));
    const double toPass = thing == Thing::Segment     ? kCrossingCost
                          : thing == Thing::OwnBorder ? kOwnBorderCost
                                                      : kForeignBorderCost;
    grid_.chargePassing(other(run), level.low, along, toPass);
    grid_.chargeLength(run, along, level.widened(kTooNear),
                       thing == Thing::Segment ? kCrowdingCost : kHuggingCost);
    grid_.chargeLength(run, along.widened(1), level.widened(kNarrowestGap / 4), kHidingCost);
  }

  [[nodiscard]] double costOfSide(const Terminal& terminal, const Terminal& far, Side side,
                                  double flankCost) const {
    const Axis axis = axisOf(side);
    const double border = borderOf(terminal.body, side);
    const Interval range = terminal.rangeOn(side);
    const Box doorway = boxAt(axis, {border, border}, range);
    int ends = 0;
    for (const auto& [box, thing] : things_) ends += thing == Thing::Segment && meet(box, doorway) ? 1 : 0;
    const double tooMany = std::max(0.0, ends - std::floor(range.size() / kWireGap));
    const double sharing = ends > 0 && !terminal.flatSided ? kSharedVertexCost : 0;
    const std::optional<Side> facing = facingSide(terminal.body, far.body, wiring_.direction);
    // Length counts from the middle of a node, or every wire would start at a corner.
    const double inside =
        terminal.cluster == kNone ? std::abs(border - extent(terminal.target, axis).middle()) : 0;
    return inside + sharing + tooMany * kFullSideCost + (facing && *facing != side ? flankCost : 0);
  }

  // Lists where an end may attach, and answers what its present place costs.
  double openGates(int e, const Terminal& terminal, const Terminal& far, Point present,
                   std::vector<Gate>& gates) {
    grid_.chargeBends(grown(terminal.body, terminal.stub - 2), kCrampedBendCost);
    const double flankCost = &terminal == &wiring_.wires[e].tail ? kTailFlankCost : kHeadFlankCost;
    const double offCost =
        (terminal.cluster == kNone ? 1 : 0) + (terminal.flatSided ? kOffCentreCost : kOffVertexCost);
    double presentCost = 0;
    gates.clear();
    for (const Side side : kSides) {
      if (!terminal.open[side]) continue;
      const Axis axis = axisOf(side);
      const Interval range = terminal.rangeOn(side);
      const double sideCost = costOfSide(terminal, far, side, flankCost);
      const auto costAt = [&](double level) { return sideCost + std::abs(level - range.middle()) * offCost; };
      for (const double level : grid_.linesIn(other(axis), range)) {
        gates.push_back({pointAt(axis, borderOf(terminal.body, side), level), side, costAt(level)});
      }
      if (side == terminal.side) presentCost = costAt(coordinate(present, other(axis)));
    }
    return presentCost;
  }

  Wiring& wiring_;
  Obstacles& obstacles_;
  Traffic traffic_;
  Grid grid_;
  std::size_t usualLines_;
  std::int64_t work_ = 0;
  std::vector<std::pair<Box, Thing>> things_;
  std::vector<Interval> gaps_;
  std::array<std::vector<double>, 2> lines_;
  std::vector<Gate> tailGates_;
  std::vector<Gate> headGates_;
};

}  // namespace

bool rerouteWires(Wiring& wiring, Obstacles& obstacles, std::int64_t& budget) {
  std::vector<std::tuple<bool, double, int>> queue;
  for (int e = 0; e < wiring.count(); ++e) {
    Wire& wire = wiring.wires[e];
    dropNeedlessCorners(wire);
    if (wiring.isVisible(e))
      queue.emplace_back(!wire.faulty, distance(wire.corners.front(), wire.corners.back()), e);
  }
  if (queue.empty()) return false;
  std::stable_sort(queue.begin(), queue.end());
  Rerouter rerouter(wiring, obstacles, budget);
  bool changed = false;
  for (const auto& [sound, span, e] : queue) {
    if (rerouter.work() >= budget) break;
    changed |= rerouter.improve(e);
  }
  budget -= rerouter.work();
  return changed;
}

}  // namespace sugi::layout::ortho
