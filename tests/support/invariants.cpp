#include "invariants.hpp"

#include "arrangement_invariants.hpp"
#include "base/trig.hpp"
#include "layout/geometry/box_index.hpp"
#include "layout/geometry/polyline.hpp"
#include "layout/geometry/terminal.hpp"
#include "rank_invariants.hpp"

namespace sugi::testing {
namespace {

using namespace layout;

constexpr double kRounding = 0.05;
constexpr double kGraze = 1;     // an edge may cut this deep into a shape
constexpr double kTipSlack = 2;  // a tip may be this far from its place
constexpr double kAdrift = 25;   // a label is further than this from its owner

std::string named(const char* kind, int number) { return kind + std::to_string(number); }

bool holds(const Box& outer, const Box& inner) {
  const Box loose = grown(outer, kRounding);
  return contains(loose, {inner.left, inner.top}) && contains(loose, {inner.right, inner.bottom});
}

bool collide(const Box& a, const Box& b) {
  return std::min(a.right, b.right) - std::max(a.left, b.left) > kRounding &&
         std::min(a.bottom, b.bottom) - std::max(a.top, b.top) > kRounding;
}

// From a point to a closed polygon; negative inside it.
double signedDistance(const std::vector<Point>& polygon, Point p) {
  double least = kFar;
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point a = polygon[i];
    const Point b = polygon[(i + 1) % polygon.size()];
    const double share = a == b ? 0 : std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
    least = std::min(least, distance(p, between(a, b, share)));
    if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)) inside = !inside;
  }
  return inside ? -least : least;
}

std::vector<Point> polygonOf(const Box& box) {
  const std::array<Point, 4> corners = cornersOf(box);
  return {corners.begin(), corners.end()};
}

class Checker {
 public:
  Checker(const Problem& problem, const Result& result) : problem_(problem), result_(result) {}

  std::vector<Fault> invariants() {
    if (!isComplete() || !listThings()) return faults_;
    checkOverlaps();
    checkClusters();
    for (int e = 0; e < sizeOf(problem_.edges); ++e) checkEdge(e);
    for (const Fault& fault : brokenArrangements(problem_, result_)) report(fault.kind, fault.detail);
    if (!hasArrangedRanks(problem_)) {
      for (const Fault& fault : brokenRankConstraints(problem_, result_)) report(fault.kind, fault.detail);
    }
    if (problem_.settings.maxWidth > 0 && !result_.tooWide &&
        result_.size.width > problem_.settings.maxWidth + kRounding) {
      report("wider than the limit", std::to_string(result_.size.width));
    }
    return faults_;
  }

  std::vector<Fault> blemishes() {
    if (!isComplete() || !listThings()) return faults_;
    for (int e = 0; e < sizeOf(problem_.edges); ++e) {
      if (problem_.settings.routing == Routing::None || !problem_.edges[e].visible) continue;
      flattenRoute(result_, result_.edges[e], 0.1, line_);
      checkLabelsBeside(e);
      if (avoidsObstacles()) checkClearOfLabelsAndClusters(e);
    }
    return faults_;
  }

 private:
  enum class Kind { Node, Title, EdgeLabel, LooseLabel, NodeLabel };

  struct Thing {
    Kind kind;
    int owner;
    Box box;
    std::string name;
  };

  void report(const std::string& kind, const std::string& detail) {
    const auto isKnown = [&](const Fault& fault) { return fault.kind == kind; };
    if (std::none_of(faults_.begin(), faults_.end(), isKnown)) faults_.push_back({kind, detail});
  }

  std::string edgeName(int e) const {
    const Edge& edge = problem_.edges[e];
    return named("edge ", e) + named(" (n", edge.tail.node) + named(" -> n", edge.head.node) + ")";
  }

  Box nodeBox(int n) const { return boxAround(result_.nodes[n].centre, problem_.nodes[n].size); }

  bool avoidsObstacles() const {
    const Routing routing = problem_.settings.routing;
    return routing != Routing::Line && routing != Routing::None;
  }

  std::vector<Point> outlineOf(int n) const {
    constexpr int kEllipseCorners = 96;
    const Node& node = problem_.nodes[n];
    if (node.outline == Outline::Box || (node.outline == Outline::Polygon && node.cornerCount < 3))
      return polygonOf(nodeBox(n));
    const bool round = node.outline == Outline::Ellipse;
    std::vector<Point> outline(round ? kEllipseCorners : node.cornerCount, result_.nodes[n].centre);
    for (int i = 0; i < sizeOf(outline); ++i) {
      const double angle = 2 * kPi * i / kEllipseCorners;
      outline[i] =
          outline[i] + (round ? Point{cosine(angle) * node.size.width, sine(angle) * node.size.height} * 0.5
                              : problem_.corners[node.firstCorner + i]);
    }
    return outline;
  }

  bool isComplete() {
    if (result_.nodes.size() != problem_.nodes.size() || result_.edges.size() != problem_.edges.size() ||
        result_.clusters.size() != problem_.clusters.size()) {
      report("parts lost", "the arrays differ in size");
      return false;
    }
    for (int e = 0; e < sizeOf(result_.edges); ++e) {
      const RoutedEdge& route = result_.edges[e];
      const bool whole = route.pointCount >= 4 && route.pointCount % 3 == 1 && route.firstPoint >= 0 &&
                         route.firstPoint + route.pointCount <= sizeOf(result_.points);
      if (!whole && (problem_.settings.routing != Routing::None || route.pointCount != 0))
        report("edge lost", edgeName(e));
      if (!whole) continue;
      double sum = route.tailTip.x + route.tailTip.y + route.headTip.x + route.headTip.y;
      for (const Point p : result_.curve(route)) sum += p.x + p.y;
      if (!std::isfinite(sum)) report("number not finite", edgeName(e));
    }
    if (!std::isfinite(result_.size.width + result_.size.height)) report("number not finite", "the size");
    return faults_.empty();
  }

  void checkInBounds(const Box& box, const std::string& name, double slack = 0) {
    if (!holds(grown({0, 0, result_.size.width, result_.size.height}, slack), box))
      report("out of bounds", name);
  }

  // Answers whether all are finite.
  bool listThings() {
    bool finite = true;
    const auto add = [&](Kind kind, int owner, Point middle, Size size, const char* name) {
      if (kind != Kind::Node && isEmpty(size)) return;
      const Thing& thing =
          things_.emplace_back(Thing{kind, owner, boxAround(middle, size), named(name, owner)});
      finite &= std::isfinite(middle.x + middle.y);
      if (!finite) return report("number not finite", thing.name);
      index_.add(thing.box, sizeOf(things_) - 1);
    };
    for (int n = 0; n < sizeOf(problem_.nodes); ++n) {
      if (problem_.nodes[n].standIn) continue;
      add(Kind::Node, n, result_.nodes[n].centre, problem_.nodes[n].size, "n");
      add(Kind::NodeLabel, n, result_.nodes[n].outerLabel, problem_.nodes[n].outerLabel,
          "the outer label of n");
    }
    for (int c = 0; c < sizeOf(problem_.clusters); ++c) {
      if (result_.clusters[c].drawn)
        add(Kind::Title, c, result_.clusters[c].title, problem_.clusters[c].title, "the title of cluster ");
    }
    for (int e = 0; e < sizeOf(problem_.edges); ++e) {
      const Edge& edge = problem_.edges[e];
      const RoutedEdge& route = result_.edges[e];
      if (!edge.visible) continue;
      add(Kind::EdgeLabel, e, route.label, edge.label, "the label of edge ");
      add(Kind::LooseLabel, e, route.outerLabel, edge.outerLabel, "the outer label of edge ");
      add(Kind::LooseLabel, e, route.tailLabel, edge.tail.label, "the tail label of edge ");
      add(Kind::LooseLabel, e, route.headLabel, edge.head.label, "the head label of edge ");
    }
    return finite;
  }

  void checkOverlaps() {
    for (const Thing& thing : things_) {
      checkInBounds(thing.box, thing.name);
      index_.each(thing.box, [&](const Box& box, int id) {
        const Thing& other = things_[id];
        if (&other <= &thing || !collide(thing.box, box)) return;
        const int nodes = (thing.kind == Kind::Node ? 1 : 0) + (other.kind == Kind::Node ? 1 : 0);
        report(nodes == 2   ? "node on node"
               : nodes == 1 ? "label on node"
                            : "label on label",
               thing.name + " and " + other.name);
      });
    }
  }

  void checkClusters() {
    std::vector<bool> hasNodes(problem_.clusters.size());
    for (int n = 0; n < sizeOf(problem_.nodes); ++n) {
      const int home = problem_.nodes[n].cluster;
      if (home != kNone && !holds(result_.clusters[home].box, nodeBox(n)))
        report("node outside its cluster", named("n", n));
      for (int c = home; c != kNone && !hasNodes[c]; c = problem_.clusters[c].parent) hasNodes[c] = true;
    }
    for (int c = sizeOf(hasNodes) - 1; c >= 0; --c) {
      const Cluster& cluster = problem_.clusters[c];
      if (!isEmpty(cluster.least) || laneKindOf(problem_, c) != Lanes::None) hasNodes[c] = true;
      if (hasNodes[c] && cluster.parent != kNone) hasNodes[cluster.parent] = true;
    }
    BoxIndex earlier;
    for (int c = 0; c < sizeOf(problem_.clusters); ++c) {
      const auto& [drawn, box, title, lane, start, header] = result_.clusters[c];
      const Cluster& cluster = problem_.clusters[c];
      const std::string name = named("cluster ", c);
      if (drawn != hasNodes[c]) report("cluster drawn or left out wrongly", name);
      if (!drawn) continue;
      checkInBounds(box, name);
      if (cluster.parent != kNone && !holds(result_.clusters[cluster.parent].box, box))
        report("cluster outside its parent", name);
      if (!isEmpty(cluster.title) && !holds(box, boxAround(title, cluster.title)))
        report("title outside its cluster", name);
      checkStrangers(c);
      earlier.each(box, [&, &own = box](const Box& other, int d) {
        if (problem_.clusters[d].parent == cluster.parent && collide(own, other))
          report("cluster on cluster", name + named(" and ", d));
      });
      earlier.add(box, c);
    }
  }

  void checkStrangers(int c) {
    const Box& box = result_.clusters[c].box;
    index_.each(box, [&](const Box& other, int id) {
      const Thing& thing = things_[id];
      if (!collide(box, other) || (thing.kind != Kind::Node && thing.kind != Kind::Title)) return;
      if (isInside(problem_, thing.kind == Kind::Node ? problem_.nodes[thing.owner].cluster : thing.owner, c))
        return;
      report(thing.kind == Kind::Node ? "stranger in cluster" : "title on another cluster",
             thing.name + named(" in cluster ", c));
    });
  }

  void checkEdge(int e) {
    if (problem_.settings.routing == Routing::None) return;
    const Edge& edge = problem_.edges[e];
    const RoutedEdge& route = result_.edges[e];
    const std::span<const Point> curve = result_.curve(route);
    checkEnd(e, edge.tail, route.tailTip, curve.front());
    checkEnd(e, edge.head, route.headTip, curve.back());
    flattenRoute(result_, route, 0.1, line_);
    if (problem_.settings.routing == Routing::Ortho && edge.radius == 0) {
      for (std::size_t i = 1; i < line_.size(); ++i) {
        const Box segment = spanned(line_[i - 1], line_[i]);
        if (std::min(width(segment), height(segment)) > kRounding) report("slanted segment", edgeName(e));
      }
    }
    if (!edge.visible) return;
    Box bounds = kNoBox;
    for (const Point p : line_) bounds = united(bounds, p);
    checkInBounds(bounds, edgeName(e), kGraze);
    if (avoidsObstacles()) checkClearOfNodesAndTexts(e);
  }

  void checkEnd(int e, const End& end, Point tip, Point curveEnd) {
    if (distance(tip, curveEnd) > end.arrow + kGraze) report("gap before the tip", edgeName(e));
    const Point middle = result_.nodes[end.node].centre;
    const Box target = end.port ? moved(*end.port, middle) : nodeBox(end.node);
    const Point way = directionOf(end.compass);
    const Point off = tip - centre(target);
    if (const int cluster = borderAt(problem_, end); cluster != kNone) {
      if (std::abs(signedDistance(polygonOf(result_.clusters[cluster].box), tip)) > kTipSlack)
        report("end off its cluster", edgeName(e));
    } else if (distanceTo(target, tip) > kTipSlack) {
      report(end.port ? "end off its port" : "end off its node", edgeName(e));
    } else if (way != Point{}) {
      const auto fits = [](double wanted, double actual, double size) {
        return wanted == 0 ? std::abs(actual) <= size / 4 + kTipSlack : wanted * actual >= -kTipSlack;
      };
      if (end.shared == kNone && !(fits(way.x, off.x, width(target)) && fits(way.y, off.y, height(target))))
        report("end off its compass point", edgeName(e));
    } else if (end.clip && !end.port && std::abs(signedDistance(outlineOf(end.node), tip)) > kTipSlack) {
      report("end off its outline", edgeName(e));
    }
  }

  // Calls visit(thing, a, b) for each segment of line_ that cuts into a thing's box.
  template <typename Visit>
  void eachThingCut(Visit visit) {
    for (std::size_t i = 1; i < line_.size(); ++i) {
      index_.each(spanned(line_[i - 1], line_[i]), [&](const Box& box, int id) {
        if (segmentMeets(line_[i - 1], line_[i], grown(box, -kGraze)))
          visit(things_[id], line_[i - 1], line_[i]);
      });
    }
  }

  bool cutsOutline(int n, Point a, Point b) const {
    if (problem_.nodes[n].outline == Outline::Box) return true;
    const std::vector<Point> outline = outlineOf(n);
    // No point within the distance to the outline can be inside it.
    for (double walked = 0; walked <= distance(a, b);) {
      const double away = signedDistance(outline, a + unit(b - a) * walked);
      if (away < -kGraze) return true;
      walked += std::max(away, kGraze);
    }
    return false;
  }

  void checkClearOfNodesAndTexts(int e) {
    const Edge& edge = problem_.edges[e];
    eachThingCut([&](const Thing& thing, Point a, Point b) {
      const auto hidesIt = [&](const Cover& cover) {
        return cover.edge == e && cover.owner == thing.owner &&
               (cover.kind == LabelKind::Title) == (thing.kind == Kind::Title);
      };
      if (thing.kind != Kind::Node && thing.kind != Kind::NodeLabel &&
          std::none_of(result_.covers.begin(), result_.covers.end(), hidesIt))
        report("edge seen through text", edgeName(e) + " and " + thing.name);
      if (thing.kind != Kind::Node || thing.owner == edge.tail.node || thing.owner == edge.head.node) return;
      if (cutsOutline(thing.owner, a, b)) report("edge through node", edgeName(e) + " and " + thing.name);
    });
  }

  void checkClearOfLabelsAndClusters(int e) {
    const Edge& edge = problem_.edges[e];
    const auto stopsOutside = [](const End& end) { return end.clip && !end.port; };
    eachThingCut([&](const Thing& thing, Point a, Point b) {
      if (thing.kind == Kind::EdgeLabel) report("edge behind label", edgeName(e) + " and " + thing.name);
      const bool isOwn =
          thing.kind == Kind::Node && (thing.owner == edge.tail.node || thing.owner == edge.head.node);
      if (isOwn && stopsOutside(edge.tail) && stopsOutside(edge.head) && cutsOutline(thing.owner, a, b))
        report("edge through its own node", edgeName(e));
    });
    for (int c = 0; c < sizeOf(problem_.clusters); ++c) {
      if (!result_.clusters[c].drawn || result_.clusters[c].lane ||
          isInside(problem_, problem_.nodes[edge.tail.node].cluster, c) ||
          isInside(problem_, problem_.nodes[edge.head.node].cluster, c)) {
        continue;
      }
      for (std::size_t i = 1; i < line_.size(); ++i) {
        if (segmentMeets(line_[i - 1], line_[i], grown(result_.clusters[c].box, -kGraze)))
          report("edge through foreign cluster", edgeName(e) + named(" and cluster ", c));
      }
    }
  }

  void checkLabelsBeside(int e) {
    if (isEmpty(problem_.edges[e].label)) return;
    const Box near = grown(boxAround(result_.edges[e].label, problem_.edges[e].label), kAdrift);
    for (std::size_t i = 1; i < line_.size(); ++i) {
      if (segmentMeets(line_[i - 1], line_[i], near)) return;
    }
    report("label adrift", edgeName(e));
  }

  const Problem& problem_;
  const Result& result_;
  std::vector<Fault> faults_;
  std::vector<Thing> things_;
  BoxIndex index_;
  std::vector<Point> line_;  // the edge in hand
};

}  // namespace

std::vector<Fault> brokenInvariants(const Problem& problem, const Result& result) {
  return Checker(problem, result).invariants();
}

std::vector<Fault> blemishes(const Problem& problem, const Result& result) {
  return Checker(problem, result).blemishes();
}

std::string describe(const std::vector<Fault>& faults) {
  std::string text;
  for (const Fault& fault : faults) text += fault.kind + ": " + fault.detail + "\n";
  return text;
}

}  // namespace sugi::testing
