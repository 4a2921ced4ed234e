#include "layout/ortho/trace.hpp"

#include <algorithm>
#include <tuple>

#include "layout/space/polyline.hpp"

namespace sugi::layout::ortho {
namespace {

constexpr double kFirstStub = 1.5;       // nudging lengthens it
constexpr double kShortestStride = 1.5;  // along the guide
constexpr int kMostMisses = 5;           // strides of doubling length that are skipped before giving up
constexpr int kMostFaults = 8;           // after which a guide is no longer followed

// The open side through which a point outside the body is best reached.
Side sideTowards(const Terminal& terminal, Point point) {
  Side best = kSouth;
  double most = -kFar;
  for (const Side side : kSides) {
    const double beyond = (coordinate(point, axisOf(side)) - borderOf(terminal.body, side)) * signOf(side);
    if (terminal.open[side] && beyond > most) {
      most = beyond;
      best = side;
    }
  }
  return best;
}

// The first point of a guide that is well outside a box.
Point exitFrom(const Box& box, const Walk& guide, bool fromHead) {
  for (double walked = 4;; walked *= 1.5) {
    const double step = std::min(walked, guide.total() / 2);
    const Point point = guide.after(fromHead ? guide.total() - step : step).at;
    if (step < walked || distanceTo(box, point) > 3) return point;
  }
}

class Tracer {
 public:
  Tracer(Wiring& wiring, Obstacles& obstacles, int e)
      : wiring_(wiring), obstacles_(obstacles), e_(e), wire_(wiring.wires[e]) {}

  void trace() {
    const Walk guide(wiring_.result, wiring_.result.edges[e_], false);
    chooseSide(wire_.tail, wire_.head, guide, false);
    chooseSide(wire_.head, wire_.tail, guide, true);
    const auto [start, finish] = endsOf(guide);
    // Loops on one side of a node nest, the wider outside.
    const double stub = kFirstStub + (wiring_.isLoop(e_) ? kHair * std::min(guide.total(), 300.0) : 0);
    const auto stubOf = [&](Point end, Side side) {
      return end + pointAt(axisOf(side), signOf(side) * stub, 0);
    };
    const Point firstStub = stubOf(start, wire_.tail.side);
    const Point lastStub = stubOf(finish, wire_.head.side);
    wire_.faulty = !isClear(start, firstStub) || !isClear(finish, lastStub);
    wire_.corners = {start, firstStub};
    follow(guide, lastStub);
    extend(wire_.corners, finish);
    if (!isSound()) joinBlindly(start, firstStub, lastStub, finish);
    if (wiring_.isLoop(e_)) return;
    removeJogs();
    leanEnd(0);
    leanEnd(wire_.segmentCount() - 1);
    for (int i = 1; i + 1 < wire_.segmentCount(); ++i) moveIntoBand(i);
  }

 private:
  bool isClear(Point a, Point b) { return obstacles_.isClear(e_, spanned(a, b)) && !entersOwnEnd(a, b); }

  [[nodiscard]] bool entersOwnEnd(Point a, Point b) const {
    return overlap(wire_.tail.body, spanned(a, b)) || overlap(wire_.head.body, spanned(a, b));
  }

  void chooseSide(Terminal& terminal, const Terminal& far, const Walk& guide, bool isHead) const {
    const std::optional<Side> facing = facingSide(terminal.body, far.body, wiring_.direction);
    if (facing && terminal.open[*facing] && terminal.cluster == kNone) {
      terminal.side = *facing;
    } else {
      const bool plainLoop = wiring_.isLoop(e_) && far.open == terminal.open;
      terminal.side = sideTowards(
          terminal, plainLoop ? guide.after(guide.total() / 2).at : exitFrom(terminal.body, guide, isHead));
    }
  }

  [[nodiscard]] std::pair<Point, Point> endsOf(const Walk& guide) const {
    const auto onBorder = [](const Terminal& terminal, Point tip, double shift) {
      const Axis axis = axisOf(terminal.side);
      // Tips beyond the window keep their order inside it.
      const double off = coordinate(tip, other(axis)) + shift - extent(terminal.target, other(axis)).middle();
      const double share = off / (extent(terminal.body, other(axis)).size() + 2 * std::abs(shift));
      return pointAt(axis, terminal.border(),
                     terminal.range().nearest(terminal.range().middle() + share * terminal.range().size()));
    };
    const Point from = guide.after(0).at;
    const Point to = guide.after(guide.total()).at;
    const double apart = wiring_.isLoop(e_) && distance(from, to) < 1 ? 1 : 0;
    return {onBorder(wire_.tail, from, -apart), onBorder(wire_.head, to, apart)};
  }

  // Goes to a point with one bend, if either way round is clear.
  bool link(Point to) {
    const Point from = wire_.corners.back();
    for (const Axis first : {wiring_.direction, other(wiring_.direction)}) {
      const Point bend = pointAt(first, coordinate(to, first), coordinate(from, other(first)));
      if (isClear(from, bend) && isClear(bend, to)) {
        extend(wire_.corners, bend);
        extend(wire_.corners, to);
        return true;
      }
    }
    return false;
  }

  void force(Point to) {
    wire_.faulty = true;
    extend(wire_.corners, {wire_.corners.back().x, to.y});
    extend(wire_.corners, to);
  }

  // Links to a point of the stretch that is about as far on as any in sight, and says which.
  std::optional<double> advance(const Walk& guide, Interval stretch) {
    for (double stride = stretch.size() * 0.7; stride >= kShortestStride; stride /= 2) {
      if (link(guide.after(stretch.low + stride).at)) return stretch.low + stride;
    }
    return std::nullopt;
  }

  void follow(const Walk& guide, Point goal) {
    Interval stretch{0, guide.total()};
    int faults = 0;
    for (int misses = 0; !link(goal);) {
      if (stretch.size() < kShortestStride || faults == kMostFaults) return force(goal);
      if (const std::optional<double> reached = advance(guide, stretch)) {
        stretch.low = *reached;
        misses = 0;
        continue;
      }
      // The guide cuts the corner of a box here.
      stretch.low = std::min(stretch.high, stretch.low + kShortestStride * (1 << misses));
      if (++misses > kMostMisses) {
        force(guide.after(stretch.low).at);
        misses = 0;
        ++faults;
      }
    }
  }

  // Whether the wire leaves and arrives through its sides. It may not if its ends touch.
  [[nodiscard]] bool isSound() const {
    const auto leaves = [](Side side, Point step) {
      return coordinate(step, axisOf(side)) * signOf(side) > 0;
    };
    const std::vector<Point>& corners = wire_.corners;
    return corners.size() >= 2 && leaves(wire_.tail.side, corners[1] - corners[0]) &&
           leaves(wire_.head.side, corners[corners.size() - 2] - corners.back());
  }

  // Keeps the segments in turn, even if some have no length.
  void joinBlindly(Point start, Point firstStub, Point lastStub, Point finish) {
    const Axis axis = axisOf(wire_.tail.side);
    const Point bend = pointAt(axis, coordinate(firstStub, axis), coordinate(lastStub, other(axis)));
    wire_.corners = {start, firstStub, bend};
    if (axisOf(wire_.head.side) != axis) wire_.corners.push_back(lastStub);
    wire_.corners.push_back(finish);
    wire_.faulty = true;
  }

  [[nodiscard]] bool mayLieAt(int i, double level) const {
    const int last = wire_.segmentCount() - 1;
    const auto isOutside = [&](const Terminal& end) { return (level - end.border()) * signOf(end.side) > 0; };
    return (i != 0 || wire_.tail.range().holds(level)) && (i != last || wire_.head.range().holds(level)) &&
           (i != 1 || isOutside(wire_.tail)) && (i != last - 1 || isOutside(wire_.head));
  }

  // Moves segment `first`, and `last` if that is another, unless they would meet something.
  bool slide(int first, int last, double level) {
    if (!mayLieAt(first, level) || !mayLieAt(last, level)) return false;
    const int from = std::max(first - 1, 0);
    const int to = std::min(last + 1, wire_.segmentCount() - 1);
    const std::array<double, 2> before{wire_.levelOf(first), wire_.levelOf(last)};

    wire_.setLevel(first, level);
    wire_.setLevel(last, level);
    bool fine = true;
    for (int i = from; fine && i <= to; ++i) fine = isClear(wire_.corners[i], wire_.corners[i + 1]);
    if (!fine) {
      wire_.setLevel(first, before[0]);
      wire_.setLevel(last, before[1]);
    }
    return fine;
  }

  void removeJogs() {
    for (int i = 0; i + 2 < wire_.segmentCount();) {
      const bool whole = wire_.segmentCount() == 3;
      const int count = wire_.segmentCount();
      if ((whole && slide(0, 2, wire_.tail.range().within(wire_.head.range()).middle())) ||
          slide(i, i + 2, wire_.levelOf(i)) || slide(i, i + 2, wire_.levelOf(i + 2))) {
        dropNeedlessCorners(wire_);
      }
      i = wire_.segmentCount() < count ? std::max(i - 3, 0) : i + 1;
    }
  }

  // Puts an end that turns off at the margin of its side, so that it need not cross those that go straight
  // on.
  void leanEnd(int i) {
    if (wire_.segmentCount() < 3) return;
    const Interval range = (i == 0 ? wire_.tail : wire_.head).range();
    const double next = wire_.levelOf(i == 0 ? 2 : i - 2);
    const double margin = range.nearest(next);
    if (!range.holds(next)) slide(i, i, margin + (wire_.levelOf(i) - margin) * kHair);
  }

  void moveIntoBand(int i) {
    const Interval neighbours = wire_.neighboursOf(i);
    if (wire_.runOf(i) == wiring_.direction || !neighbours.holds(wire_.levelOf(i))) return;
    const Interval nearby = Interval{wire_.levelOf(i), wire_.levelOf(i)}.widened(60).within(neighbours);
    for (const Interval range : {neighbours, nearby}) {
      const int band = obstacles_.widestBandIn(wiring_.direction, range);
      if (band != kNone && slide(i, i, obstacles_.bands(wiring_.direction)[band].within(neighbours).middle()))
        return;
    }
  }

  Wiring& wiring_;
  Obstacles& obstacles_;
  int e_;
  Wire& wire_;
};

// Orders the segments that share a band so that none cross needlessly (after Sander 2004): of two that step
// the same way, the one that starts further along goes first; turns back nest, the shorter inside.
void orderTracks(Wiring& wiring, const Obstacles& obstacles) {
  struct Track {
    int band;
    int kind;
    double key;
    int e;
    int segment;

    [[nodiscard]] auto rank() const { return std::tie(band, kind, key, e, segment); }
  };
  const Axis direction = wiring.direction;
  std::vector<Track> tracks;
  for (int e = 0; e < wiring.count(); ++e) {
    const Wire& wire = wiring.wires[e];
    for (int i = 1; i + 1 < wire.segmentCount(); ++i) {
      if (wire.runOf(i) == direction) continue;
      const double level = wire.levelOf(i);
      const int band = obstacles.widestBandIn(direction, {level, level});
      const Interval neighbours = wire.neighboursOf(i);
      if (band == kNone) continue;
      const Interval room = obstacles.bands(direction)[band].widened(-kThinnestBody);
      if (room.size() <= 0 || room.holds(neighbours.low) || room.holds(neighbours.high)) continue;
      const bool fallsFirst = coordinate(wire.corners[i - 1], direction) < level;
      const double from = coordinate(wire.corners[fallsFirst ? i : i + 1], other(direction));
      const double to = coordinate(wire.corners[fallsFirst ? i + 1 : i], other(direction));
      if (neighbours.high < level) {
        tracks.push_back({band, 0, std::abs(to - from), e, i});
      } else if (neighbours.low > level) {
        tracks.push_back({band, 3, -std::abs(to - from), e, i});
      } else {
        tracks.push_back({band, to > from ? 1 : 2, to > from ? -from : from, e, i});
      }
    }
  }
  std::stable_sort(tracks.begin(), tracks.end(),
                   [](const Track& a, const Track& b) { return a.rank() < b.rank(); });
  for (std::size_t first = 0, end = 0; first < tracks.size(); first = end) {
    while (end < tracks.size() && tracks[end].band == tracks[first].band) ++end;
    const Interval room = obstacles.bands(direction)[tracks[first].band].widened(-kThinnestBody);
    const double pitch = room.size() / static_cast<double>(end - first + 1);
    for (std::size_t i = first; i < end; ++i) {
      wiring.wires[tracks[i].e].setLevel(tracks[i].segment,
                                         room.low + pitch * static_cast<double>(i - first + 1));
    }
  }
}

}  // namespace

void traceGuides(Wiring& wiring, Obstacles& obstacles) {
  for (int e = 0; e < wiring.count(); ++e) Tracer(wiring, obstacles, e).trace();
  orderTracks(wiring, obstacles);
}

}  // namespace sugi::layout::ortho
