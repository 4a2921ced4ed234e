#include "layout/route/layered/portals.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kEndStep = 3.5;      // between edges that pass there together
constexpr double kTextClearance = 2;  // that rounding leaves round a label
constexpr double kBoxClearance = 3;   // and round a node or cluster
constexpr double kBoxMargin = 12;     // of the nearest edge
constexpr double kBoxEndMargin = 8.5;
constexpr double kLaneShare = 0.45;  // of the free width between two boxes; the rest lets edges slant
constexpr double kWidestLane = 20;
constexpr double kDeepestShare = 0.48;  // of the height between two layers
constexpr double kSideSwing = 4;        // more margin where edges turn sharply, for a wide curve
constexpr double kEndSwing = 80;
constexpr double kLeastSwingTurn = 0.55;  // sums of the sines before and after a dummy
constexpr double kFullSwingTurn = 1.2;
constexpr int kMostObstacles = 5;  // on one side; the last stands for all behind it

// An edge that comes from far along the layers can start its turn early.
double swingDepth(double swing, double reach) {
  constexpr double kFullSwingReach = 100;
  return swing * kEndSwing * std::clamp(reach / kFullSwingReach, 0.0, 1.0);
}

// A cluster's side is an obstacle only from outside.
bool blocks(const LayerVertex& vertex, Horizontal side) {
  if (vertex.kind == EntryKind::Dummy) return false;
  return !vertex.isBorder() || (vertex.kind == EntryKind::RightBorder) == (side == kLeft);
}

float reachOf(const LayerVertex& obstacle, Vertical vertical) {
  return obstacle.along[vertical] - (obstacle.kind == EntryKind::Label ? static_cast<float>(kLabelInset) : 0);
}

}  // namespace

Portals::Portals(const LayeredGraph& graph, Cancellation& cancellation)
    : graph_(graph),
      besides_(graph.vertices.size()),
      depths_(graph.chains.size()),
      ends_(graph.layers.size()) {
  for (int layer = 0; layer < sizeOf(graph.layers); ++layer) {
    cancellation.count(sizeOf(graph.ofLayer[layer]));
    shareWidth(graph.ofLayer[layer]);
    for (const Horizontal side : {kLeft, kRight}) findObstacles(graph.ofLayer[layer], side);
    for (const Vertical vertical : {kUp, kDown}) {
      if (layer == (vertical == kUp ? 0 : sizeOf(graph.layers) - 1)) continue;
      ends_[layer][vertical] =
          std::min(kBoxEndMargin, kDeepestShare * std::max(0.0, graph.gapBeside(layer, vertical).size()));
      for (const Horizontal side : {kLeft, kRight}) nestSegments(graph.ofLayer[layer], side, vertical);
    }
  }
}

// The x of the obstacle's face that is seen by looking to `side`.
double Portals::faceOf(int obstacle, Horizontal side) const {
  return graph_.vertices[obstacle].face(opposite(side));
}

double Portals::swingRound(int dummy, double face, Horizontal side) const {
  const Point beside{face - signOf(side) * kSideMargin, graph_.centreOf(dummy).y};
  double turn = 0;
  for (const Vertical vertical : {kUp, kDown}) {
    const int segment = graph_.segments[vertical][dummy].front();
    turn += unit(graph_.centreOf(graph_.farVertex(segment, vertical)) - beside).x * signOf(side);
  }
  return std::clamp((turn - kLeastSwingTurn) / (kFullSwingTurn - kLeastSwingTurn), 0.0, 1.0);
}

// The edges between two boxes keep further apart the more room they have.
void Portals::shareWidth(std::span<const int> layerVertices) {
  const auto vertexAt = [&](int at) -> const LayerVertex& { return graph_.vertices[layerVertices[at]]; };
  lanes_.resize(layerVertices.size());
  for (int first = 0, end = 0; first < sizeOf(layerVertices); first = ++end) {
    bool pinned = first > 0 && vertexAt(first - 1).kind == EntryKind::Label;
    for (; end < sizeOf(layerVertices) && vertexAt(end).kind == EntryKind::Dummy; ++end)
      pinned = pinned || vertexAt(end).bundle != Hub::None;
    Interval free{first > 0 ? vertexAt(first - 1).face(kRight) : -kFar, kFar};
    if (end < sizeOf(layerVertices)) {
      free.high = vertexAt(end).face(kLeft);
      pinned = pinned || vertexAt(end).kind == EntryKind::Label;
      lanes_[end] = {vertexAt(end).x, kSideStep};
    }
    const double pitch = std::min(kLaneShare * free.size() / (end - first + 1), kWidestLane);
    for (int at = first; at < end; ++at) {
      const Interval lane{free.low + (at - first + 1) * pitch, free.high - (end - at) * pitch};
      lanes_[at] = {pinned ? vertexAt(at).x : lane.nearest(vertexAt(at).x), std::max(pitch, kSideStep)};
    }
  }
}

void Portals::findObstacles(std::span<const int> layerVertices, Horizontal side) {
  const double outwards = signOf(side);
  Beside seen;  // from the next vertex
  double face = outwards * kFar;
  int passed = 0;
  for (int done = 0; done < sizeOf(layerVertices); ++done) {
    const int at = side == kLeft ? done : sizeOf(layerVertices) - 1 - done;
    const int index = layerVertices[at];
    const LayerVertex& vertex = graph_.vertices[index];
    double margin = 0;
    if (seen.obstacle != kNone && !vertex.isBorder()) {
      const bool swings = passed == 0 && vertex.kind == EntryKind::Dummy;
      if (swings) seen.swing = static_cast<float>(swingRound(index, face, side));
      const double room = std::abs(lanes_[at].x + outwards * vertex.across[side] - face);
      const double nearest =
          graph_.vertices[seen.obstacle].kind == EntryKind::Label ? kSideMargin : kBoxMargin;
      margin = std::min(room, nearest + seen.swing * kSideSwing + passed * lanes_[at].pitch);
      if (passed++ == 0) seen.cut = static_cast<float>(std::max(0.0, margin - seen.clearance));
    }
    Beside& beside = besides_[index][side];
    beside = seen;
    beside.post = face - outwards * margin;
    if (!blocks(vertex, side)) continue;
    const Both<Vertical, float> reach{{reachOf(vertex, kUp), reachOf(vertex, kDown)}};
    const auto hides = [&](int other) {
      return reach[kUp] >= reachOf(graph_.vertices[other], kUp) &&
             reach[kDown] >= reachOf(graph_.vertices[other], kDown);
    };
    int behind = seen.obstacle;
    while (behind != kNone && hides(behind)) behind = besides_[behind][side].taller;
    beside.taller = behind;
    seen = {0,
            index,
            behind,
            kNone,
            reach,
            0,
            static_cast<float>(vertex.kind == EntryKind::Label ? kTextClearance : kBoxClearance),
            0};
    face = faceOf(index, side);
    passed = 0;
  }
}

// Segments that head to `side` run above or below the obstacles there. Each stays a step further out than the
// one before it, less what it has gained by its slope when it gets to that one's corner.
void Portals::nestSegments(std::span<const int> layerVertices, Horizontal side, Vertical vertical) {
  if (layerVertices.empty()) return;
  const int layer = graph_.vertices[layerVertices.front()].layer;
  const double height = std::max(0.0, graph_.gapBeside(layer, vertical).size());
  const double deepest = std::max(0.0, kDeepestShare * height - ends_[layer][vertical]);
  const double outwards = signOf(side);
  std::vector<int>& run = scratch_;
  double runDepth = 0;
  const auto finishRun = [&] {
    for (const int segment : run) {
      if (runDepth > deepest) depths_[segment][opposite(vertical)] *= static_cast<float>(deepest / runDepth);
    }
    run.clear();
    runDepth = 0;
  };
  double cornerBefore = outwards * kFar;
  double depthBefore = 0;
  for (int done = 0; done < sizeOf(layerVertices); ++done) {
    const int index = layerVertices[side == kLeft ? done : sizeOf(layerVertices) - 1 - done];
    const Beside& beside = besides_[index][side];
    const double corner = beside.post;
    const LayerVertex& vertex = graph_.vertices[index];
    const auto segments = graph_.segments[vertical][index];
    for (int at = 0, farBefore = kNone; at < sizeOf(segments); ++at) {
      const int segment = segments[side == kLeft ? at : sizeOf(segments) - 1 - at];
      const int far = graph_.farVertex(segment, vertical);
      const double reach = (graph_.vertices[far].x - corner) * outwards;
      if (reach <= 0) break;
      const bool sameBundle = far == farBefore && graph_.vertices[far].bundle != Hub::None;
      const double gained = (cornerBefore - corner) * outwards * (height - 2 * kEndMargin) / reach;
      const double pushed = sameBundle ? depthBefore : gained < 0 ? 0 : depthBefore + kEndStep - gained;
      const double swung = vertex.kind == EntryKind::Dummy ? swingDepth(beside.swing, reach) : 0;
      const double depth = std::max(pushed, swung);
      if (pushed <= 0) finishRun();
      run.push_back(segment);
      runDepth = std::max(runDepth, depth);
      depths_[segment][opposite(vertical)] = static_cast<float>(depth);
      cornerBefore = corner;
      depthBefore = depth;
      farBefore = far;
    }
  }
  finishRun();
}

void Portals::addPortals(const LayeredEdge& layered, std::vector<Portal>& portals) const {
  for (int segment = layered.firstSegment; segment + 1 < layered.firstSegment + layered.chainLength;
       ++segment) {
    for (const Vertical vertical : {kDown, kUp}) {
      addObstaclePortals(segment, vertical, portals);

      const LayerVertex& vertex = graph_.vertices[graph_.farVertex(segment, opposite(vertical))];
      if (vertex.bundle == Hub::None) continue;
      const Layer& layer = graph_.layers[vertex.layer];
      portals.push_back(Portal::point({vertex.x, layer.y + signOf(vertical) * layer.band[vertical]}));
    }
  }
}

// At the corners that the segment passes as it leaves a vertex, upwards or downwards.
void Portals::addObstaclePortals(int segment, Vertical vertical, std::vector<Portal>& portals) const {
  const int index = graph_.farVertex(segment, opposite(vertical));
  const LayerVertex& vertex = graph_.vertices[index];
  const Both<Horizontal, Beside>& besides = besides_[index];
  const double away = signOf(vertical);

  // The segment's depth counts on the side that it heads to.
  const Horizontal heading =
      graph_.vertices[graph_.farVertex(segment, vertical)].x > vertex.x ? kRight : kLeft;
  const double depth = depths_[segment][opposite(vertical)];
  const auto portalAt = [&](Horizontal side, double more) {
    const Beside& beside = besides[side];
    const double base =
        std::min(ends_[vertex.layer][vertical], beside.clearance < kEndMargin ? kEndMargin : kFar);
    const Point at{beside.post,
                   graph_.layers[vertex.layer].y + away * (beside.reach[vertical] + base + more)};
    const double swung = std::min(more, beside.swing * kEndSwing);
    const double outwards = signOf(side);
    return Portal{at,
                  at + Point{outwards * beside.cut, -away * std::max(0.0, base + swung - beside.clearance)},
                  outwards};
  };
  const std::size_t first = portals.size();
  const auto add = [&](Horizontal side, double more) { portals.push_back(portalAt(side, more)); };
  if (vertical == kUp) add(heading, depth);
  add(opposite(heading), 0);
  if (vertical == kDown) add(heading, depth);
  if (std::max(besides[kLeft].behind, besides[kRight].behind) == kNone) return;
  for (const std::size_t at : {first, first + 1}) {
    const Horizontal side = portals[at].side < 0 ? kLeft : kRight;
    addTallerPortals(besides[side], vertical, side, portals[at], portals);
  }
}

// The obstacles behind the nearest get the same margins, and room for a wide curve in front of them.
void Portals::addTallerPortals(const Beside& beside, Vertical vertical, Horizontal side, Portal nearest,
                               std::vector<Portal>& portals) const {
  double covered = beside.reach[vertical];
  int obstacle = beside.behind;
  for (int seen = 2; obstacle != kNone && seen <= kMostObstacles; ++seen) {
    const LayerVertex& vertex = graph_.vertices[obstacle];
    const double reach =
        seen == kMostObstacles ? graph_.layers[vertex.layer].extent[vertical] : reachOf(vertex, vertical);
    if (reach > covered) {
      const Point shift{faceOf(obstacle, side) - faceOf(beside.obstacle, side),
                        signOf(vertical) * (reach - beside.reach[vertical])};
      const Point swing{-nearest.side * std::min(std::abs(shift.x), kSideSwing), 0};
      portals.push_back({nearest.at + shift + swing, nearest.corner + shift, nearest.side});
      covered = reach;
    }
    obstacle = besides_[obstacle][side].taller;
  }
}

}  // namespace sugi::layout::route
