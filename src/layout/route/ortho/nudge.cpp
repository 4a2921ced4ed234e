#include "layout/route/ortho/steps.hpp"

#include <map>
#include <tuple>

#include "layout/route/ortho/separation.hpp"
#include "layout/support/isotonic.hpp"
#include "layout/support/sequences.hpp"

namespace sugi::layout::ortho {
namespace {

constexpr double kNodeClearance = 10;
constexpr double kBorderClearance = 7;
constexpr double kTextClearance = 4;
constexpr double kLeastClearance = 1;
constexpr double kOverhang = 3;      // segments that end this near each other count as abreast
constexpr double kWidestPitch = 28;  // between the ends on one side
constexpr double kRoundPitch = 14;   // likewise, where the side is not flat
constexpr double kReach = 700;       // of one move
constexpr double kVeryLong = 2000;   // such a segment stays in its band, which spares a long search
constexpr int kSlidingLabel = -1;

// States what may move along an axis, how far, and where it would like to be.
class Nudger {
 public:
  Nudger(OrthoRoutes& all, Axis axis) : all_(all), axis_(axis) {
    for (int e = 0; e < all.count(); ++e) hasLabels_ |= all.hasLabel(e);
    for (int e = 0; e < all.count(); ++e) {
      if (all.isVisible(e)) addRoute(e);
    }
    spreadEnds();
  }

  void move() {
    const std::vector<double> places = separate(variables_, footprints_, all_.cancellation);
    for (const auto [e, segment, carriesLabel, m] : movables_) {
      if (segment != kSlidingLabel) all_.routes[e].setLevel(segment, places[m]);
      if (carriesLabel) coordinate(all_.labels[e], axis_) += places[m] - variables_[m].at;
    }
  }

 private:
  struct Movable {
    int e;
    int segment;  // or kSlidingLabel
    bool carriesLabel;
    int variable = kNone;
  };

  struct SideUse {
    const OrthoEnd* terminal;
    int variable;
  };

  // Siblings that turn off their common end at one level stay on one bar.
  Variable& addVariable(Movable part, double at) {
    part.variable = sizeOf(variables_);
    for (const EdgeEnd which : {kFirst, kLast}) {
      const End& end = all_.problem.edges[part.e].end(which);
      if (end.shared == kNone || part.segment != barOf(all_.routes[part.e], which)) continue;
      part.variable = bars_.try_emplace({end.node, end.shared, at}, part.variable).first->second;
      break;
    }
    const Interval reach = Interval{at, at}.widened(kReach);
    if (part.variable == sizeOf(variables_)) variables_.push_back({at, at, reach, reach});
    return variables_[movables_.emplace_back(part).variable];
  }

  // Keeps a variable on its own side of a coordinate.
  static void keepOff(Variable& variable, double limit, bool fromBelow, double clearance) {
    if (fromBelow) {
      variable.limits.high = std::min(variable.limits.high, std::max(variable.at, limit - kLeastClearance));
      variable.comfort.high = std::min(variable.comfort.high, limit - clearance);
    } else {
      variable.limits.low = std::max(variable.limits.low, std::min(variable.at, limit + kLeastClearance));
      variable.comfort.low = std::max(variable.comfort.low, limit + clearance);
    }
  }

  // Gives the variable last added a footprint, and the nearest obstacles on both sides of that as its limits.
  void addFootprint(Interval span, Interval thickness, bool isLabel) {
    const int m = movables_.back().variable;
    Variable& variable = variables_[m];
    // Segments overhang only towards each other.
    if (!isLabel) footprints_.push_back({m, span.widened(kOverhang), thickness, kRouteGap, 0});
    if (hasLabels_)
      footprints_.push_back({m, span.widened(kHair / 4), thickness, isLabel ? kTextClearance : kRouteGap, 1});
    const Interval now{variable.at + thickness.low, variable.at + thickness.high};
    const int band = span.size() > kVeryLong ? all_.bands.widestIn(axis_, {variable.at, variable.at}) : kNone;
    if (band != kNone && !isLabel) {
      keepOff(variable, all_.bands.along(axis_)[band].low, false, kNodeClearance);
      keepOff(variable, all_.bands.along(axis_)[band].high, true, kNodeClearance);
      return;
    }
    const auto reach = [&] {
      const Interval limits{variable.limits.low + thickness.low, variable.limits.high + thickness.high};
      return boxAt(axis_, limits.widened(kNodeClearance), span);
    };
    Box area = reach();
    const auto keepOffBox = [&](const Box& box, double clearance) {
      constexpr double kRounding = 1e-6;
      const Interval taken = extent(box, axis_);
      if (isLabel) clearance = kTextClearance;
      if (taken.low + kRounding > now.high)
        keepOff(variable, taken.low - thickness.high, true, clearance);
      else if (taken.high - kRounding < now.low)
        keepOff(variable, taken.high - thickness.low, false, clearance);
      area = reach();
    };
    all_.obstacles.solids.each(area, [&](const Box& box, int) { keepOffBox(box, kNodeClearance); });
    all_.obstacles.titles.each(area, [&](const Box& box, int) { keepOffBox(box, kTextClearance); });
    all_.obstacles.borders.each(area, [&](const Box& box, int) { keepOffBox(box, kBorderClearance); });
  }

  void addRoute(int e) {
    const OrthoRoute& route = all_.routes[e];
    const int carrier = all_.hasLabel(e) ? route.carrierOf(all_.labelOf(e)) : kNone;
    for (int i = route.runOf(0) == axis_ ? 1 : 0; i < route.segmentCount(); i += 2)
      addSegment(e, i, i == carrier);
    if (carrier != kNone && route.runOf(carrier) == axis_) addSlidingLabel(e, carrier);
  }

  void addSegment(int e, int i, bool carriesLabel) {
    const OrthoRoute& route = all_.routes[e];
    const int last = route.segmentCount() - 1;
    Variable& variable = addVariable({e, i, carriesLabel}, route.levelOf(i));
    for (const auto& [terminal, end, next] :
         {std::tuple{&route.tail, 0, 1}, std::tuple{&route.head, last, last - 1}}) {
      if (i == next) keepOff(variable, terminal->border(), signOf(terminal->side) < 0, terminal->stub);
      if (i != end) continue;
      variable.limits = variable.limits.within(terminal->range());
      uses_.push_back({terminal, movables_.back().variable});
    }
    addFootprint(route.spanOf(i), {0, 0}, false);
    if (carriesLabel) {
      const Box label = all_.labelOf(e);
      const Interval thickness = extent(label, axis_);
      addFootprint(extent(label, other(axis_)),
                   {std::min(thickness.low - variable.at, 0.0), std::max(thickness.high - variable.at, 0.0)},
                   true);
    }
    if (i == 0 || i == last || route.nested) return;
    // A step goes midway between its neighbours; a turn back hugs what it goes round.
    const Interval neighbours = route.neighboursOf(i);
    const bool isStep = variable.at > neighbours.low && variable.at < neighbours.high;
    variable.target = isStep ? neighbours.within(variable.limits).middle() : neighbours.nearest(variable.at);
  }

  void addSlidingLabel(int e, int carrier) {
    const OrthoRoute& route = all_.routes[e];
    const Box label = all_.labelOf(e);
    const Interval along = extent(label, axis_);
    Variable& variable = addVariable({e, kSlidingLabel, true}, along.middle());
    const Interval rail = route.spanOf(carrier);
    variable.limits =
        variable.limits.within({std::min(rail.low, variable.at), std::max(rail.high, variable.at)});
    addFootprint(extent(united(label, route.corners[carrier]), other(axis_)),
                 {-along.size() / 2, along.size() / 2}, true);
    variable.target = variable.limits.middle();
  }

  // Aims the ends on each side at even places. A straight route has two; the emptier side counts for more.
  void spreadEnds() {
    const auto sideKey = [](const SideUse& use) {
      const OrthoEnd& terminal = *use.terminal;
      return std::tuple{terminal.side, terminal.border(), terminal.range().low, terminal.range().high};
    };
    sortBy(uses_, [&](const SideUse& use) { return std::pair{sideKey(use), variables_[use.variable].at}; });
    std::vector<double> weights(variables_.size());
    Spreader spreader;
    forEachRun(uses_, sideKey, [&](std::span<const SideUse> uses) {
      const OrthoEnd& terminal = *uses.front().terminal;
      const auto count = static_cast<double>(uses.size());
      const double pitch = std::min(extent(terminal.target, axis_).size() / (count + 1),
                                    terminal.flatSided ? kWidestPitch : kRoundPitch);
      const double weight =
          (terminal.flatSided ? 1 : 100) / (count * count * count * (terminal.range().size() + 1));
      for (int i = 0; i < sizeOf(uses); ++i) spreader.add(terminal.range().middle(), 1, pitch);
      spreader.finish({-kFar, kFar}, [&](int at, double place) {
        const int m = uses[at].variable;
        weights[m] += weight;
        variables_[m].target += (place - variables_[m].target) * weight / weights[m];
      });
    });
  }

  OrthoRoutes& all_;
  Axis axis_;
  bool hasLabels_ = false;
  std::vector<Variable> variables_;
  std::vector<Movable> movables_;
  std::map<std::tuple<int, int, double>, int> bars_;  // the variable for a node, a shared end and a level
  std::vector<Footprint> footprints_;
  std::vector<SideUse> uses_;
};

}  // namespace

void nudge(OrthoRoutes& all, Axis axis) { Nudger(all, axis).move(); }

}  // namespace sugi::layout::ortho
