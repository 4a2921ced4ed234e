#include "layout/ortho/nudge.hpp"

#include <algorithm>
#include <tuple>

#include "layout/ortho/separation.hpp"

namespace sugi::layout::ortho {
namespace {

constexpr double kNodeClearance = 10;
constexpr double kBorderClearance = 7;
constexpr double kTextClearance = 4;
constexpr double kLeastClearance = 1;
constexpr double kOverhang = 3;        // segments that end this near each other count as abreast
constexpr double kWidestPitch = 28;    // between the ends on one side
constexpr double kRoundPitch = 14;     // likewise, where the side is not flat
constexpr double kMostWidening = 600;  // of one band
constexpr double kReach = kMostWidening + 100;
constexpr double kVeryLong = 2000;  // such a segment stays in its band, which spares a long search for walls
constexpr int kSlidingLabel = -1;

// States what may move along an axis, how far, and where it would like to be.
class Nudger {
 public:
  Nudger(Wiring& wiring, Obstacles& obstacles, Axis axis)
      : wiring_(wiring), obstacles_(obstacles), axis_(axis) {
    for (int e = 0; e < wiring.count(); ++e) hasLabels_ |= wiring.hasLabel(e);
    for (int e = 0; e < wiring.count(); ++e) {
      if (wiring.isVisible(e)) addWire(e);
    }
    spreadEnds();
  }

  void move() {
    const std::vector<double> places = Separation(movers_, bars_).solve();
    for (std::size_t m = 0; m < parts_.size(); ++m) {
      const auto [e, segment, carriesLabel] = parts_[m];
      if (segment != kSlidingLabel) wiring_.wires[e].setLevel(segment, places[m]);
      if (carriesLabel) coordinate(wiring_.result.edges[e].label, axis_) += places[m] - movers_[m].at;
    }
  }

  // How much wider each band should be.
  [[nodiscard]] std::vector<double> shortages() const {
    std::vector<int> bandOf(movers_.size());
    for (std::size_t m = 0; m < movers_.size(); ++m)
      bandOf[m] = obstacles_.widestBandIn(axis_, movers_[m].limits);
    for (const SideUse& use : uses_) bandOf[use.mover] = kNone;
    const std::vector<double> ofMovers = Separation(movers_, bars_).shortages(bandOf);
    std::vector<double> ofBands(obstacles_.bands(axis_).size());
    for (std::size_t m = 0; m < movers_.size(); ++m) {
      if (bandOf[m] != kNone) ofBands[bandOf[m]] = std::clamp(ofMovers[m], ofBands[bandOf[m]], kMostWidening);
    }
    return ofBands;
  }

 private:
  struct Part {
    int e;
    int segment;  // or kSlidingLabel
    bool carriesLabel;
  };

  struct SideUse {
    const Terminal* terminal;
    int mover;
  };

  Mover& addMover(Part part, double at) {
    const Interval reach = Interval{at, at}.widened(kReach);
    parts_.push_back(part);
    return movers_.emplace_back(Mover{at, at, reach, reach});
  }

  // Keeps a mover on its own side of a coordinate.
  static void keepOff(Mover& mover, double wall, bool fromBelow, double clearance) {
    if (fromBelow) {
      mover.limits.high = std::min(mover.limits.high, std::max(mover.at, wall - kLeastClearance));
      mover.comfort.high = std::min(mover.comfort.high, wall - clearance);
    } else {
      mover.limits.low = std::max(mover.limits.low, std::min(mover.at, wall + kLeastClearance));
      mover.comfort.low = std::max(mover.comfort.low, wall + clearance);
    }
  }

  // Gives the last mover a bar, and the nearest obstacles on both sides of that as walls.
  void addBar(Interval span, Interval thickness, bool isLabel) {
    Mover& mover = movers_.back();
    const int m = sizeOf(movers_) - 1;
    // Segments overhang only towards each other.
    if (!isLabel) bars_.push_back({m, span.widened(kOverhang), thickness, kWireGap, 0});
    if (hasLabels_)
      bars_.push_back({m, span.widened(kHair / 4), thickness, isLabel ? kTextClearance : kWireGap, 1});
    const Interval now{mover.at + thickness.low, mover.at + thickness.high};
    const int band = span.size() > kVeryLong ? obstacles_.widestBandIn(axis_, {mover.at, mover.at}) : kNone;
    if (band != kNone && !isLabel) {
      keepOff(mover, obstacles_.bands(axis_)[band].low, false, kNodeClearance);
      keepOff(mover, obstacles_.bands(axis_)[band].high, true, kNodeClearance);
      return;
    }
    const auto reach = [&] {
      const Interval limits{mover.limits.low + thickness.low, mover.limits.high + thickness.high};
      return boxAt(axis_, limits.widened(kNodeClearance), span);
    };
    Box area = reach();
    const auto wall = [&](const Box& box, double clearance) {
      constexpr double kRounding = 1e-6;
      const Interval taken = extent(box, axis_);
      if (isLabel) clearance = kTextClearance;
      if (taken.low + kRounding > now.high)
        keepOff(mover, taken.low - thickness.high, true, clearance);
      else if (taken.high - kRounding < now.low)
        keepOff(mover, taken.high - thickness.low, false, clearance);
      area = reach();
    };
    obstacles_.solids.each(area, [&](const Box& box, int kind) {
      wall(box, kind == Obstacles::kNode ? kNodeClearance : kTextClearance);
    });
    obstacles_.borders.each(area, [&](const Box& box, int) { wall(box, kBorderClearance); });
  }

  void addWire(int e) {
    const Wire& wire = wiring_.wires[e];
    const int carrier = wiring_.hasLabel(e) ? wire.carrierOf(wiring_.labelOf(e)) : kNone;
    for (int i = wire.runOf(0) == axis_ ? 1 : 0; i < wire.segmentCount(); i += 2)
      addSegment(e, i, i == carrier);
    if (carrier != kNone && wire.runOf(carrier) == axis_) addSlidingLabel(e, carrier);
  }

  void addSegment(int e, int i, bool carriesLabel) {
    const Wire& wire = wiring_.wires[e];
    const int last = wire.segmentCount() - 1;
    Mover& mover = addMover({e, i, carriesLabel}, wire.levelOf(i));
    for (const auto& [terminal, end, next] :
         {std::tuple{&wire.tail, 0, 1}, std::tuple{&wire.head, last, last - 1}}) {
      if (i == next) keepOff(mover, terminal->border(), signOf(terminal->side) < 0, terminal->stub);
      if (i != end) continue;
      mover.limits = mover.limits.within(terminal->range());
      uses_.push_back({terminal, sizeOf(movers_) - 1});
    }
    addBar(wire.spanOf(i), {0, 0}, false);
    if (carriesLabel) {
      const Box label = wiring_.labelOf(e);
      const Interval thickness = extent(label, axis_);
      addBar(extent(label, other(axis_)),
             {std::min(thickness.low - mover.at, 0.0), std::max(thickness.high - mover.at, 0.0)}, true);
    }
    if (i == 0 || i == last) return;
    // A step goes midway between its neighbours; a turn back hugs what it goes round.
    const Interval neighbours = wire.neighboursOf(i);
    const bool isStep = mover.at > neighbours.low && mover.at < neighbours.high;
    mover.target = isStep ? neighbours.within(mover.limits).middle() : neighbours.nearest(mover.at);
  }

  void addSlidingLabel(int e, int carrier) {
    const Wire& wire = wiring_.wires[e];
    const Box label = wiring_.labelOf(e);
    const Interval along = extent(label, axis_);
    Mover& mover = addMover({e, kSlidingLabel, true}, along.middle());
    const Interval rail = wire.spanOf(carrier);
    mover.limits = mover.limits.within({std::min(rail.low, mover.at), std::max(rail.high, mover.at)});
    addBar(extent(united(label, wire.corners[carrier]), other(axis_)), {-along.size() / 2, along.size() / 2},
           true);
    mover.target = mover.limits.middle();
  }

  // Aims the ends on each side at even places. A straight wire has two; the less crowded side counts for
  // more.
  void spreadEnds() {
    const auto sideKey = [](const SideUse& use) {
      const Terminal& terminal = *use.terminal;
      return std::tuple{terminal.side, terminal.border(), terminal.range().low, terminal.range().high};
    };
    std::stable_sort(uses_.begin(), uses_.end(), [&](const SideUse& a, const SideUse& b) {
      return std::pair{sideKey(a), movers_[a.mover].at} < std::pair{sideKey(b), movers_[b.mover].at};
    });
    std::vector<double> weights(movers_.size());
    for (std::size_t first = 0, end = 0; first < uses_.size(); first = end) {
      while (end < uses_.size() && sideKey(uses_[end]) == sideKey(uses_[first])) ++end;
      const Terminal& terminal = *uses_[first].terminal;
      const auto count = static_cast<double>(end - first);
      const double pitch = std::min(extent(terminal.target, axis_).size() / (count + 1),
                                    terminal.flatSided ? kWidestPitch : kRoundPitch);
      const double weight =
          (terminal.flatSided ? 1 : 100) / (count * count * count * (terminal.range().size() + 1));
      for (std::size_t i = first; i < end; ++i) {
        const int m = uses_[i].mover;
        const double place =
            terminal.range().middle() + pitch * (static_cast<double>(i - first) - (count - 1) / 2);
        weights[m] += weight;
        movers_[m].target += (place - movers_[m].target) * weight / weights[m];
      }
    }
  }

  Wiring& wiring_;
  Obstacles& obstacles_;
  Axis axis_;
  bool hasLabels_ = false;
  std::vector<Mover> movers_;
  std::vector<Part> parts_;  // by mover
  std::vector<Bar> bars_;
  std::vector<SideUse> uses_;
};

// Maps an axis onto itself, stretching its bands evenly and shifting all between them.
class Stretch {
 public:
  Stretch(Axis axis, std::span<const Interval> bands, std::span<const double> extras)
      : axis_(axis), bands_(bands) {
    for (const double extra : extras) shifts_.push_back(shifts_.back() + extra);
  }

  [[nodiscard]] bool isNeeded() const { return shifts_.back() > kLeastClearance; }

  void apply(Point& point) const {
    double& value = coordinate(point, axis_);
    const auto isBefore = [&](Interval band) { return band.high <= value; };
    const std::size_t i = std::partition_point(bands_.begin(), bands_.end(), isBefore) - bands_.begin();
    const double share =
        i < bands_.size() && value > bands_[i].low ? (value - bands_[i].low) / bands_[i].size() : 0;
    value += shifts_[i] + (share > 0 ? share * (shifts_[i + 1] - shifts_[i]) : 0);
  }

  void apply(Box& box) const {
    Point first{box.left, box.top};
    Point last{box.right, box.bottom};
    apply(first);
    apply(last);
    box = spanned(first, last);
  }

 private:
  Axis axis_;
  std::span<const Interval> bands_;
  std::vector<double> shifts_{0};  // of what lies before each band
};

void stretchWire(Wiring& wiring, int e, const Stretch& stretch, Axis axis) {
  Wire& wire = wiring.wires[e];
  Point& label = wiring.result.edges[e].label;
  const int carrier = wiring.hasLabel(e) ? wire.carrierOf(wiring.labelOf(e)) : kNone;
  const bool rides = carrier != kNone && wire.runOf(carrier) != axis;
  const double offset = rides ? coordinate(label, axis) - wire.levelOf(carrier) : 0;
  for (Point& corner : wire.corners) stretch.apply(corner);
  for (Terminal* terminal : {&wire.tail, &wire.head}) {
    for (Box* box : {&terminal->body, &terminal->target, &terminal->window}) stretch.apply(*box);
  }
  stretch.apply(label);
  if (rides) coordinate(label, axis) = wire.levelOf(carrier) + offset;
}

}  // namespace

void nudge(Wiring& wiring, Obstacles& obstacles, Axis axis) { Nudger(wiring, obstacles, axis).move(); }

bool widenBands(Wiring& wiring, Obstacles& obstacles, Axis axis) {
  if (obstacles.bands(axis).empty()) return false;
  const Stretch stretch(axis, obstacles.bands(axis), Nudger(wiring, obstacles, axis).shortages());
  if (!stretch.isNeeded()) return false;
  for (int e = 0; e < wiring.count(); ++e) stretchWire(wiring, e, stretch, axis);
  for (PlacedNode& node : wiring.result.nodes) stretch.apply(node.centre);
  for (PlacedCluster& cluster : wiring.result.clusters) {
    if (!cluster.drawn) continue;
    stretch.apply(cluster.box);
    stretch.apply(cluster.title);
  }
  return true;
}

}  // namespace sugi::layout::ortho
