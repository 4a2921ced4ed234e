#include "layout/geometry/obstacles.hpp"

namespace sugi::layout {

Obstacles::Obstacles(const Problem& problem, const Placement& placement, Cancellation& cancellation)
    : solids(&cancellation), borders(&cancellation), labels(&cancellation), titles(&cancellation) {
  for (int node = 0; node < sizeOf(problem.nodes); ++node) solids.add(placement.boxOf(problem, node), node);
  for (int cluster = 0; cluster < sizeOf(problem.clusters); ++cluster) {
    const PlacedCluster& placed = placement.clusters[cluster];
    if (!placed.drawn) continue;
    if (const Size size = problem.clusters[cluster].title; !isEmpty(size))
      titles.add(boxAround(placed.title, size), cluster);
    const std::array<Point, 4> corners = cornersOf(placed.box);
    for (int at = 0; at < 4; ++at) borders.add(spanned(corners[at], corners[(at + 1) % 4]), cluster);
  }
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    if (edge.visible && placement.labels[index])
      labels.add(boxAround(*placement.labels[index], edge.label), index);
  }
}

void SegmentIndex::setInRuns(int edge, std::span<const Point> line, int runLength) {
  firstParts_[edge] = sizeOf(parts_);
  for (int first = 0; first + 1 < sizeOf(line); first += runLength) {
    const std::span<const Point> run = line.subspan(first, std::min(runLength + 1, sizeOf(line) - first));
    index_.add(spanned(run), sizeOf(parts_));
    for (int at = 1; at < sizeOf(run); ++at)
      parts_.push_back({run[at - 1], run[at], edge, false, at + 1 == sizeOf(run)});
  }
}

}  // namespace sugi::layout
