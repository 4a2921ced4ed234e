#include "layout/fit/channels.hpp"

#include <algorithm>
#include <tuple>

#include "layout/attachment.hpp"
#include "layout/fit/pins.hpp"
#include "layout/fit/tracks.hpp"
#include "layout/place/placement.hpp"
#include "layout/route/routing.hpp"
#include "layout/route/side_courses.hpp"

namespace sugi::layout::fit {
namespace {

constexpr double kTrackPitch = 7;
constexpr double kChannelMargin = 12;  // from a row, or from its arrowheads, to the nearest track
constexpr double kCornerLeg = kChannelMargin;
constexpr double kInLine = 0.3;       // a smaller step sideways is not drawn
constexpr double kWidestSlant = 70;   // a lone line that moves no further slants, and needs no track
constexpr double kWidestSwerve = 16;  // a branch that moves no further has no room for two corners

constexpr double kLanePull = 6;
constexpr double kHubPull = 3;
constexpr double kBranchPull = 1;

// A trunk pulls once, however many edges it holds, and far harder on its own lane than on its branches.
void straightenLanes(const Grid& grid, place::Lineup& lineup, int firstItem) {
  std::vector<place::Pull>& pulls = lineup.pulls;
  for (place::Pull& pull : pulls) {
    const Item& from = grid.items[firstItem + pull.from];
    const Item& to = grid.items[firstItem + pull.to];
    if (from.layer == to.layer) continue;
    pull.rigid = from.kind == SlotKind::Passage && to.kind == SlotKind::Passage;
    const bool atHub = to.trunk == Trunk::FromUpper || from.trunk == Trunk::ToLower;
    pull.weight = pull.rigid ? kLanePull : atHub ? kHubPull : std::min(pull.weight, kBranchPull);
  }
  const auto ends = [](const place::Pull& pull) { return std::tuple{pull.from, pull.to, pull.offset}; };
  const auto same = [&](const place::Pull& a, const place::Pull& b) { return ends(a) == ends(b); };
  pulls.erase(std::unique(pulls.begin(), pulls.end(), same), pulls.end());
  lineup.straight = true;
}

class BusRouter {
 public:
  BusRouter(const Problem& problem, Grid& grid, const Trunks& trunks)
      : problem_(problem),
        grid_(grid),
        trunks_(trunks),
        busOfPiece_(grid.steps.size(), kNone),
        channels_(grid.layers.size()) {}

  // Requires the x of each item, and moves the layers as far apart as the tracks need.
  void planChannels() {
    pins_ = choosePins(problem_, grid_, trunks_);
    gatherBuses();
    const Buckets busesOf(sizeOf(channels_), sizeOf(buses_), [&](int bus) { return layerOfBus_[bus]; });
    std::vector<Bus*> level;
    double widened = 0;
    for (int layer = 0; layer + 1 < sizeOf(channels_); ++layer) {
      level.clear();
      for (const int bus : busesOf[layer]) {
        if (needsTrack(buses_[bus])) level.push_back(&buses_[bus]);
      }
      Channel& channel = channels_[layer];
      channel.tracks = assignTracks(level);
      grid_.layers[layer + 1].y += widened;
      const double lacking =
          std::max(0.0, (channel.tracks - 1) * kTrackPitch - (edgeOf(layer, kLower) - edgeOf(layer, kUpper)));
      if (channel.tracks == 0) continue;
      grid_.layers[layer + 1].y += lacking;
      widened += lacking;
    }
  }

  Result draw() {
    Result result = unrouted(problem_, grid_);
    route::Pen pen(problem_, grid_, result);
    for (int edge = 0; edge < sizeOf(grid_.edges); ++edge) {
      const EdgePlan& plan = grid_.edges[edge];
      if (plan.course == Course::Through) drawEdge(edge, pen);
      if (plan.labelItem != kNone) result.edges[edge].label = grid_.centreOf(plan.labelItem);
    }
    route::drawSideCourses(problem_, grid_, pen, result);
    return result;
  }

 private:
  struct Channel {  // below a layer
    int tracks = 0;
    std::array<double, 2> arrows{};  // the longest at its top and bottom
  };

  [[nodiscard]] double xOf(int piece, int side) const {
    const Item& item = grid_.items[grid_.farItem(piece, side)];
    return item.kind == SlotKind::Node ? pins_[grid_.edgeOfStep[piece]][side] : item.x;
  }

  // The top or bottom of the stretch in which tracks may lie.
  [[nodiscard]] double edgeOf(int layer, int side) const {
    const Layer& beside = grid_.layers[layer + side];
    return beside.y -
           signOf(side) * (beside.extent[1 - side] + kChannelMargin + channels_[layer].arrows[side]);
  }

  // The pieces of a trunk that meet in one item share a bus.
  void gatherBuses() {
    std::vector<std::pair<int, int>> latest(trunks_.kinds.size(), {kNone, kNone});  // the item, and its bus
    for (int item = 0; item < sizeOf(grid_.items); ++item) {
      for (const int side : {kUpper, kLower}) {
        for (const int piece : grid_.pieces[1 - side][item]) {
          const int edge = grid_.edgeOfStep[piece];
          const int trunk = trunks_.ofEdge[edge];
          const int layer = grid_.items[item].layer - side;
          if (grid_.items[item].kind == SlotKind::Node) {
            double& arrow = channels_[layer].arrows[side];
            arrow = std::max(arrow, endOf(problem_.edges[edge], grid_.edges[edge], side).arrow);
          }
          if (side != (trunks_.kinds[trunk] == Trunk::ToLower ? kLower : kUpper)) continue;
          if (latest[trunk].first != item) {
            latest[trunk] = {item, sizeOf(buses_)};
            buses_.emplace_back();
            layerOfBus_.push_back(layer);
          }
          addToBus(piece, latest[trunk].second);
        }
      }
    }
    for (Bus& bus : buses_) measureBus(bus);
  }

  void addToBus(int piece, int bus) {
    busOfPiece_[piece] = bus;
    for (const int side : {kUpper, kLower}) {
      std::vector<double>& xs = side == kUpper ? buses_[bus].uppers : buses_[bus].lowers;
      if (xs.empty() || xs.back() != xOf(piece, side)) xs.push_back(xOf(piece, side));
    }
  }

  static void measureBus(Bus& bus) {
    for (std::vector<double>* xs : {&bus.uppers, &bus.lowers}) {
      std::stable_sort(xs->begin(), xs->end());
      xs->erase(std::unique(xs->begin(), xs->end()), xs->end());
    }
    bus.left = std::min(bus.uppers.front(), bus.lowers.front());
    bus.right = std::max(bus.uppers.back(), bus.lowers.back());
  }

  [[nodiscard]] bool isSquare() const { return problem_.settings.routing == Routing::Ortho; }

  [[nodiscard]] bool needsTrack(const Bus& bus) const {
    const bool lone = bus.uppers.size() == 1 && bus.lowers.size() == 1;
    return bus.right - bus.left > (lone && !isSquare() ? kWidestSlant : kInLine);
  }

  void addBends(int piece, double from, double to) {
    if (std::abs(to - from) < kInLine) return;
    const Bus& bus = buses_[busOfPiece_[piece]];
    const int layer = layerOfBus_[busOfPiece_[piece]];
    const double top = edgeOf(layer, kUpper);
    const double bottom = edgeOf(layer, kLower);
    double y = (top + bottom) / 2;
    double drop = 0;  // above and below y
    if (needsTrack(bus)) {
      y += (bus.track - (channels_[layer].tracks - 1) / 2.0) * kTrackPitch;
      if (std::abs(to - from) < kWidestSwerve && !isSquare()) drop = kChannelMargin / 2;
    } else {
      drop = std::max(0.0, (bottom - top + kChannelMargin) / 2);
    }
    // Too narrow a channel has no margins.
    const Layer& above = grid_.layers[layer];
    const Layer& below = grid_.layers[layer + 1];
    y = std::min(std::max(y, above.y + above.extent[kLower] + 1), below.y - below.extent[kUpper] - 1);
    bends_.insert(bends_.end(), {{from, y - drop}, {to, y + drop}});
  }

  void drawEdge(int edge, route::Pen& pen) {
    const EdgePlan& plan = grid_.edges[edge];
    const int last = plan.firstStep + plan.stepCount - 2;
    pen.begin(edge);
    std::array<Point, 2> escapes;
    for (const int side : {kUpper, kLower}) {
      const double middle = pen.centreOf(side).x;
      const double toward = xOf(side == kUpper ? plan.firstStep : last, 1 - side) < middle ? -1 : 1;
      escapes[side] = pen.lead(side, {{pins_[edge][side] - middle, 0}}, toward);
    }
    bends_.clear();
    for (int piece = plan.firstStep; piece <= last; ++piece) {
      const double from = bends_.empty() ? escapes[kUpper].x : bends_.back().x;
      addBends(piece, from, piece == last ? escapes[kLower].x : xOf(piece, kLower));
    }
    // A last step that was too small to draw would leave a slant, so the end gives way.
    if (isSquare() && plan.plain) {
      const double x = bends_.empty() ? escapes[kUpper].x : bends_.back().x;
      pen.leadFromAnchor(kLower, {{x - pen.centreOf(kLower).x, 0}});
    }
    pen.draw(bends_, {}, isSquare() ? 0 : kCornerLeg);
  }

  const Problem& problem_;
  Grid& grid_;
  const Trunks& trunks_;
  std::vector<std::array<double, 2>> pins_;
  std::vector<Bus> buses_;
  std::vector<int> layerOfBus_;
  std::vector<int> busOfPiece_;
  std::vector<Channel> channels_;
  std::vector<Point> bends_;
};

}  // namespace

Result drawWithBuses(const Problem& problem, Grid& grid, const Trunks& trunks, double frame,
                     double roominess) {
  BusRouter router(problem, grid, trunks);
  Room room{frame, roominess, {}, {}};
  room.amendWishes = [&](place::Lineup& lineup, int firstItem) { straightenLanes(grid, lineup, firstItem); };
  const bool straightLines = problem.settings.routing == Routing::Line;
  if (!straightLines) room.widenGaps = [&] { router.planChannels(); };
  placeGrid(problem, grid, room);
  return straightLines ? routeEdges(problem, grid) : router.draw();
}

bool busesSuffice(const Problem& problem, const Grid& grid) {
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    if (grid.edges[index].course != Course::Through || !isFree(edge.tail) || !isFree(edge.head)) return false;
    // A bus may cross a cluster's border too near a corner to leave room for an arrowhead.
    if (edge.tail.cluster != kNone || edge.head.cluster != kNone) return false;
  }
  return true;
}

}  // namespace sugi::layout::fit
