#include "layout/order/lanes.hpp"

#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

void takeInDummies(const Problem& problem, std::vector<LayerEntry>& row, Horizontal side) {
  const EntryKind border = side == kLeft ? EntryKind::LeftBorder : EntryKind::RightBorder;
  for (int done = 0; done + 1 < sizeOf(row); ++done) {
    const int at = side == kRight ? done : sizeOf(row) - 1 - done;
    LayerEntry& outer = row[at + stepOf(side)];
    if (row[at].kind != border || outer.kind != EntryKind::Dummy ||
        laneKindOf(problem, row[at].owner) == Lanes::None)
      continue;
    const Edge& edge = problem.edges[outer.owner];
    const int scope = problem.clusters[row[at].owner].parent;
    if (std::min(problem.nodes[edge.tail.node].cluster, problem.nodes[edge.head.node].cluster) > scope)
      std::swap(row[at], outer);
  }
}

}  // namespace

bool hasAnyLanes(const Problem& problem) {
  return hasLanes(problem, Lanes::Along) || hasLanes(problem, Lanes::Across);
}

void closeLanes(const Problem& problem, std::vector<LayerEntry>& row) {
  const auto isBorder = [](LayerEntry entry) {
    return entry.kind == EntryKind::LeftBorder || entry.kind == EntryKind::RightBorder;
  };
  std::vector<LayerEntry> closed;
  std::vector<LayerEntry> waiting;  // nodes, those of inner scopes last
  for (auto at = row.begin(); at != row.end(); ++at) {
    if (at->kind != EntryKind::RightBorder || !isSwimlane(problem, at->owner)) {
      closed.push_back(*at);
      continue;
    }
    const LayerEntry border = *at;
    const auto next = std::find_if(at + 1, row.end(), isBorder);
    if (next != row.end() && next->kind == EntryKind::LeftBorder) {
      while (at + 1 != next) (++at)->kind == EntryKind::Node ? waiting.push_back(*at) : closed.push_back(*at);
      closed.push_back(border);
      continue;
    }
    closed.push_back(border);
    auto first = waiting.end();
    while (first != waiting.begin() &&
           problem.nodes[first[-1].owner].cluster == problem.clusters[border.owner].parent)
      --first;
    closed.insert(closed.end(), first, waiting.end());
    waiting.erase(first, waiting.end());
  }
  row = std::move(closed);
  for (const Horizontal side : {kLeft, kRight}) takeInDummies(problem, row, side);
}

}  // namespace sugi::layout
