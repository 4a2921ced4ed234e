#include "layout/repair/repair.hpp"

#include <array>

#include "layout/attachment.hpp"
#include "layout/frame.hpp"
#include "layout/repair/way_round.hpp"
#include "layout/route/rounding.hpp"
#include "layout/space/box_index.hpp"
#include "layout/space/polyline.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout {
namespace repair {
namespace {

constexpr double kGraze = 0.6;     // an edge may cut this deep into a box
constexpr double kDetourStep = 4;  // between detours round one obstacle
constexpr int kMostDetourSteps = 4;
constexpr double kLongestDetourLeg = 60;
constexpr double kModestShare = 2;    // a modest detour is this times as long as the route, and
constexpr double kModestExtra = 150;  // this much more
constexpr int kMostHindrances = 40;
constexpr std::int64_t kRepairWork = 60'000'000;  // boxes looked at

// How roomy a detour is. The roomiest that works is taken.
struct Manner {
  double clearance;
  double margin;
  bool sparesAll;  // also labels and foreign clusters
};

constexpr std::array<Manner, 3> kManners{{{2, 6, true}, {2, 6, false}, {-kGraze / 4, kGraze / 2, false}}};

bool staysInLayer(const Edge& edge, const Result& result) {
  const Point step = result.nodes[edge.head.node].centre - result.nodes[edge.tail.node].centre;
  return edge.tail.node != edge.head.node && (isSideways(result.direction) ? step.x : step.y) == 0;
}

// The direction in which a point near the border of a box is best left.
Point outwardsFrom(const Box& box, Point p) {
  const double toLeft = p.x - box.left;
  const double toTop = p.y - box.top;
  const double least = std::min({toLeft, toTop, box.right - p.x, box.bottom - p.y});
  if (least == toLeft || least == toTop) return least == toLeft ? Point{-1, 0} : Point{0, -1};
  return least == box.right - p.x ? Point{1, 0} : Point{0, 1};
}

double lengthOf(std::span<const Point> line) {
  double sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i) sum += distance(line[i - 1], line[i]);
  return sum;
}

class Repairer {
 public:
  Repairer(const Problem& problem, Result& result) : problem_(problem), result_(result) {
    for (int n = 0; n < sizeOf(problem.nodes); ++n) add(Kind::Node, n, nodeBox(n));
    for (int c = 0; c < sizeOf(problem.clusters); ++c) {
      if (!result.clusters[c].drawn) continue;
      add(Kind::Cluster, c, result.clusters[c].box);
      if (!isEmpty(problem.clusters[c].title))
        add(Kind::Title, c, boxAround(result.clusters[c].title, problem.clusters[c].title));
    }
    for (int e = 0; e < sizeOf(problem.edges); ++e) {
      const Edge& edge = problem.edges[e];
      if (edge.visible && !isEmpty(edge.label))
        add(Kind::Label, e, boxAround(result.edges[e].label, edge.label));
    }
  }

  void run() {
    for (edge_ = 0; edge_ < sizeOf(problem_.edges) && work_ + index_.work() < kRepairWork; ++edge_) {
      const Edge& edge = problem_.edges[edge_];
      if (!edge.visible) continue;
      if (problem_.clusters.empty() && isPlain(edge.tail) && isPlain(edge.head) &&
          !staysInLayer(edge, result_))
        continue;
      flattenRoute(result_, result_.edges[edge_], kGraze / 2, line_);
      const Harm harm = harmOfRoute();
      for (const Manner& manner : kManners) {
        if (harm == Harm::None || (harm == Harm::Slight && !manner.sparesAll) || tryDetour(manner)) break;
      }
    }
  }

 private:
  enum class Kind : std::uint8_t { Node, Title, Label, Cluster };
  enum class Harm : std::uint8_t { None, Slight, Grave };

  struct Obstacle {
    Box box;
    Kind kind;
    int owner;
    int detours = 0;  // that bend round it
  };

  // How a detour starts or finishes.
  struct Lead {
    Point tip;
    Point escape;             // where the search for a way begins
    std::optional<Box> body;  // that the way must keep out of
    bool isFree;              // the tip is wherever the way leaves the node's outline
  };

  void add(Kind kind, int owner, const Box& box) {
    index_.add(box, sizeOf(obstacles_));
    obstacles_.push_back({box, kind, owner});
  }

  [[nodiscard]] Box nodeBox(int n) const {
    return boxAround(result_.nodes[n].centre, problem_.nodes[n].size);
  }

  [[nodiscard]] Harm harmOf(const Obstacle& obstacle) const {
    const Edge& edge = problem_.edges[edge_];
    const auto holds = [&](const End& end) { return contains(obstacle.box, result_.nodes[end.node].centre); };
    switch (obstacle.kind) {
      case Kind::Node:
        return obstacle.owner == edge.tail.node || obstacle.owner == edge.head.node ? Harm::None
                                                                                    : Harm::Grave;
      case Kind::Title: return Harm::Grave;
      case Kind::Label: return obstacle.owner == edge_ ? Harm::None : Harm::Slight;
      default: return holds(edge.tail) || holds(edge.head) ? Harm::None : Harm::Slight;
    }
  }

  // Whether the route leaves a compass point backwards, or comes back into its node.
  [[nodiscard]] bool foulsOwnNode(const End& end, bool atHead) const {
    if (isPlain(end) || !end.clip || end.cluster != kNone || line_.size() < 2) return false;
    const auto point = [&](std::size_t i) { return line_[atHead ? line_.size() - 1 - i : i]; };
    if (dot(unit(point(1) - point(0)), directionOf(end.compass)) < -0.3) return true;
    const Edge& edge = problem_.edges[edge_];
    if (edge.tail.node == edge.head.node) return false;
    const Box inner = grown(nodeBox(end.node), -2 * kGraze);
    std::size_t i = 1;
    while (i < line_.size() && contains(inner, point(i - 1))) ++i;
    for (; i < line_.size(); ++i) {
      if (pieceMeets(point(i - 1), point(i), inner)) return true;
    }
    return false;
  }

  Harm harmOfRoute() {
    const Edge& edge = problem_.edges[edge_];
    Harm worst = foulsOwnNode(edge.tail, false) || foulsOwnNode(edge.head, true) ? Harm::Grave : Harm::None;
    for (std::size_t i = 1; i < line_.size() && worst != Harm::Grave; ++i) {
      index_.each(spanned(line_[i - 1], line_[i]), [&](const Box& box, int id) {
        // A labelled edge does not leave its label for the sake of another, which can still move.
        if (obstacles_[id].kind == Kind::Label && !isEmpty(edge.label)) return;
        const Harm harm = harmOf(obstacles_[id]);
        if (harm > worst && pieceMeets(line_[i - 1], line_[i], grown(box, -kGraze))) worst = harm;
      });
    }
    return worst;
  }

  // Notes what a piece runs into, and answers whether there is anything.
  bool findHindrances(Point a, Point b, const Manner& manner, std::vector<int>& found) {
    const std::size_t before = found.size();
    index_.any(grown(spanned(a, b), std::max(manner.clearance, 0.0)), [&](const Box& box, int id) {
      const bool counts = harmOf(obstacles_[id]) >= (manner.sparesAll ? Harm::Slight : Harm::Grave);
      if (counts && pieceMeets(a, b, grown(box, manner.clearance)) &&
          std::find(found.begin(), found.end(), id) == found.end()) {
        found.push_back(id);
      }
      return found.size() > before + 1;
    });
    return found.size() > before;
  }

  Lead leadOf(const End& end, const End& far, Point tip, const Manner& manner) {
    Box body = nodeBox(end.node);
    const bool atCluster =
        end.cluster != kNone && !contains(result_.clusters[end.cluster].box, result_.nodes[far.node].centre);
    if (atCluster) {
      body = result_.clusters[end.cluster].box;
    } else if (end.node != far.node && directionOf(end.compass) == Point{}) {
      if (!end.port && end.shared == kNone) return {centre(body), centre(body), std::nullopt, end.clip};
      if (!end.clip) return {tip, tip, std::nullopt, false};
    }
    const Point asked = atCluster ? Point{} : directionOf(end.compass);
    const Point natural =
        outwardsFrom(end.port && !atCluster && end.clip ? moved(*end.port, centre(body)) : body, tip);
    // Where there is no room to leave as asked, the lead is shorter, and then goes another way.
    Point escape = tip;
    for (const Point way : {asked != Point{} ? asked : natural, outwardsFrom(body, tip), Point{asked.x, 0},
                            Point{0, asked.y}}) {
      for (const double reach :
           {end.arrow + manner.margin, manner.margin, std::max(manner.clearance, 0.0) + kGraze / 4}) {
        std::vector<int> found;
        if (way == Point{}) break;
        escape = exitPoint(grown(body, reach), tip, tip + way);
        if (!findHindrances(tip, escape, manner, found)) return {tip, escape, body, false};
      }
    }
    return {tip, tip, std::nullopt, false};
  }

  // Finds the way round the obstacles known so far, and adds those that it meets, until it meets none.
  bool tryDetour(const Manner& manner) {
    const Edge& edge = problem_.edges[edge_];
    const std::array<Lead, 2> leads{leadOf(edge.tail, edge.head, result_.edges[edge_].tailTip, manner),
                                    leadOf(edge.head, edge.tail, result_.edges[edge_].headTip, manner)};
    const double limit = manner.sparesAll ? lengthOf(line_) * kModestShare + kModestExtra : kFar;
    std::vector<Hindrance> hindrances;
    for (const Lead& lead : leads) {
      if (lead.body) hindrances.push_back({grown(*lead.body, manner.clearance), manner.margin});
    }
    std::vector<int> found;
    while (sizeOf(found) <= kMostHindrances) {
      std::vector<Point> way = wayRound(leads[0].escape, leads[1].escape, hindrances, limit);
      work_ += 16 * sizeOf(hindrances) * sizeOf(hindrances) * sizeOf(hindrances);
      if (way.empty()) return false;
      const std::size_t known = found.size();
      for (std::size_t i = 1; i < way.size(); ++i) findHindrances(way[i - 1], way[i], manner, found);
      if (found.size() == known) {
        for (const int id : found) ++obstacles_[id].detours;
        draw(way, leads, hindrances);
        return true;
      }
      for (std::size_t i = known; i < found.size(); ++i) {
        const Obstacle& obstacle = obstacles_[found[i]];
        const double nesting =
            manner.clearance > 0 ? kDetourStep * std::min(obstacle.detours, kMostDetourSteps) : 0;
        hindrances.push_back({grown(obstacle.box, manner.clearance), manner.margin + nesting});
      }
    }
    return false;
  }

  // Makes the first point of a way the end of the curve, and answers the tip.
  Point attach(std::vector<Point>& way, const Lead& lead, const End& end) const {
    if (lead.isFree) {
      const Node& node = problem_.nodes[end.node];
      const auto exit = [&] {
        return lead.tip +
               exitPoint(problem_, node, way[0] - lead.tip, way[1] - lead.tip).value_or(way[0] - lead.tip);
      };
      while (way.size() > 2 && distance(way[0], exit()) >= distance(way[0], way[1])) way.erase(way.begin());
      way[0] = exit();
    } else if (lead.tip != lead.escape) {
      way.insert(way.begin(), lead.tip);
    }
    const Point tip = way[0];
    way[0] = tip + unit(way[1] - tip) * std::min(end.arrow, 0.95 * distance(tip, way[1]));
    return tip;
  }

  void draw(std::vector<Point>& way, const std::array<Lead, 2>& leads,
            std::span<const Hindrance> hindrances) {
    RoutedEdge& routed = result_.edges[edge_];
    std::vector<Point> corners;
    for (const Hindrance& hindrance : hindrances) {
      for (const Point corner : cornersOf(hindrance.box)) corners.push_back(corner);
    }
    routed.tailTip = attach(way, leads[0], problem_.edges[edge_].tail);
    std::reverse(way.begin(), way.end());
    routed.headTip = attach(way, leads[1], problem_.edges[edge_].head);
    std::reverse(way.begin(), way.end());
    // Rounding cuts inside each bend, where there may be things that the way never met.
    for (std::size_t i = 1; i + 1 < way.size(); ++i) {
      index_.each(grown(spanned(way[i], way[i]), kLongestDetourLeg), [&](const Box& box, int id) {
        if (harmOf(obstacles_[id]) == Harm::None) return;
        for (const Point corner : cornersOf(box)) corners.push_back(corner);
      });
    }
    std::vector<Point> curve;
    const double longestLeg = problem_.settings.routing == Routing::Polyline ? 0 : kLongestDetourLeg;
    route::roundBends(way, {{}, corners, 0, 0, longestLeg}, curve);
    routed.firstPoint = sizeOf(result_.points);
    routed.pointCount = sizeOf(curve);
    result_.points.insert(result_.points.end(), curve.begin(), curve.end());
  }

  const Problem& problem_;
  Result& result_;
  std::vector<Obstacle> obstacles_;
  BoxIndex index_;
  std::int64_t work_ = 0;
  int edge_ = 0;             // the edge in hand
  std::vector<Point> line_;  // its present route
};

}  // namespace
}  // namespace repair

bool mayNeedRepair(const Problem& problem, const Result& result) {
  return !problem.clusters.empty() ||
         std::any_of(problem.edges.begin(), problem.edges.end(), [&](const Edge& edge) {
           return !isPlain(edge.tail) || !isPlain(edge.head) || repair::staysInLayer(edge, result);
         });
}

void repairRoutes(const Problem& problem, Result& result) {
  const Routing routing = problem.settings.routing;
  if (routing == Routing::Line || routing == Routing::Ortho || routing == Routing::None) return;
  if (mayNeedRepair(problem, result)) repair::Repairer(problem, result).run();
}

}  // namespace sugi::layout
