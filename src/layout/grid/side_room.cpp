#include "layout/grid/side_room.hpp"

#include <algorithm>
#include <tuple>

#include "layout/frame.hpp"

namespace sugi::layout {
namespace {

constexpr double kRingStep = 5;  // between edges that turn round one node
constexpr int kMostRings = 8;
constexpr double kLoopSpread = 6.5;
constexpr double kWidestLoopSpread = 12;
constexpr double kArchStep = 12;
constexpr double kLevelStep = 12;  // between level edges of the same two nodes

void widen(float& extent, double least) { extent = std::max(extent, static_cast<float>(least)); }

class SideRoom {
 public:
  SideRoom(const Problem& problem, Grid& grid) : problem_(problem), grid_(grid) {}

  void reserve() {
    std::vector<int> flats;
    std::vector<int> loops;
    for (int edge = 0; edge < sizeOf(grid_.edges); ++edge) {
      if (grid_.edges[edge].course == Course::Arch) flats.push_back(edge);
      if (grid_.edges[edge].course == Course::Loop) loops.push_back(edge);
    }
    if (!loops.empty()) grid_.loopLabels.resize(problem_.nodes.size());
    if (!flats.empty()) planFlats(flats, loops);
    reserveTurns();
    for (const int edge : loops) planLoop(edge);
    for (const int edge : flats) {
      if (grid_.edges[edge].course == Course::Arch) stackArch(edge);
    }
  }

 private:
  [[nodiscard]] const End& end(int edge, int index) const {
    return endOf(problem_.edges[edge], grid_.edges[edge], index);
  }
  [[nodiscard]] int itemAt(int edge, int index) const { return grid_.itemOf[end(edge, index).node]; }
  [[nodiscard]] Attachment attachment(int edge, int index, double toward) const {
    return attachmentFor(problem_, problem_.edges[edge], grid_.edges[edge], index, toward);
  }

  // Leaves them sorted by length, and then by their ends.
  void planFlats(std::vector<int>& flats, std::span<const int> loops) {
    hasLoopLabel_.resize(problem_.nodes.size());
    for (const int edge : loops) {
      if (!isEmpty(problem_.edges[edge].label)) hasLoopLabel_[problem_.edges[edge].tail.node] = true;
    }
    for (const int edge : flats) grid_.edges[edge].reversed = itemAt(edge, 0) > itemAt(edge, 1);
    const auto place = [&](int edge) {
      return std::pair{itemAt(edge, 1) - itemAt(edge, 0), itemAt(edge, 0)};
    };
    std::stable_sort(flats.begin(), flats.end(), [&](int a, int b) {
      return std::pair{place(a), a} < std::pair{place(b), b};
    });
    boxesBefore_.assign(1, 0);
    for (const Item& item : grid_.items) {
      boxesBefore_.push_back(boxesBefore_.back() +
                             (item.kind == SlotKind::Node || item.kind == SlotKind::Label ? 1 : 0));
    }
    for (int first = 0, last = 0; first < sizeOf(flats); first = last) {
      while (last < sizeOf(flats) && place(flats[last]) == place(flats[first])) ++last;
      planParallelFlats(std::span(flats).subspan(first, last - first));
    }
  }

  [[nodiscard]] bool canBeLevel(int edge) {
    if (boxesBefore_[itemAt(edge, 1)] != boxesBefore_[itemAt(edge, 0) + 1]) return false;
    if (hasLoopLabel_[end(edge, outerSign(problem_.settings.direction) < 0 ? 1 : 0).node]) return false;
    grid_.edges[edge].course = Course::Level;
    const auto faces = [&](int index) {
      const Point outward = attachment(edge, index, -signOf(index)).outward;
      return outward == Point{} || outward.x == -signOf(index);
    };
    const bool level = faces(0) && faces(1);
    grid_.edges[edge].course = Course::Arch;
    return level;
  }

  // Neighbours are joined by straight lines, as many as their height allows, and only the top one has a
  // label.
  void planParallelFlats(std::span<const int> edges) {
    const double height = std::min(problem_.nodes[end(edges[0], 0).node].size.height,
                                   problem_.nodes[end(edges[0], 1).node].size.height);
    std::vector<int> level;
    bool labelled = false;
    bool under = false;
    for (const int edge : edges) {
      const bool hasLabel = !isEmpty(problem_.edges[edge].label);
      EdgePlan& plan = grid_.edges[edge];
      if (!(labelled && hasLabel) && sizeOf(level) * kLevelStep <= 0.7 * height && canBeLevel(edge)) {
        plan.course = Course::Level;
        level.insert(hasLabel ? level.begin() : level.end(), edge);
        labelled = labelled || hasLabel;
        continue;
      }
      const double down = attachmentOf(problem_, end(edge, 0), {{0, -1}, {0, 1}}).outward.y +
                          attachmentOf(problem_, end(edge, 1), {{0, -1}, {0, 1}}).outward.y;
      under = !level.empty() && !under;
      plan.under = down == 0 ? under : down > 0;
    }
    for (int at = 0; at < sizeOf(level); ++at) {
      EdgePlan& plan = grid_.edges[level[at]];
      plan.offset = static_cast<float>((at - (sizeOf(level) - 1) / 2.0) * kLevelStep);
      const Size label = problem_.edges[level[at]].label;
      for (const int index : {0, 1}) {
        if (isEmpty(label)) continue;
        const double port = attachment(level[at], index, -signOf(index)).at.y;
        widen(archReach(itemAt(level[at], index), kUpper),
              label.height + kLabelGap - plan.offset - std::min(port, 0.0));
      }
    }
  }

  // Of the edges that turn the same way round a node, that with the shortest way runs innermost.
  void reserveTurns() {
    std::vector<std::tuple<int, double, double, int, int>> turning;  // node, way, minus progress, edge, end
    for (int edge = 0; edge < sizeOf(grid_.edges); ++edge) {
      const EdgePlan& plan = grid_.edges[edge];
      if (plan.plain || plan.course == Course::Level || plan.course == Course::Loop) continue;
      for (const int index : {0, 1}) {
        const Attachment meeting = attachment(edge, index, 1);
        const double away = awayFrom(plan, index);
        if (meeting.turns(away))
          turning.emplace_back(end(edge, index).node, away, -away * meeting.at.y, edge, index);
      }
    }
    std::stable_sort(turning.begin(), turning.end());
    for (int at = 0, ring = 0; at < sizeOf(turning); ++at) {
      const auto [node, away, progress, edge, index] = turning[at];
      if (at == 0 || std::get<0>(turning[at - 1]) != node || std::get<1>(turning[at - 1]) != away) {
        ring = 0;
      } else if (std::get<2>(turning[at - 1]) != progress) {
        ring = std::min(ring + 1, kMostRings);
      }
      const double reach = std::max(end(edge, index).arrow, kRingStep) + kTurningRoom + ring * kRingStep;
      grid_.edges[edge].rings[index] = static_cast<float>(reach);
      Item& item = grid_.items[grid_.itemOf[node]];
      const Size size = problem_.nodes[node].size;
      for (const double toward : {-1, 1}) {
        const Point outward = attachment(edge, index, toward).outward;
        const double side = outward.x != 0 ? outward.x : toward;
        widen(item.across[side < 0 ? kLeft : kRight], size.width / 2 + reach - kRingStep);
        if (outward.y == -away)
          widen(item.along[away < 0 ? kLower : kUpper], size.height / 2 + reach - kRingStep);
      }
    }
  }

  // Each loop goes round the ones before it, and their labels.
  void planLoop(int index) {
    const Edge& edge = problem_.edges[index];
    EdgePlan& plan = grid_.edges[index];
    Item& item = grid_.items[itemAt(index, 0)];
    const Size size = problem_.nodes[edge.tail.node].size;
    float& reach = item.across[outerSign(problem_.settings.direction) < 0 ? kLeft : kRight];
    const double taken = std::max(0.0, reach - size.width / 2);
    const bool ported = attachment(index, 0, 1).fixed || attachment(index, 1, 1).fixed;
    const double clear = ported ? std::max(edge.tail.arrow, edge.head.arrow) + kTurningRoom : kLoopReach;
    plan.offset = static_cast<float>(taken + clear);
    float& enclosed = grid_.loopLabels[edge.tail.node];
    const double usual = std::clamp(size.height / 8, kLoopSpread, kWidestLoopSpread) + taken / 7;
    plan.spread = static_cast<float>(std::max<double>(usual, ported ? 0 : enclosed - kLoopSpread));
    widen(enclosed, edge.label.height);
    reach = static_cast<float>(size.width / 2 + plan.offset +
                               (isEmpty(edge.label) ? 0 : edge.label.width + kLabelGap));
    for (const int side : {0, 1}) {
      widen(item.along[side],
            std::max(edge.label.height / 2, plan.spread + std::min(0.6 * plan.spread, kLoopReach)));
      if (!ported) continue;
      plan.rings[side] = static_cast<float>(clear + std::min(taken / 4, kMostRings * kRingStep));
      widen(item.along[side], size.height / 2 + plan.rings[side] - kRingStep);
      widen(item.across[side], size.width / 2 + plan.rings[side]);
    }
  }

  float& archReach(int item, int side) {
    grid_.archReach.resize(2 * grid_.items.size());
    return grid_.archReach[2 * item + side];
  }

  // Shorter arches come first, and each clears all that is under it. An item's reach is that of the arches
  // which start at it or pass it.
  void stackArch(int index) {
    const Edge& edge = problem_.edges[index];
    EdgePlan& plan = grid_.edges[index];
    const int side = plan.under ? kLower : kUpper;
    const int first = itemAt(index, 0);
    const int last = itemAt(index, 1);
    double height = 0;
    for (int item = first; item <= last; ++item) {
      const bool isEnd = item == first || item == last;
      const double arrow = isEnd ? end(index, item == first ? 0 : 1).arrow / 2 : 0;
      height = std::max(height, grid_.items[item].along[side] + arrow);
      if (item < last) height = std::max<double>(height, archReach(item, side));
    }
    plan.offset = static_cast<float>(height + kArchStep);
    if (!edge.visible) return;
    const double reach = plan.offset + (isEmpty(edge.label) ? 0 : edge.label.height + kLabelGap / 2);
    for (int item = first; item < last; ++item) widen(archReach(item, side), reach);
  }

  const Problem& problem_;
  Grid& grid_;
  std::vector<bool> hasLoopLabel_;  // for each node
  std::vector<int> boxesBefore_;    // for each item
};

}  // namespace

void reserveSideRoom(const Problem& problem, Grid& grid) { SideRoom(problem, grid).reserve(); }

double awayFrom(const EdgePlan& plan, int index) {
  if (plan.course == Course::Arch) return plan.under ? 1 : -1;
  return -signOf(index);
}

Attachment attachmentFor(const Problem& problem, const Edge& edge, const EdgePlan& plan, int index,
                         double toward) {
  const End& end = endOf(edge, plan, index);
  if (isPlain(end)) return {};
  if (plan.course == Course::Loop) toward = outerSign(problem.settings.direction);
  const Point onwards{0, awayFrom(plan, index)};
  const Point sideways{toward, 0};
  if (plan.course == Course::Level || plan.course == Course::Loop) {
    return attachmentOf(problem, end, {sideways, onwards, onwards * -1, sideways * -1});
  }
  return attachmentOf(problem, end, {onwards, sideways, sideways * -1, onwards * -1});
}

}  // namespace sugi::layout
