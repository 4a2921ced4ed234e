#include "layout/route/free/path_search.hpp"

#include <bit>
#include <queue>
#include <unordered_map>

#include "layout/geometry/terminal.hpp"

namespace sugi::layout::route {
namespace {

// Costs, in points of length.
constexpr double kCrossingCost = 50;
constexpr double kTurnCost = 12;        // of a right angle
constexpr double kSqueezeCost = 40;     // for coming nearer to a box than the clearance
constexpr double kAlongsideCost = 1.5;  // for each point right on another edge; less up to the clearance
constexpr double kTitleCost = 60;
constexpr double kLeastGain = 75;  // over a rival
constexpr double kClearance = 8;
constexpr double kBorderClearance = 3;

// How far out from a corner a bend may lie. The wider margins let edges nest, and the last ones fit into
// gaps.
constexpr std::array<double, 9> kMargins{14, 23, 32, 41, 50, 8.5, 5, 3, kGraze / 2};
constexpr int kNestingMargins = 5;
constexpr double kBetweenEdges = 6;

// Links priced.
constexpr int kLinksToImprove = 200;
constexpr int kMostLinks = 1500;
constexpr int kMostHurriedLinks = 100'000;
constexpr double kHurriedGreed = 1.5;  // the weight of the estimate (Pohl 1970)

double turnCost(Point from, Point to) {
  return from == Point{} || to == Point{} ? 0 : kTurnCost * (1 - dot(from, to));
}

bool crosses(Point a, Point b, Point c, Point d) {
  return cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

// The length of a link that runs near a segment, weighted by how near.
double lengthAlongside(Point a, Point b, Point from, Point to) {
  const Point way = unit(b - a);
  const Point first{dot(from - a, way), cross(way, from - a)};
  const Point last{dot(to - a, way), cross(way, to - a)};
  const Interval abreast = fromTo(first.x, last.x).within({0, distance(a, b)});
  if (abreast.size() < 1) return 0;
  const auto offsetAt = [&](double x) { return between(first, last, (x - first.x) / (last.x - first.x)).y; };
  const Interval offsets = fromTo(offsetAt(abreast.low), offsetAt(abreast.high)).widened(0.1);
  const Interval near = offsets.within({-kClearance, kClearance});
  return std::max(0.0, near.size()) / offsets.size() * abreast.size() *
         (1 - std::abs(near.middle()) / kClearance);
}

using BoxKey = std::array<double, 4>;

struct BoxKeyHash {
  std::size_t operator()(const BoxKey& key) const {
    const std::uint64_t bits =
        std::bit_cast<std::uint64_t>(key[0] + 0.0) * 31 + std::bit_cast<std::uint64_t>(key[1] + 0.0);
    return static_cast<std::size_t>(bits ^ bits >> 32U);  // adding 0 has turned -0 into 0
  }
};

class PathSearch {
 public:
  PathSearch(const Problem& problem, const Placement& placement, Obstacles& obstacles, const PathQuery& query)
      : problem_(problem), placement_(placement), obstacles_(obstacles), query_(query) {
    for (const Exit& exit : query.ends[kFirst].exits)
      vertices_.push_back({exit.escape, &exit, unit(exit.escape - exit.tip), exit.cost});
    firstGoal_ = sizeOf(vertices_);
    for (const Exit& exit : query.ends[kLast].exits) vertices_.push_back({exit.escape, &exit, {}});
    firstCorner_ = sizeOf(vertices_);
  }

  std::optional<Path> run(std::span<const Point> rival) {
    if (!rival.empty()) bound_ = -kLeastGain;
    for (int at = 1; at < sizeOf(rival); ++at)
      bound_ += distance(rival[at - 1], rival[at]) + passingCost(rival[at - 1], rival[at]);
    hasRival_ = !rival.empty();
    for (int start = 0; start < firstGoal_; ++start) queue_.emplace(0, kNone, start);
    const auto limit = [&] {
      return query_.edges == nullptr ? kMostHurriedLinks : best_ == kNone ? kMostLinks : kLinksToImprove;
    };
    for (int priced = 0; !queue_.empty() && std::get<double>(queue_.top()) < bound_ && priced < limit();) {
      const int from = std::get<1>(queue_.top());
      const int to = std::get<2>(queue_.top());
      queue_.pop();
      if (vertices_[to].closed) continue;
      if (from != kNone) {
        price(from, to);
        ++priced;
        continue;
      }
      vertices_[to].closed = true;
      for (int goal = firstGoal_; goal < firstCorner_; ++goal)
        eachStart(to, goal, [&](int start) { offer(start, goal); });
    }
    if (best_ == kNone) return std::nullopt;
    Path path{{vertices_[best_].exit->tip}, {}};
    int first = best_;
    for (int vertex = best_; vertex != kNone; vertex = vertices_[vertex].parent)
      path.points.push_back(vertices_[first = vertex].at);
    path.points.push_back(vertices_[first].exit->tip);
    path.exits = {{*vertices_[first].exit, *vertices_[best_].exit}};
    std::reverse(path.points.begin(), path.points.end());
    path.points.erase(std::unique(path.points.begin(), path.points.end()), path.points.end());
    return path;
  }

 private:
  struct Vertex {
    Point at;
    const Exit* exit = nullptr;
    Point heading;  // in which the path comes to it
    double cost = kFar;
    int parent = kNone;
    bool closed = false;
  };

  using Link = std::tuple<double, int, int>;  // a lower bound; from, or kNone once it is priced; to

  [[nodiscard]] bool isGoal(int vertex) const { return vertex >= firstGoal_ && vertex < firstCorner_; }

  // `to` is a goal, or the first corner of a box.
  bool isFirstOffer(int from, int to) {
    if (from >= sizeOf(offered_)) offered_.resize(vertices_.size());
    std::vector<bool>& links = offered_[from];
    if (to >= sizeOf(links)) links.resize(2 * vertices_.size());
    const bool first = !links[to];
    links[to] = true;
    return first;
  }

  double estimate(int vertex) {
    while (sizeOf(estimates_) <= vertex) estimates_.push_back(distanceToGoal(sizeOf(estimates_)));
    return estimates_[vertex];
  }

  [[nodiscard]] double distanceToGoal(int vertex) const {
    if (isGoal(vertex)) return 0;
    double least = kFar;
    for (const Exit& exit : query_.ends[kLast].exits)
      least = std::min(least, distance(vertices_[vertex].at, exit.escape) + exit.cost);
    return query_.edges == nullptr ? kHurriedGreed * least : least;
  }

  // Calls visit(box) for the labels and foreign clusters that a stroke meets, once for each border.
  template <class Visit>
  void eachToSpare(const Stroke& stroke, Visit visit) {
    obstacles_.labels.each(stroke, [&](const Box& box, int edge) {
      if (edge != query_.edge) visit(box);
    });
    obstacles_.borders.each(stroke, [&](const Box&, int cluster) {
      if (placement_.isForeign(problem_.edges[query_.edge], cluster)) visit(placement_.clusters[cluster].box);
    });
  }

  // The nearest that a link runs into. Those that it only comes near add to `cost`.
  std::optional<Box> firstSolid(int from, int to, double& cost) {
    const Point a = vertices_[from].at;
    const Point b = vertices_[to].at;
    std::optional<Box> first;
    double nearest = kFar;
    Stroke stroke(a, b, query_.edges == nullptr ? 0 : kClearance);
    const auto test = [&](const Box& box) {
      if (!segmentMeets(a, b, grown(box, -kGraze / 4))) return false;
      if (const double away = distanceTo(box, a); away < nearest) {
        first = box;
        nearest = away;
        stroke =
            Stroke(a, between(a, b, std::min(1.0, away / distance(a, b))), 0);  // what lies beyond is hidden
      }
      return true;
    };
    for (const EdgeEnd which : {kFirst, kLast}) {
      const Exit* exit = vertices_[which == kFirst ? from : to].exit;
      if (exit == nullptr || exit->tip != exit->escape) test(query_.ends[which].body);
    }
    const Edge& edge = problem_.edges[query_.edge];
    obstacles_.solids.each(stroke, [&](const Box& box, int solid) {
      if (solid == edge.tail.node || solid == edge.head.node || test(box) || query_.edges == nullptr) return;
      cost += kSqueezeCost;
      worthAvoiding_.push_back(box);
    });
    if (!first) stroke = Stroke(a, b, 0);
    if (hasRival_) eachToSpare(stroke, test);
    return first;
  }

  // For the labels, foreign clusters and other edges on the way.
  double passingCost(Point a, Point b) {
    if (query_.edges == nullptr) return 0;
    double cost = 0;
    const Stroke stroke(a, b, kClearance);
    obstacles_.titles.each(Stroke(a, b, 0), [&](const Box& box, int) {
      cost += kTitleCost;
      worthAvoiding_.push_back(box);
    });
    eachToSpare(Stroke(a, b, kBorderClearance), [&](const Box& box) {
      cost += segmentMeets(a, b, grown(box, -kGraze)) ? query_.trespassCost : kSqueezeCost;
      worthAvoiding_.push_back(box);
    });
    int crossings = 0;
    query_.edges->any(stroke, [&](const Box&, const SegmentIndex::Part& part) {
      if (part.edge == query_.edge) return false;
      cost += kAlongsideCost * lengthAlongside(a, b, part.from, part.to);
      if (!crosses(a, b, part.from, part.to) || ++crossings > 1) return false;
      for (const EdgeEnd which : {kFirst, kLast})  // the way past an edge leads round one of its nodes
        worthAvoiding_.push_back(placement_.boxOf(problem_, problem_.edges[part.edge].end(which).node));
      return false;
    });
    return cost + crossings * kCrossingCost;
  }

  // At the first margin that is free.
  Point placeBeside(const Box& box, Point outward) {
    if (query_.tight) return pointOn(box, outward) + outward * kMargins.back();
    for (int at = query_.edges == nullptr ? kNestingMargins : 0;; ++at) {
      const Point point = pointOn(box, outward) + outward * kMargins[at];
      const Box near = grown(spanned(point, point), kBetweenEdges);
      const auto isInTheWay = [&](const Box&, const SegmentIndex::Part& part) {
        return part.edge != query_.edge && segmentMeets(part.from, part.to, near);
      };
      if (at + 1 == sizeOf(kMargins)) return point;
      if (obstacles_.solids.any(Stroke(point, point, std::min(kClearance, kMargins[at] - kGraze)),
                                [](const Box&, int) { return true; })) {
        at = std::max(at, kNestingMargins - 1);
      } else if (at >= kNestingMargins || !query_.edges->any(near, isInTheWay)) {
        return point;
      }
    }
  }

  // Calls visit for a closed vertex and the one before it, which drops a needless bend (Nash et al. 2007),
  // unless their links to `to` have been offered.
  template <class Visit>
  void eachStart(int from, int to, Visit visit) {
    for (const int start : {from, vertices_[from].parent}) {
      if (start != kNone && isFirstOffer(start, to)) visit(start);
    }
  }

  void offer(int from, int to) {
    if (vertices_[to].closed) return;
    const double cost = vertices_[from].cost + distance(vertices_[from].at, vertices_[to].at);
    if (cost < vertices_[to].cost && cost + estimate(to) < bound_)
      queue_.emplace(cost + estimate(to), from, to);
  }

  void offerCorners(int from, const Box& box) {
    constexpr std::array<Point, 4> kOutwards = cornersOf({-1, -1, 1, 1});
    const auto [known, isNew] =
        cornersOf_.try_emplace({box.left, box.top, box.right, box.bottom}, sizeOf(vertices_));
    const int first = known->second;
    for (int at = 0; isNew && at < 4; ++at)
      vertices_.push_back({placeBeside(box, kOutwards[at]), nullptr, {}});
    eachStart(from, first, [&](int start) {
      for (int at = 0; at < 4; ++at) {
        const Point step = pointOn(box, kOutwards[at]) - vertices_[start].at;
        // It would not bend round a corner that it is no tangent to.
        if (step.x * kOutwards[at].x * step.y * kOutwards[at].y <= 0) offer(start, first + at);
      }
    });
  }

  void price(int from, int to) {
    worthAvoiding_.clear();
    const Vertex start = vertices_[from];
    Vertex& end = vertices_[to];
    double cost = start.cost + distance(start.at, end.at);
    if (const std::optional<Box> solid = firstSolid(from, to, cost)) return offerCorners(from, *solid);
    const Point heading = unit(end.at - start.at);
    cost += passingCost(start.at, end.at) + turnCost(start.heading, heading);
    if (isGoal(to)) cost += end.exit->cost + turnCost(heading, unit(end.exit->tip - end.at));
    if (cost < end.cost) {
      end = {end.at, end.exit, heading, cost, from};
      queue_.emplace(cost + estimate(to), kNone, to);
    }
    if (isGoal(to) && cost < bound_) {
      bound_ = cost;
      best_ = to;
    }
    for (const Box& box : worthAvoiding_) offerCorners(from, box);
  }

  const Problem& problem_;
  const Placement& placement_;
  Obstacles& obstacles_;
  const PathQuery& query_;
  std::vector<Vertex> vertices_;  // the exits of the tail, those of the head, and corners in fours
  int firstGoal_ = 0;
  int firstCorner_ = 0;
  double bound_ = kFar;
  int best_ = kNone;
  bool hasRival_ = false;
  std::unordered_map<BoxKey, int, BoxKeyHash> cornersOf_;
  std::vector<std::vector<bool>> offered_;  // for each vertex, the links from it
  std::vector<double> estimates_;
  std::priority_queue<Link, std::vector<Link>, std::greater<>> queue_;
  std::vector<Box> worthAvoiding_;  // by the link last priced
};

}  // namespace

std::optional<Path> findPath(const Problem& problem, const Placement& placement, Obstacles& obstacles,
                             const PathQuery& query, std::span<const Point> rival) {
  return PathSearch(problem, placement, obstacles, query).run(rival);
}

}  // namespace sugi::layout::route
