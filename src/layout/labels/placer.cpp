// Each label takes its cheapest free candidate; then those that fared badly try to displace one neighbour
// (the ejection step of Alvim and Taillard 2009).
#include "layout/labels/placer.hpp"

#include "base/trig.hpp"
#include "layout/geometry/obstacles.hpp"
#include "layout/labels/candidates.hpp"
#include "layout/labels/covers.hpp"
#include "layout/labels/titles.hpp"

namespace sugi::layout {
namespace {

constexpr double kElbowRoom = 0.75;    // kept free round every label
constexpr double kEdgeCost = 120;      // for covering an edge
constexpr double kMainEdgeCost = 400;  // the same for an edge's main label, which may lie anywhere along it
constexpr double kBorderCost = 12;     // for covering a cluster's border
constexpr double kNearby = 3.5;        // a label this close to another edge might be taken for that edge's
constexpr double kNearbyCost = 6;
constexpr double kStrayCost = 1000;  // for finding no candidate by the owner
constexpr double kContent = 12;      // a label that pays no more than this displaces nobody
constexpr int kMostDisplacements = 8;

// Boxes looked at. Past this, labels no longer displace each other: in a crowd that seldom helps.
constexpr std::int64_t kDisplacementWork = 4'000'000;
constexpr std::int64_t kDisplacementWorkOfLabel = 200;  // on top of that

constexpr double kHug = 3;  // from a main label to its edge
constexpr double kFarthestFromEdge = 14;

// Those with the least freedom come first.
std::vector<Label> labelsOf(const Problem& problem, Result& result) {
  std::vector<Label> labels;
  const auto note = [&](LabelKind kind, int owner, Size size, Point& place) {
    if (!isEmpty(size)) labels.push_back({kind, owner, size, &place});
  };
  const int edgeCount = sizeOf(problem.edges);
  for (int edge = 0; edge < edgeCount; ++edge) {
    if (problem.edges[edge].visible)
      note(LabelKind::Main, edge, problem.edges[edge].label, result.edges[edge].label);
  }
  for (int edge = 0; edge < edgeCount; ++edge) {
    note(LabelKind::Head, edge, problem.edges[edge].head.label, result.edges[edge].headLabel);
    note(LabelKind::Tail, edge, problem.edges[edge].tail.label, result.edges[edge].tailLabel);
  }
  for (int node = 0; node < sizeOf(problem.nodes); ++node)
    note(LabelKind::OfNode, node, problem.nodes[node].outerLabel, result.nodes[node].outerLabel);
  for (int edge = 0; edge < edgeCount; ++edge)
    note(LabelKind::OfEdge, edge, problem.edges[edge].outerLabel, result.edges[edge].outerLabel);
  return labels;
}

std::optional<Point> givenPlaceOf(const Problem& problem, const Label& label) {
  if (label.kind == LabelKind::OfNode) return problem.given->nodes[label.owner].outerLabel;
  if (!problem.keepsCurveOf(label.owner)) return std::nullopt;
  const GivenEdge& edge = *problem.givenCurveOf(label.owner);
  switch (label.kind) {
    case LabelKind::Tail: return edge.tailLabel;
    case LabelKind::Head: return edge.headLabel;
    case LabelKind::OfEdge: return edge.outerLabel;
    default: return edge.label;
  }
}

class LabelPlacer {
 public:
  LabelPlacer(const Problem& problem, const Placement& placement, Result& result,
              const std::vector<Label>& labels, Cancellation& cancellation)
      : problem_(problem),
        result_(result),
        labels_(labels),
        placement_(placement),
        placed_(labels.size()),
        kept_(labels.size()),
        obstacles_(problem, placement, cancellation),
        taken_(&cancellation),
        edges_(sizeOf(problem.edges), cancellation) {
    for (int edge = 0; edge < sizeOf(problem.edges); ++edge) {
      if (!problem.edges[edge].visible) continue;
      flattenRoute(result, result.edges[edge], kGraze, line_);
      edges_.setFlattened(edge, line_);
      cancellation.count(sizeOf(line_));
    }
  }

  void run() {
    slideTitles(problem_, edges_, result_);
    for (int cluster = 0; cluster < sizeOf(problem_.clusters); ++cluster) {
      const Size title = problem_.clusters[cluster].title;
      if (result_.clusters[cluster].drawn && !isEmpty(title))
        obstacles_.solids.add(boxAround(result_.clusters[cluster].title, title), kNone);
    }
    const int count = sizeOf(labels_);
    for (int i = 0; problem_.given && i < count; ++i) keepGivenPlace(i);
    std::vector<int> waiting;
    for (int i = 0; i < count; ++i) {
      if (!kept_[i] && !keepsItsPlace(i)) waiting.push_back(i);
    }
    for (const int i : waiting) settle(i, bestCandidate(i));
    const std::int64_t limit = work() + kDisplacementWork + kDisplacementWorkOfLabel * count;
    for (int i = 0; i < count && work() < limit; ++i) {
      if (placed_[i].cost > kContent) displaceFor(i);
    }
    for (int i = 0; i < count; ++i) {
      *labels_[i].place = placed_[i].centre;
      if (!kept_[i] && placed_[i].cost >= kEdgeCost && labels_[i].kind != LabelKind::OfNode) noteCovers(i);
    }
  }

 private:
  [[nodiscard]] std::int64_t work() const { return obstacles_.solids.work() + taken_.work() + edges_.work(); }
  [[nodiscard]] Box boxAt(int label, Point centre) const { return boxAround(centre, labels_[label].size); }

  void noteCovers(int label) {
    if (problem_.settings.routing == Routing::None || !problem_.edges[labels_[label].owner].visible) return;
    if (sizeOf(result_.covers) > kMostCovers) return;
    covered_.clear();
    costWithLines(label, placed_[label], kFar);
    for (const int edge : covered_)
      result_.covers.push_back({edge, labels_[label].kind, labels_[label].owner});
  }

  void settle(int label, Candidate candidate) {
    placed_[label] = candidate;
    taken_.add(boxAt(label, candidate.centre), label);
  }

  // How far a box can move to one side before it touches a segment.
  [[nodiscard]] static double freeWay(const Box& box, Side side, Point a, Point b) {
    const Axis axis = axisOf(side);
    const double from = coordinate(a, other(axis));
    const double to = coordinate(b, other(axis));
    const Interval abreast = fromTo(from, to).within(extent(box, other(axis)));
    if (abreast.size() < 0) return kFar;
    const auto wayAt = [&](double level, double otherwise) {
      const Point point = between(a, b, from == to ? otherwise : (level - from) / (to - from));
      return (coordinate(point, axis) - borderOf(box, side)) * signOf(side);
    };
    const Interval ways = fromTo(wayAt(abreast.low, 0), wayAt(abreast.high, 1));
    return ways.high < 0 ? kFar : ways.low;
  }

  // The edge may have left the side of its label's room. The label follows it across the flow, if it can.
  Point besideItsEdge(Box box) {
    for (const bool rising : {false, true}) {
      const Side side = towards(other(placement_.flow), rising);
      double way = kFar;
      for (int at = 1; at < sizeOf(line_); ++at)
        way = std::min(way, freeWay(box, side, line_[at - 1], line_[at]));
      if (way == kFar) continue;
      if (way <= kHug + kGraze) break;
      const Box swept = united(box, moved(box, outwardOf(side) * way));
      const auto stopAt = [&](const Box& other, int) {
        way = std::min(way, (borderOf(other, opposite(side)) - borderOf(box, side)) * signOf(side));
      };
      obstacles_.solids.each(swept, stopAt);
      obstacles_.borders.each(swept, stopAt);
      edges_.any(swept, [&](const Box&, const SegmentIndex::Part& part) {
        way = std::min(way, freeWay(box, side, part.from, part.to));
        return way < kHug;
      });
      return centre(box) + outwardOf(side) * std::max(0.0, way - kHug);
    }
    return centre(box);
  }

  [[nodiscard]] bool liesByItsEdge(const Box& box) const {
    const Box surroundings = grown(box, kFarthestFromEdge);
    const auto passes = [&](Point a, Point b) { return segmentMeets(a, b, surroundings); };
    return std::adjacent_find(line_.begin(), line_.end(), passes) != line_.end();
  }

  // Unless it would cover a node, a title or another label there.
  void keepGivenPlace(int label) {
    const std::optional<Point> place = givenPlaceOf(problem_, labels_[label]);
    if (!place) return;
    const Box box = boxAt(label, *place);
    const auto collides = [&](const Box& other, int) { return overlap(box, other); };
    if (obstacles_.solids.any(box, collides) || taken_.any(box, collides)) return;
    settle(label, {*place, 0});
    kept_[label] = true;
    const Box inner = grown(box, labels_[label].kind == LabelKind::Main ? -kGraze : 0);
    const auto covers = [&](const Box&, const SegmentIndex::Part& part) {
      return segmentMeets(part.from, part.to, inner);
    };
    if (labels_[label].kind != LabelKind::OfNode && edges_.any(inner, covers)) noteCovers(label);
  }

  // A main label that covers nothing stays by its room, and no other may displace it.
  bool keepsItsPlace(int label) {
    placed_[label].cost = kFar;
    const int owner = labels_[label].owner;
    if (labels_[label].kind != LabelKind::Main ||
        !(placement_.labels[owner] || problem_.settings.routing == Routing::Ortho))
      return false;
    const RoutedEdge& edge = result_.edges[owner];
    flattenRoute(result_, edge, kGraze, line_);
    const Point place = besideItsEdge(boxAt(label, edge.label));
    const Box inner = grown(boxAt(label, place), -kGraze);
    const auto covers = [&](const Box&, const SegmentIndex::Part& part) {
      return segmentMeets(part.from, part.to, inner);
    };
    const bool home = liesByItsEdge(boxAt(label, place));
    placed_[label] = {place, home ? 0 : kFar};
    kept_[label] = home && isFree(label, place) && (edges_.work() > kLineWork || !edges_.any(inner, covers));
    if (kept_[label]) settle(label, placed_[label]);
    return kept_[label];
  }

  // Calls test(label) for what is in the way of a label, until it answers true. What cannot move is kNone.
  template <typename Test>
  bool anyInTheWay(int label, Point centre, Test test) {
    const Box room = grown(boxAt(label, centre), kElbowRoom);
    return obstacles_.solids.any(room, [&](const Box& box, int) {
      return overlap(room, box) && test(kNone);
    }) || taken_.any(room, [&](const Box&, int other) {  // it still holds the places that a label has left
      return other != label && overlap(room, boxAt(other, placed_[other].centre)) &&
             test(kept_[other] ? kNone : other);
    });
  }

  bool isFree(int label, Point centre) {
    return !anyInTheWay(label, centre, [](int) { return true; });
  }

  // The one label that keeps another from a place, if nothing else does.
  std::optional<int> soleRival(int label, Point centre) {
    std::optional<int> rival;
    const bool hopeless = anyInTheWay(label, centre, [&](int other) {
      if (!rival) rival = other;
      return other == kNone || other != *rival;
    });
    return hopeless ? std::nullopt : rival;
  }

  // The candidate's own cost and that of the lines under it. Counting stops at `limit`.
  double costWithLines(int label, Candidate candidate, double limit) {
    if (edges_.work() > kLineWork) return candidate.cost;
    const Box box = boxAt(label, candidate.centre);
    const Box surroundings = grown(box, kNearby);
    const int ownEdge = labels_[label].kind == LabelKind::OfNode ? kNone : labels_[label].owner;
    const double edgeCost = labels_[label].kind == LabelKind::Main ? kMainEdgeCost : kEdgeCost;
    double cost = candidate.cost +
                  (obstacles_.borders.any(box, [](const Box&, int) { return true; }) ? kBorderCost : 0);
    bool nearAnother = false;
    covered_.clear();
    edges_.any(surroundings, [&](const Box&, const SegmentIndex::Part& part) {
      if (!segmentMeets(part.from, part.to, surroundings)) return false;
      if (!segmentMeets(part.from, part.to, box)) {
        nearAnother |= part.edge != ownEdge;
      } else if (std::find(covered_.begin(), covered_.end(), part.edge) == covered_.end()) {
        covered_.push_back(part.edge);
        cost += edgeCost;
      }
      return cost >= limit;
    });
    return cost + (nearAnother ? kNearbyCost : 0);
  }

  Candidate bestCandidate(int label) {
    std::vector<Candidate> candidates = candidatesFor(labels_[label], problem_, result_);
    if (labels_[label].kind == LabelKind::Main && placed_[label].cost == 0)
      candidates.insert(candidates.begin(), placed_[label]);
    Candidate best{{}, kFar};
    for (const Candidate& candidate : candidates) {
      if (candidate.cost >= best.cost) break;
      if (!isFree(label, candidate.centre)) continue;
      const double cost = costWithLines(label, candidate, std::min(best.cost, kStrayCost));
      if (cost < best.cost) best = {candidate.centre, cost};
    }
    return best.cost < kFar ? best : strayFrom(label, candidates.front().centre);
  }

  // Spirals outwards. The radius grows by a share of itself, so that any crowd is soon left behind.
  Candidate strayFrom(int label, Point origin) {
    constexpr double kGoldenAngle = 2.399963229728653;
    constexpr double kCrowdRadius = 200;
    // In a large crowd, the label before has shown that the middle is full.
    const bool crowded = lastStray_.radius > kCrowdRadius + 4 * distance(origin, lastStray_.origin);
    double radius = crowded ? 0.8 * lastStray_.radius : 1;
    for (int turn = label;; ++turn) {
      const double angle = (turn % 4096) * kGoldenAngle;
      const Point centre = origin + Point{cosine(angle), sine(angle)} * radius;
      if (radius > kFar || isFree(label, centre)) {
        lastStray_ = {origin, radius};
        return {centre, kStrayCost + radius};
      }
      radius = radius * 1.02 + 0.5;
    }
  }

  void displaceFor(int label) {
    int tries = 0;
    for (const Candidate& candidate : candidatesFor(labels_[label], problem_, result_)) {
      const Candidate own = placed_[label];
      if (candidate.cost >= own.cost || tries == kMostDisplacements) return;
      const std::optional<int> rival = soleRival(label, candidate.centre);
      if (!rival) continue;
      const double cost = costWithLines(label, candidate, own.cost);
      if (cost >= own.cost) continue;
      ++tries;
      settle(label, {candidate.centre, cost});
      const Candidate refuge = bestCandidate(*rival);
      if (cost + refuge.cost < own.cost + placed_[*rival].cost) {
        settle(*rival, refuge);
        return;
      }
      placed_[label] = own;
    }
  }

  const Problem& problem_;
  Result& result_;
  const std::vector<Label>& labels_;
  const Placement& placement_;
  std::vector<Candidate> placed_;
  std::vector<bool> kept_;
  Obstacles obstacles_;
  BoxIndex taken_;  // by the labels placed
  SegmentIndex edges_;
  std::vector<Point> line_;  // of the edge in hand
  std::vector<int> covered_;
  struct {
    Point origin;
    double radius = 0;
  } lastStray_;
};

}  // namespace

void placeLabels(const Problem& problem, const Placement& placement, Result& result,
                 Cancellation& cancellation) {
  const std::vector<Label> labels = labelsOf(problem, result);
  if (!labels.empty() || !problem.clusters.empty())
    LabelPlacer(problem, placement, result, labels, cancellation).run();
}

}  // namespace sugi::layout
