#include "layout/place/wishes.hpp"

#include <algorithm>

#include "layout/frame.hpp"
#include "layout/grid/side_room.hpp"

namespace sugi::layout::place {
namespace {

// Pulls, against 1 for an edge between two nodes.
constexpr double kChainPull = 2;       // between two nodes that have no other edge there
constexpr double kLeavingPull = 1.25;  // between a node and a passage
constexpr double kInsidePull = 2;      // a factor, for an edge within a cluster
constexpr double kGroupPull = 100;
constexpr double kSlackPull = 0.1;  // of an edge without weight
constexpr double kLoosePull = 0.3;  // of an edge that is no constraint
constexpr double kParentPull = 1;   // to the middle of its children
constexpr double kChildPull = 0.1;  // to the middle of its parents
constexpr double kLabelPull = 2;
constexpr double kClusterSqueeze = 4;
constexpr double kHeaviestPlacePull = 10'000;

constexpr double kMostRowDiscount = 1.5;
constexpr int kMostExactWithLabels = 300;  // items

constexpr double kWallToPassage = 12;
constexpr double kLabelToPassage = 10;
constexpr double kLabelToBox = 10;
constexpr double kWallToOutside = 8;
constexpr double kShaftOfLevelEdge = 8;  // what shows of it between the arrowheads

bool isBox(const Item& item) { return item.kind == SlotKind::Node || item.kind == SlotKind::Label; }

}  // namespace

Wishes::Wishes(const Problem& problem, Grid& grid, double roominess)
    : problem_(problem),
      grid_(grid),
      roominess_(roominess),
      flatsFrom_(sizeOf(problem.nodes), sizeOf(problem.edges),
                 [&](int edge) {
                   const Course course = grid.edges[edge].course;
                   return course == Course::Level || course == Course::Arch ? problem.edges[edge].tail.node
                                                                            : kNone;
                 }),
      contents_(problem.clusters.size(), 0),
      lastWalls_(problem.clusters.size(), {kNone, kNone}) {}

Lineup Wishes::ofPart(int part) {
  lineup_ = {};
  base_ = grid_.rows[grid_.partStarts[part]].first;
  addRows(part);
  std::vector<int> clusters;
  bool labelled = false;
  lineup_.pulls.reserve(2 * lineup_.gaps.size());
  for (int index = base_; index < base_ + sizeOf(lineup_.gaps); ++index) {
    const Item& item = grid_.items[index];
    for (const int piece : grid_.pieces[kLower][index]) addPiece(piece);
    if (item.kind == SlotKind::Node) {
      for (const int side : {kUpper, kLower}) addFan(index, side);
      for (const int edge : flatsFrom_[item.owner]) addFlat(edge);
    } else if (item.kind == SlotKind::Label) {
      labelled = true;
      const int passage = index - static_cast<int>(outerSign(problem_.settings.direction));
      const int right = std::max(index, passage) - base_;
      lineup_.pulls.push_back({right - 1, right, lineup_.gaps[right], kLabelPull, true});
    } else if (item.kind == SlotKind::LeftWall && grid_.clusters[item.owner].walls[kUpper][kLeft] == index) {
      clusters.push_back(item.owner);
    }
  }
  std::stable_sort(clusters.rbegin(), clusters.rend());
  for (const int cluster : clusters) addCluster(cluster);
  if (labelled) discountLabels(part);
  return std::move(lineup_);
}

// Labels add items and rows, but should make a drawing neither less exact nor more squeezed: placement solves
// few items exactly, and prices the width by the row.
void Wishes::discountLabels(int part) {
  if (sizeOf(lineup_.gaps) <= kMostExactWithLabels) lineup_.straight = true;
  double nodeRows = 0;
  for (int index = grid_.partStarts[part]; index < grid_.partStarts[part + 1]; ++index) {
    const auto isNode = [](const Item& item) { return item.kind == SlotKind::Node; };
    const ItemRow& row = grid_.rows[index];
    nodeRows += std::any_of(grid_.items.begin() + row.first, grid_.items.begin() + row.end, isNode) ? 1 : 0;
  }
  const double factor = std::min(sizeOf(lineup_.rowEnds) / nodeRows, kMostRowDiscount);
  for (Pull& pull : lineup_.pulls) pull.weight *= factor;
  for (Spacer& spacer : lineup_.spacers) spacer.squeeze *= factor;
}

double Wishes::gapBetween(const Item& left, const Item& right) const {
  return left.across[kRight] + clearance(left, right) + right.across[kLeft];
}

double Wishes::clearance(const Item& left, const Item& right) const {
  const bool passes = left.kind == SlotKind::Passage || right.kind == SlotKind::Passage;
  if (left.isWall() || right.isWall()) {
    double room = passes ? kWallToPassage * roominess_ : 0;
    if (left.kind == SlotKind::LeftWall) room = std::max(room, insideMargin(left.owner, kLeft));
    if (right.kind == SlotKind::RightWall) room = std::max(room, insideMargin(right.owner, kRight));
    if (left.kind == SlotKind::LeftWall && right.kind == SlotKind::RightWall) {
      return insideMargin(left.owner, kLeft) + insideMargin(right.owner, kRight);
    }
    const bool outside = left.kind != SlotKind::LeftWall && right.kind != SlotKind::RightWall;
    return outside ? std::max(room, kWallToOutside) : room;
  }
  if (left.kind == SlotKind::Label || right.kind == SlotKind::Label) {
    if (!passes) return kLabelToBox;
    return left.owner == right.owner ? kLabelGap : kLabelToPassage;
  }
  return spacing(problem_.settings.nodeSeparation, isBox(left), isBox(right)) * (passes ? roominess_ : 1);
}

double Wishes::insideMargin(int cluster, int side) const {
  const Cluster& own = problem_.clusters[cluster];
  const bool titled = !isEmpty(own.title) && titleSide(own, problem_.settings.direction) ==
                                                 (side == kLeft ? Side::Left : Side::Right);
  return own.margin + (titled ? own.title.width + kTitlePad : 0);
}

double Wishes::packedDistance(int left, int right) const {
  return packed_[right - base_] - packed_[left - base_];
}

// Where an item would be if its row were packed and centred.
double Wishes::roughX(int item) const {
  const auto next = std::upper_bound(lineup_.rowStarts.begin(), lineup_.rowStarts.end(), item - base_);
  return packed_[item - base_] - (packed_[*(next - 1)] + packed_[*next - 1]) / 2;
}

void Wishes::addRows(int part) {
  packed_.clear();
  for (int index = grid_.partStarts[part]; index < grid_.partStarts[part + 1]; ++index) {
    const ItemRow& row = grid_.rows[index];
    for (int at = row.first; at < row.end; ++at) {
      const Item& item = grid_.items[at];
      lineup_.gaps.push_back(at == row.first ? item.across[kLeft] : gapBetween(grid_.items[at - 1], item));
      packed_.push_back((at == row.first ? 0 : packed_.back()) + lineup_.gaps.back());
      if (!item.isWall()) continue;
      std::array<int, 2>& walls = lastWalls_[item.owner];
      const int side = item.kind == SlotKind::LeftWall ? kLeft : kRight;
      if (walls[side] != kNone) lineup_.ties.emplace_back(at - base_, walls[side] - base_);
      walls[side] = at;
      if (side == kRight)
        contents_[item.owner] = std::max(contents_[item.owner], packedDistance(walls[kLeft], at));
    }
    lineup_.endRow(row.first == row.end ? 0 : grid_.items[row.end - 1].across[kRight]);
  }
}

// Where a piece leaves the item at its upper or lower end.
double Wishes::portOf(int piece, int side) const {
  const int edge = grid_.edgeOfStep[piece];
  if (grid_.edges[edge].plain || grid_.items[grid_.farItem(piece, side)].kind != SlotKind::Node) return 0;
  const Attachment left = attachmentFor(problem_, problem_.edges[edge], grid_.edges[edge], side, -1);
  const Attachment right = attachmentFor(problem_, problem_.edges[edge], grid_.edges[edge], side, 1);
  return (left.at.x + right.at.x + (left.outward.x + right.outward.x) * grid_.edges[edge].rings[side]) / 2;
}

void Wishes::addPiece(int piece) {
  const Edge& edge = problem_.edges[grid_.edgeOfStep[piece]];
  const int upper = grid_.steps[piece];
  const int lower = grid_.steps[piece + 1];
  const int passages = (grid_.items[upper].kind == SlotKind::Passage ? 1 : 0) +
                       (grid_.items[lower].kind == SlotKind::Passage ? 1 : 0);
  const EdgePlan& plan = grid_.edges[grid_.edgeOfStep[piece]];
  const bool chain = grid_.pieces[kLower][grid_.steps[plan.firstStep]].size() == 1 &&
                     grid_.pieces[kUpper][grid_.steps[plan.firstStep + plan.stepCount - 1]].size() == 1;
  const int cluster = problem_.nodes[edge.tail.node].cluster;
  const int group = problem_.nodes[edge.tail.node].group;
  const bool grouped = group != kNone && group == problem_.nodes[edge.head.node].group;
  double weight = passages == 2 ? kPassingPull : chain ? kChainPull : passages == 1 ? kLeavingPull : 1;
  weight *= edge.weight == 0 ? kSlackPull : std::min<double>(edge.weight, kHeaviestPlacePull);
  weight *= !edge.constraint ? kLoosePull : grouped ? kGroupPull : 1;
  if (cluster != kNone && cluster == problem_.nodes[edge.head.node].cluster) weight *= kInsidePull;
  const double offset = passages == 2 ? 0 : portOf(piece, kUpper) - portOf(piece, kLower);
  lineup_.pulls.push_back({upper - base_, lower - base_, offset, weight, chain || grouped || passages == 2});
}

// A node belongs over the middle of the children that are its alone, and under the middle of such parents.
void Wishes::addFan(int item, int side) {
  const auto pieces = grid_.pieces[side][item];
  if (pieces.size() < 2) return;
  int first = sizeOf(grid_.items);
  int last = 0;
  for (const int piece : pieces) {
    const Edge& edge = problem_.edges[grid_.edgeOfStep[piece]];
    const EdgePlan& plan = grid_.edges[grid_.edgeOfStep[piece]];
    const int far = grid_.itemOf[endOf(edge, plan, side).node];
    if (grid_.pieces[1 - side][far].size() > 1 || portOf(piece, 1 - side) != 0) return;
    if (edge.weight != problem_.edges[grid_.edgeOfStep[pieces.front()]].weight) return;
    first = std::min(first, grid_.farItem(piece, side));
    last = std::max(last, grid_.farItem(piece, side));
  }
  const double half = packedDistance(first, last) / 2;
  const double weight = side == kLower ? kParentPull : kChildPull;
  lineup_.pulls.push_back({item - base_, first - base_, -half, weight});
  lineup_.pulls.push_back({item - base_, last - base_, half, weight});
}

void Wishes::addFlat(int index) {
  const Edge& edge = problem_.edges[index];
  const EdgePlan& plan = grid_.edges[index];
  const int left = grid_.itemOf[endOf(edge, plan, 0).node];
  const int right = grid_.itemOf[endOf(edge, plan, 1).node];
  double distance = isEmpty(edge.label) ? 0 : edge.label.width + 2 * kLabelGap;
  if (plan.course == Course::Level) {
    const double arrows = edge.visible ? edge.tail.arrow + edge.head.arrow : 0;
    const double ends = edge.tail.label.width + edge.head.label.width;
    distance = std::max({distance + ends + arrows, arrows + kShaftOfLevelEdge,
                         edge.minLength * problem_.settings.nodeSeparation}) +
               grid_.items[left].across[kRight] + grid_.items[right].across[kLeft];
  }
  if (plan.course == Course::Level && !isEmpty(edge.label) && right > left + 1) {
    const int before = grid_.beforeLevelLabel(left, right);
    const double room = grid_.items[before].across[kRight] + edge.label.width + 2 * kLabelGap +
                        grid_.items[before + 1].across[kLeft];
    lineup_.spacers.push_back({before - base_, before + 1 - base_, room, 0});
  }
  const double least = packedDistance(left, right);
  if (distance > least) lineup_.spacers.push_back({left - base_, right - base_, distance, 0});
  const double weight =
      edge.weight == 0 || !edge.constraint ? kLoosePull : std::min<double>(edge.weight, kHeaviestPlacePull);
  lineup_.pulls.push_back({left - base_, right - base_, std::max(distance, least), weight, false});
}

// Inner clusters come first.
void Wishes::addCluster(int cluster) {
  const Cluster& own = problem_.clusters[cluster];
  const auto walls = grid_.clusters[cluster].walls[kUpper];
  const Side side = titleSide(own, problem_.settings.direction);
  lineup_.spacers.push_back({walls[kLeft] - base_, walls[kRight] - base_, 0, kClusterSqueeze});
  if (!isEmpty(own.title) && (side == Side::Top || side == Side::Bottom))
    addTitle(cluster, side == Side::Top ? kUpper : kLower);
  if (own.parent != kNone) {
    const double margins = insideMargin(own.parent, kLeft) + insideMargin(own.parent, kRight);
    contents_[own.parent] = std::max(contents_[own.parent], contents_[cluster] + margins);
  }
}

// The title gets a stretch of its own between the edges that enter on its side: the one that is nearest to
// wide enough, and to where the author wants the title.
void Wishes::addTitle(int cluster, int side) {
  constexpr double kMostSlantRoom = 40;
  constexpr double kAlignedPrice = 2;
  constexpr double kCentredPrice = 0.2;
  constexpr double kSwervePrice = 60;  // for each edge that would have to go round the title
  const Cluster& own = problem_.clusters[cluster];
  ClusterPlan& plan = grid_.clusters[cluster];
  const auto [left, right] = plan.walls[side];
  const double needed = own.title.width + 2 * kTitlePad;
  const double share = titleShare(own, problem_.settings.direction);
  const double wanted = share * packedDistance(left, right);
  std::array<std::vector<double>, 2> spans;  // the left and the right ends of the pieces that enter
  for (int post = left + 1; post < right; ++post) {
    for (const int piece : grid_.pieces[side][post]) {
      const double origin = roughX(grid_.farItem(piece, side));
      spans[kLeft].push_back(std::min(origin, roughX(post)));
      spans[kRight].push_back(std::max(origin, roughX(post)));
    }
  }
  for (std::vector<double>& ends : spans) std::stable_sort(ends.begin(), ends.end());
  const auto countBefore = [&](int end, double x) {
    return static_cast<double>(std::lower_bound(spans[end].begin(), spans[end].end(), x) -
                               spans[end].begin());
  };
  double least = kFar;
  for (int post = left + 1, before = left; post <= right; ++post) {
    if (post < right && grid_.pieces[side][post].empty()) continue;
    const double from = packedDistance(left, before);
    const double to = packedDistance(left, post);
    const double astray = std::max({from - wanted, wanted - to, 0.0});
    const double middle = before == left  ? roughX(post) - 1
                          : post == right ? roughX(before) + 1
                                          : (roughX(before) + roughX(post)) / 2;
    const double swerving = countBefore(kLeft, middle) - countBefore(kRight, middle);
    const double price = swerving * kSwervePrice + std::max(0.0, needed - (to - from)) +
                         astray * (share == 0.5 ? kCentredPrice : kAlignedPrice);
    if (price < least - 1e-6) {
      least = price;
      plan.titlePosts = {before, post};
    }
    before = post;
  }
  // Beside a wall, the title also gets clear of the edges that slant in from there.
  double slant = 0;
  if (!spans[kLeft].empty() && plan.titlePosts[kLeft] == left)
    slant = roughX(plan.titlePosts[kRight]) - spans[kLeft].front();
  if (!spans[kLeft].empty() && plan.titlePosts[kRight] == right)
    slant = spans[kRight].back() - roughX(plan.titlePosts[kLeft]);
  const double room = needed + std::min(slant / 2, kMostSlantRoom);
  lineup_.spacers.push_back({plan.titlePosts[kLeft] - base_, plan.titlePosts[kRight] - base_, room, 0});
  // What a wide title leaves over is shared between both sides.
  if (plan.titlePosts == plan.walls[side] && needed > contents_[cluster] && right > left + 1) {
    const double spare = (needed - contents_[cluster]) / 2;
    lineup_.spacers.push_back({left - base_, left + 1 - base_, lineup_.gaps[left + 1 - base_] + spare, 0});
    lineup_.spacers.push_back({right - 1 - base_, right - base_, lineup_.gaps[right - base_] + spare, 0});
  }
  contents_[cluster] = std::max(contents_[cluster], needed);
}

}  // namespace sugi::layout::place
