// Each label takes its cheapest free spot; then those that fared badly try to displace one neighbour
// (the ejection step of Alvim and Taillard 2009).
#include "layout/labels/outer_labels.hpp"

#include <cstdint>
#include <optional>

#include "base/trig.hpp"
#include "layout/labels/spots.hpp"
#include "layout/repair/repair.hpp"
#include "layout/space/box_index.hpp"
#include "layout/space/polyline.hpp"

namespace sugi::layout {
namespace {

constexpr double kElbowRoom = 0.75;    // kept free round every label
constexpr double kEdgeCost = 45;       // for covering an edge
constexpr double kMainEdgeCost = 250;  // the same for an edge's main label, which may lie anywhere along it
constexpr double kBorderCost = 12;     // for covering a cluster's border
constexpr double kNearby = 3.5;        // a label this close to another edge might be taken for that edge's
constexpr double kNearbyCost = 6;
constexpr double kStrayCost = 1000;  // for finding no spot by the owner
constexpr double kContent = 12;      // a label that pays no more than this displaces nobody
constexpr int kMostDisplacements = 8;

// Boxes looked at. Past these, labels no longer avoid lines, or no longer displace each other.
constexpr std::int64_t kLineWork = 100'000'000;
constexpr std::int64_t kDisplacementWork = 30'000'000;

constexpr int kImmovable = -1;
constexpr int kBorder = -1;

std::vector<LooseLabel> looseLabelsOf(const Problem& problem, const Result& result) {
  std::vector<LooseLabel> labels;
  const auto note = [&](LabelKind kind, int owner, Size size) {
    if (!isEmpty(size)) labels.push_back({kind, owner, size});
  };
  // Those with the least freedom choose first.
  const int edgeCount = sizeOf(problem.edges);
  for (int e = 0; e < edgeCount; ++e) {
    if (problem.edges[e].visible) note(LabelKind::Main, e, problem.edges[e].label);
  }
  const std::size_t mainCount = labels.size();
  for (int e = 0; e < edgeCount; ++e) {
    note(LabelKind::Head, e, problem.edges[e].head.label);
    note(LabelKind::Tail, e, problem.edges[e].tail.label);
  }
  for (int n = 0; n < sizeOf(problem.nodes); ++n) {
    note(LabelKind::OfNode, n, problem.nodes[n].outerLabel);
  }
  for (int e = 0; e < edgeCount; ++e) note(LabelKind::OfEdge, e, problem.edges[e].outerLabel);
  // In a plain layered drawing, main labels have their room already, unless a crossing keeps one from its
  // edge.
  const Routing routing = problem.settings.routing;
  const bool plain = routing == Routing::Spline || routing == Routing::Curved || routing == Routing::Polyline;
  if (labels.empty() || labels.size() > mainCount || !plain || mayNeedRepair(problem, result)) return labels;
  const auto isHome = [&](const LooseLabel& label) { return liesByItsEdge(label, result); };
  if (std::all_of(labels.begin(), labels.end(), isHome)) labels.clear();
  return labels;
}

Point& placeOf(const LooseLabel& label, Result& result) {
  if (label.kind == LabelKind::OfNode) return result.nodes[label.owner].outerLabel;
  RoutedEdge& edge = result.edges[label.owner];
  if (label.kind == LabelKind::Main) return edge.label;
  if (label.kind == LabelKind::OfEdge) return edge.outerLabel;
  return label.kind == LabelKind::Head ? edge.headLabel : edge.tailLabel;
}

class LabelPlacer {
 public:
  LabelPlacer(const Problem& problem, const Result& result, const std::vector<LooseLabel>& labels)
      : problem_(problem), result_(result), labels_(labels), placed_(labels.size()) {
    indexNodes();
    indexClusters();
    indexEdges();
  }

  void run() {
    const int count = sizeOf(labels_);
    std::vector<int> waiting;
    for (int i = 0; i < count; ++i) {
      if (!keepsItsPlace(i)) waiting.push_back(i);
    }
    for (const int i : waiting) settle(i, bestSpot(i));
    const std::int64_t limit = work() + kDisplacementWork;
    for (int i = 0; i < count && work() < limit; ++i) {
      if (placed_[i].cost > kContent) displaceFor(i);
    }
  }

  [[nodiscard]] Point centreOf(int label) const { return placed_[label].centre; }

 private:
  struct Piece {
    Point from;
    Point to;
    int edge;  // or kBorder
  };

  [[nodiscard]] std::int64_t work() const { return solids_.work() + lines_.work(); }
  [[nodiscard]] Box boxAt(int label, Point centre) const { return boxAround(centre, labels_[label].size); }

  void addPiece(Point from, Point to, int edge) {
    lines_.add(spanned(from, to), sizeOf(pieces_));
    pieces_.push_back({from, to, edge});
  }

  void indexNodes() {
    for (std::size_t n = 0; n < problem_.nodes.size(); ++n) {
      solids_.add(boxAround(result_.nodes[n].centre, problem_.nodes[n].size), kImmovable);
    }
  }

  void indexClusters() {
    for (std::size_t c = 0; c < problem_.clusters.size(); ++c) {
      const auto& [drawn, box, title] = result_.clusters[c];
      if (!drawn) continue;
      if (!isEmpty(problem_.clusters[c].title))
        solids_.add(boxAround(title, problem_.clusters[c].title), kImmovable);
      for (const double x : {box.left, box.right}) addPiece({x, box.top}, {x, box.bottom}, kBorder);
      for (const double y : {box.top, box.bottom}) addPiece({box.left, y}, {box.right, y}, kBorder);
    }
  }

  void indexEdges() {
    std::vector<Point> line;
    for (int e = 0; e < sizeOf(problem_.edges); ++e) {
      const Edge& edge = problem_.edges[e];
      if (!edge.visible || result_.edges[e].pointCount == 0) continue;
      flattenRoute(result_, result_.edges[e], 1, line);
      for (std::size_t i = 1; i < line.size(); ++i) addPiece(line[i - 1], line[i], e);
    }
  }

  void settle(int label, Spot spot) {
    placed_[label] = spot;
    solids_.add(boxAt(label, spot.centre), label);
  }

  // A main label that covers nothing stays where it is, and no other may displace it.
  bool keepsItsPlace(int label) {
    if (labels_[label].kind != LabelKind::Main) return false;
    const Spot present{result_.edges[labels_[label].owner].label, 0};
    if (!isFree(label, present.centre) || costWithLines(label, present, kEdgeCost) >= kEdgeCost ||
        !liesByItsEdge(labels_[label], result_))
      return false;
    placed_[label] = present;
    solids_.add(boxAt(label, present.centre), kImmovable);
    return true;
  }

  // Calls test(label or kImmovable) for what is in the way of a label, until it answers true.
  template <typename Test>
  bool anyInTheWay(int label, Point centre, Test test) {
    const Box room = grown(boxAt(label, centre), kElbowRoom);
    return solids_.any(room, [&](const Box& box, int other) {
      if (other == kImmovable) return overlap(room, box) && test(other);
      // The index still holds the places that a label has left.
      return other != label && overlap(room, boxAt(other, placed_[other].centre)) && test(other);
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
      return other == kImmovable || other != *rival;
    });
    return hopeless ? std::nullopt : rival;
  }

  // The spot's own cost and that of the lines under it. Counting stops at `limit`.
  double costWithLines(int label, Spot spot, double limit) {
    if (lines_.work() > kLineWork) return spot.cost;
    const Box box = boxAt(label, spot.centre);
    const Box surroundings = grown(box, kNearby);
    const int ownEdge = labels_[label].kind == LabelKind::OfNode ? kNone : labels_[label].owner;
    const double edgeCost = labels_[label].kind == LabelKind::Main ? kMainEdgeCost : kEdgeCost;
    double cost = spot.cost;
    bool nearAnother = false;
    covered_.clear();
    lines_.any(surroundings, [&](const Box&, int id) {
      const Piece& piece = pieces_[id];
      if (!pieceMeets(piece.from, piece.to, surroundings)) return false;
      if (!pieceMeets(piece.from, piece.to, box)) {
        nearAnother |= piece.edge != kBorder && piece.edge != ownEdge;
      } else if (std::find(covered_.begin(), covered_.end(), piece.edge) == covered_.end()) {
        covered_.push_back(piece.edge);
        cost += piece.edge == kBorder ? kBorderCost : edgeCost;
      }
      return cost >= limit;
    });
    return cost + (nearAnother ? kNearbyCost : 0);
  }

  Spot bestSpot(int label) {
    const std::vector<Spot> spots = spotsFor(labels_[label], problem_, result_);
    Spot best{{}, kFar};
    for (const Spot& spot : spots) {
      if (spot.cost >= best.cost) break;
      if (!isFree(label, spot.centre)) continue;
      const double cost = costWithLines(label, spot, std::min(best.cost, kStrayCost));
      if (cost < best.cost) best = {spot.centre, cost};
    }
    return best.cost < kFar ? best : strayFrom(label, spots.front().centre);
  }

  // Spirals outwards. The radius grows by a share of itself, so that any crowd is soon left behind.
  Spot strayFrom(int label, Point origin) {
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
    for (const Spot& spot : spotsFor(labels_[label], problem_, result_)) {
      const Spot own = placed_[label];
      if (spot.cost >= own.cost || tries == kMostDisplacements) return;
      const std::optional<int> rival = soleRival(label, spot.centre);
      if (!rival) continue;
      const double cost = costWithLines(label, spot, own.cost);
      if (cost >= own.cost) continue;
      ++tries;
      settle(label, {spot.centre, cost});
      const Spot refuge = bestSpot(*rival);
      if (cost + refuge.cost < own.cost + placed_[*rival].cost) {
        settle(*rival, refuge);
        return;
      }
      placed_[label] = own;
    }
  }

  const Problem& problem_;
  const Result& result_;
  const std::vector<LooseLabel>& labels_;
  std::vector<Spot> placed_;
  BoxIndex solids_;  // ids are labels, or kImmovable
  BoxIndex lines_;   // ids are pieces
  std::vector<Piece> pieces_;
  std::vector<int> covered_;
  struct {
    Point origin;
    double radius = 0;
  } lastStray_;
};

}  // namespace

void placeOuterLabels(const Problem& problem, Result& result) {
  const std::vector<LooseLabel> labels = looseLabelsOf(problem, result);
  if (labels.empty()) return;
  LabelPlacer placer(problem, result, labels);
  placer.run();
  for (int i = 0; i < sizeOf(labels); ++i) placeOf(labels[i], result) = placer.centreOf(i);
}

}  // namespace sugi::layout
