#include "layout/place/label_dummies.hpp"

#include "layout/geometry/funnel.hpp"
#include "layout/layered/side_room.hpp"
#include "layout/place/ends.hpp"
#include "layout/support/isotonic.hpp"

namespace sugi::layout {
namespace {

constexpr double kFlattestSlope = 3;     // a flatter edge bends rather than push its neighbours further
constexpr double kBesideBox = 10;        // from what slides to a node or a border, and between labels
constexpr double kOverhang = 16;         // beyond the drawing's sides
constexpr double kLabelWeight = 1e-3;    // against about 1 for a dummy
constexpr double kVerticalSlope = 0.02;  // a bend shows most in a vertical edge, so the flatter one gives way
constexpr double kLeastSideGain = 4;     // for a label to leave the usual side of its edge
constexpr int kLongestRunToTurn = 40;
constexpr double kRounding = 0.01;
constexpr double kMostSlants = 3;  // the room between a label and its edge, in what the slant needs

bool slides(const LayerVertex& vertex) {
  return vertex.kind == EntryKind::Dummy || vertex.kind == EntryKind::Label;
}

// Where an edge would pass a layer.
struct Transit {
  double x = 0;
  double slope = 0;  // across for each point along; never negative
};

double slopeOf(Point upper, Point lower) { return (lower.x - upper.x) / std::max(lower.y - upper.y, 1.0); }

// For each dummy, on the straight line between the points where its edge passes the layers beside it.
std::vector<Transit> transitsOf(const Problem& problem, const LayeredGraph& graph,
                                Cancellation& cancellation) {
  const Anchors anchors = fanAnchors(problem, graph);
  const std::vector<Both<Horizontal, int>> boxes = boxesBeside(graph);
  std::vector<Transit> transits(graph.vertices.size());
  std::vector<Portal> portals;
  std::vector<Point> line;
  std::vector<Point> passed;
  for (int edge = 0; edge < sizeOf(graph.edges); ++edge) {
    const std::span<const int> chain = graph.chainOf(edge);
    cancellation.count(sizeOf(chain));
    if (chain.size() < 3) continue;
    const std::span<const int> dummies = chain.subspan(1, chain.size() - 2);
    const auto endOn = [&](Vertical side, int vertex, int next) {
      const Horizontal toward = graph.vertices[next].x < graph.vertices[vertex].x ? kLeft : kRight;
      const Attachment port = attachmentFor(problem, graph, edge, endAt(side), toward);
      const Point fixed = port.at + port.outward * graph.edges[edge].rings[endAt(side)];
      return graph.centreOf(vertex) + (port.fixed ? fixed : anchors[edge][side].at);
    };
    portals.clear();
    for (const int dummy : dummies) {
      for (const Horizontal side : {kLeft, kRight}) {
        if (boxes[dummy][side] == kNone) continue;
        const LayerVertex& box = graph.vertices[boxes[dummy][side]];
        const double x = box.face(opposite(side)) - signOf(side) * kSideMargin;
        for (const Vertical end : {kUp, kDown})
          portals.push_back(
              {{x, graph.layers[box.layer].y + signOf(end) * box.along[end]}, {}, signOf(side)});
      }
    }
    const Point first = endOn(kUp, chain.front(), dummies.front());
    const Point last = endOn(kDown, chain.back(), dummies.back());
    keepPortalsInReach(first, portals, last);
    line.assign(1, first);
    shortestPath(first, portals, last, line);
    line.push_back(last);
    passed.assign(1, first);
    for (auto to = line.begin() + 1; const int dummy : dummies) {
      const double y = graph.centreOf(dummy).y;
      while (to->y < y && to + 1 != line.end()) ++to;
      passed.push_back({to[-1].x + slopeOf(to[-1], *to) * (y - to[-1].y), y});
    }
    passed.push_back(last);
    for (int at = 0; at < sizeOf(dummies); ++at) {
      const double slope = slopeOf(passed[at], passed[at + 2]);
      transits[dummies[at]] = {passed[at].x + slope * (passed[at + 1].y - passed[at].y), std::abs(slope)};
    }
  }
  return transits;
}

class LabelSlider {
 public:
  LabelSlider(const Problem& problem, LayeredGraph& graph, std::span<const Transit> transits)
      : problem_(problem), graph_(graph), transits_(transits) {
    const double overhang = problem.settings.maxWidth > 0 ? 0 : kOverhang;
    for (const LayerVertex& vertex : graph.vertices) {
      sides_[kLeft] = std::min(sides_[kLeft], vertex.face(kLeft) - overhang);
      sides_[kRight] = std::max(sides_[kRight], vertex.face(kRight) + overhang);
    }
  }

  void slideLayer(std::span<int> vertices) {
    for (int first = 0, end = 0; first < sizeOf(vertices); first = ++end) {
      bool labelled = false;
      for (; end < sizeOf(vertices) && slides(graph_.vertices[vertices[end]]); ++end)
        labelled = labelled || graph_.vertices[vertices[end]].kind == EntryKind::Label;
      if (!labelled) continue;
      slideRun(vertices.subspan(first, end - first), limitOf(vertices, first, kLeft),
               limitOf(vertices, end - 1, kRight));
    }
  }

 private:
  struct Gap {  // between the x of two neighbours
    double least;
    double slant;  // what a slanting edge would like on top of that
  };

  // How far the vertex at one end of a run may reach.
  [[nodiscard]] double limitOf(std::span<const int> vertices, int at, Horizontal side) const {
    const LayerVertex& vertex = graph_.vertices[vertices[at]];
    const double outwards = signOf(side);
    double limit = sides_[side];
    if (const int next = side == kLeft ? at - 1 : at + 1; next >= 0 && next < sizeOf(vertices)) {
      const LayerVertex& fixed = graph_.vertices[vertices[next]];
      limit = fixed.x - outwards * (fixed.across[opposite(side)] + kBesideBox);
      if (fixed.isBorder() && fixed.owner == vertex.cluster &&
          problem_.clusters[fixed.owner].hasSideTitle()) {
        limit -= outwards * problem_.clusters[fixed.owner].title.width;
      }
    }
    return vertex.face(side) + outwards * std::max(0.0, (limit - vertex.face(side)) * outwards);
  }

  [[nodiscard]] Gap gapBetween(int left, int right) const {
    const LayerVertex& first = graph_.vertices[left];
    const LayerVertex& second = graph_.vertices[right];
    const double bodies = first.across[kRight] + second.across[kLeft];
    const double now = std::abs(left - right) == 1 ? std::abs(second.x - first.x) : kFar;
    if (first.kind == second.kind) return {std::min(now, bodies + kSideStep), 0};
    const bool labelFirst = first.kind == EntryKind::Label;
    const double reach = (labelFirst ? first : second).along[kUp] - kLabelInset + kEndMargin;
    const double slope = std::min(transits_[labelFirst ? right : left].slope, kFlattestSlope);
    const double wanted = bodies + (first.owner == second.owner ? kSideMargin : kBesideBox);
    const double least = std::min(now, wanted);
    return {least, wanted - least + slope * reach};
  }

  [[nodiscard]] bool isLabel(int vertex) const { return graph_.vertices[vertex].kind == EntryKind::Label; }

  // From the dummy of the label at a place of a run, to that label.
  [[nodiscard]] int stepToLabel(std::span<const int> run, int at) const {
    return at > 0 && run[at - 1] == run[at] - stepOf(problem_.settings.labelSide) ? 1 : -1;
  }

  // Puts the places into xs_, and answers how far the edges are from where they would be.
  double fitRun(std::span<const int> run, Interval limits) {
    gaps_.assign(1, {0, 0});
    for (int at = 1; at < sizeOf(run); ++at) gaps_.push_back(gapBetween(run[at - 1], run[at]));
    const auto weightOf = [&](int dummy) {
      return 1 / (kVerticalSlope + std::min(transits_[dummy].slope, kFlattestSlope));
    };
    for (int at = 0; at < sizeOf(run); ++at) {
      const int dummy = isLabel(run[at]) ? at - stepToLabel(run, at) : at;
      const double beside = (at - dummy) * gaps_[std::max(at, dummy)].least;
      spreader_.add(transits_[run[dummy]].x + beside, dummy != at ? kLabelWeight : weightOf(run[at]),
                    gaps_[at].least);
    }
    const Interval middles{limits.low + graph_.vertices[run.front()].across[kLeft],
                           limits.high - graph_.vertices[run.back()].across[kRight]};
    if (spreader_.scaleWithin(middles.widened(kRounding)) < 1) {
      spreader_ = {};
      return kFar;
    }
    double astray = 0;
    xs_.resize(run.size());
    spreader_.finish(middles.widened(kRounding), [&](int at, double x) {
      xs_[at] = x;
      if (isLabel(run[at])) return;
      const Transit& transit = transits_[run[at]];
      astray += std::abs(x - transit.x) / std::sqrt(1 + transit.slope * transit.slope);
    });
    return astray;
  }

  // A label changes sides where that spares the edges a bend.
  void chooseSides(std::span<int> run, Interval limits) {
    double least = fitRun(run, limits);
    for (int at = 0; at < sizeOf(run) && least > kLeastSideGain; ++at) {
      if (!isLabel(run[at])) continue;
      const int dummy = at - stepToLabel(run, at);
      std::swap(run[at], run[dummy]);
      if (const double astray = fitRun(run, limits); astray < least - kLeastSideGain) {
        least = astray;
        at = std::max(at, dummy);
      } else {
        std::swap(run[at], run[dummy]);
      }
    }
  }

  void slideRun(std::span<int> run, double leftmost, double rightmost) {
    if (sizeOf(run) <= kLongestRunToTurn) chooseSides(run, {leftmost, rightmost});
    if (fitRun(run, {leftmost, rightmost}) == kFar) return;
    for (int at = 0; at < sizeOf(run); ++at) graph_.vertices[run[at]].x = xs_[at];

    // Each label now lies against its dummy. It shares the room beyond it with the next edge.
    for (int at = 0; at < sizeOf(run); ++at) {
      if (!isLabel(run[at])) continue;
      const int toLabel = stepToLabel(run, at);
      double& x = graph_.vertices[run[at]].x;
      const double own = gaps_[std::max(at, at - toLabel)].slant;
      const int next = at + toLabel;
      const bool isLast = next < 0 || next == sizeOf(run);
      const Gap beyond = isLast ? Gap{0, 0} : gaps_[std::max(at, next)];
      const double half = graph_.vertices[run[at]].across[kLeft];
      const double limit = !isLast       ? graph_.vertices[run[next]].x
                           : toLabel < 0 ? leftmost + half
                                         : rightmost - half;
      const double room = std::max(0.0, (limit - x) * toLabel - beyond.least);
      x += toLabel * own * std::min(kMostSlants, room / (own + beyond.slant + 1e-9));
    }
  }

  const Problem& problem_;
  LayeredGraph& graph_;
  std::span<const Transit> transits_;
  Both<Horizontal, double> sides_{{kFar, -kFar}};
  std::vector<Gap> gaps_;
  std::vector<double> xs_;
  Spreader spreader_;
};

}  // namespace

void alignLabelDummies(const Problem& problem, LayeredGraph& graph, Cancellation& cancellation) {
  const auto isLabelled = [](const LayeredEdge& edge) { return edge.labelVertex != kNone; };
  if (std::none_of(graph.edges.begin(), graph.edges.end(), isLabelled)) return;
  const std::vector<Transit> transits = transitsOf(problem, graph, cancellation);
  LabelSlider slider(problem, graph, transits);
  for (int layer = 0; layer < sizeOf(graph.layers); ++layer) slider.slideLayer(graph.ofLayer.edit(layer));
}

}  // namespace sugi::layout
