#include "layout/layered/side_room.hpp"

#include <tuple>

#include "layout/support/skyline.hpp"
#include "layout/support/tracks.hpp"

namespace sugi::layout {
namespace {

constexpr double kRingStep = 5;  // between edges that turn round one node
constexpr int kMostRings = 8;
constexpr double kLoopSpread = 6.5;
constexpr double kWidestLoopSpread = 12;
constexpr double kArchStep = 12;
constexpr double kFlatStep = 12;     // between straight edges of the same two nodes
constexpr double kFirstBypass = 18;  // from the drawing
constexpr double kBypassStep = 6;

void widen(float& extent, double least) { extent = std::max(extent, static_cast<float>(least)); }

class SideRoom {
 public:
  SideRoom(const Problem& problem, LayeredGraph& graph) : problem_(problem), graph_(graph) {}

  void reserve(Cancellation& cancellation) {
    std::vector<int> flats;
    std::vector<int> loops;
    std::vector<int> bypasses;
    for (int edge = 0; edge < sizeOf(graph_.edges); ++edge) {
      if (graph_.edges[edge].kind == EdgeKind::Flat) flats.push_back(edge);
      if (graph_.edges[edge].kind == EdgeKind::SelfLoop) loops.push_back(edge);
      if (graph_.edges[edge].kind == EdgeKind::Bypass) bypasses.push_back(edge);
    }
    if (!loops.empty()) graph_.loopLabels.resize(problem_.nodes.size());
    lastLoop_.resize(graph_.loopLabels.size(), kNone);
    if (!flats.empty()) planFlats(flats, loops);
    reserveTurns();
    for (const int edge : loops) planLoop(edge);
    for (const Vertical side : {kUp, kDown}) stackArches(flats, side, cancellation);
    planBypasses(bypasses);
  }

 private:
  [[nodiscard]] const End& end(int edge, EdgeEnd which) const { return graph_.endOf(problem_, edge, which); }
  [[nodiscard]] int vertexAt(int edge, EdgeEnd which) const { return graph_.vertexOf[end(edge, which).node]; }

  [[nodiscard]] Attachment attachment(int edge, EdgeEnd which, Horizontal toward) const {
    return attachmentFor(problem_, graph_, edge, which, toward);
  }

  // Each gets a track right of the drawing. One with a label has its track to itself, further out.
  void planBypasses(std::span<const int> edges) {
    std::vector<Bus> buses(edges.size());
    std::vector<Bus*> unlabelled;
    for (int at = 0; at < sizeOf(edges); ++at) {
      buses[at].left = graph_.vertices[vertexAt(edges[at], kFirst)].layer;
      buses[at].right = graph_.vertices[vertexAt(edges[at], kLast)].layer;
      if (isEmpty(problem_.edges[edges[at]].label)) unlabelled.push_back(&buses[at]);
    }
    double next = kFirstBypass + kBypassStep * packTracks(unlabelled, 0);
    for (int at = 0; at < sizeOf(edges); ++at) {
      const Size label = problem_.edges[edges[at]].label;
      graph_.edges[edges[at]].offset =
          static_cast<float>(isEmpty(label) ? kFirstBypass + kBypassStep * buses[at].track : next);
      if (!isEmpty(label)) next += kBypassStep + label.width + kLabelGap;
    }
  }

  // Leaves them sorted by length, and then by their ends.
  void planFlats(std::vector<int>& flats, std::span<const int> loops) {
    hasLoopLabel_.resize(problem_.nodes.size());
    for (const int edge : loops) {
      if (!isEmpty(problem_.edges[edge].label)) hasLoopLabel_[problem_.edges[edge].tail.node] = true;
    }
    for (const int edge : flats) graph_.edges[edge].reversed = vertexAt(edge, kFirst) > vertexAt(edge, kLast);
    const auto place = [&](int edge) {
      return std::pair{vertexAt(edge, kLast) - vertexAt(edge, kFirst), vertexAt(edge, kFirst)};
    };
    sortBy(flats, place);
    boxesBefore_.assign(1, 0);
    for (const LayerVertex& vertex : graph_.vertices)
      boxesBefore_.push_back(boxesBefore_.back() + (vertex.isBox() ? 1 : 0));
    forEachRun(flats, place, [&](std::span<const int> parallel) { planParallelFlats(parallel); });
  }

  [[nodiscard]] bool canBeStraight(int edge) {
    if (boxesBefore_[vertexAt(edge, kLast)] != boxesBefore_[vertexAt(edge, kFirst) + 1]) return false;
    if (hasLoopLabel_[end(edge, endAt(opposite(problem_.settings.labelSide))).node]) return false;
    graph_.edges[edge].kind = EdgeKind::FlatAdjacent;
    const auto faces = [&](EdgeEnd which) {
      const Point outward = attachment(edge, which, inwardsFrom(which)).outward;
      return outward == Point{} || outward.x == signOf(inwardsFrom(which));
    };
    const bool straight = faces(kFirst) && faces(kLast);
    graph_.edges[edge].kind = EdgeKind::Flat;
    return straight;
  }

  // Neighbours are joined by straight lines, as many as their height allows. Only the top one has a label.
  void planParallelFlats(std::span<const int> edges) {
    const double height = std::min(problem_.nodes[end(edges[0], kFirst).node].size.height,
                                   problem_.nodes[end(edges[0], kLast).node].size.height);
    std::vector<int> straight;
    bool labelled = false;
    bool under = false;
    for (const int edge : edges) {
      const bool hasLabel = !isEmpty(problem_.edges[edge].label);
      LayeredEdge& layered = graph_.edges[edge];
      if (!(labelled && hasLabel) && sizeOf(straight) * kFlatStep <= 0.7 * height && canBeStraight(edge)) {
        layered.kind = EdgeKind::FlatAdjacent;
        straight.insert(hasLabel ? straight.begin() : straight.end(), edge);
        labelled = labelled || hasLabel;
        continue;
      }
      const double down = attachmentOf(problem_, end(edge, kFirst), {kNorth, kSouth}).outward.y +
                          attachmentOf(problem_, end(edge, kLast), {kNorth, kSouth}).outward.y;
      under = !straight.empty() && !under;
      layered.arch = (down == 0 ? under : down > 0) ? kDown : kUp;
    }
    for (int at = 0; at < sizeOf(straight); ++at) {
      LayeredEdge& layered = graph_.edges[straight[at]];
      layered.offset = static_cast<float>((at - (sizeOf(straight) - 1) / 2.0) * kFlatStep);
      const Size label = problem_.edges[straight[at]].label;
      for (const EdgeEnd which : {kFirst, kLast}) {
        if (isEmpty(label)) continue;
        const double port = attachment(straight[at], which, inwardsFrom(which)).at.y;
        widen(flatReach(vertexAt(straight[at], which), kUp),
              label.height + kLabelGap - layered.offset - std::min(port, 0.0));
      }
    }
  }

  // Of the edges that turn the same way round a node, that with the shortest way runs innermost.
  void reserveTurns() {
    std::vector<std::tuple<int, Vertical, double, int, EdgeEnd>> turning;  // node, way, -progress, edge, end
    for (int edge = 0; edge < sizeOf(graph_.edges); ++edge) {
      const LayeredEdge& layered = graph_.edges[edge];
      if (layered.plain || layered.kind == EdgeKind::FlatAdjacent || layered.kind >= EdgeKind::SelfLoop)
        continue;
      for (const EdgeEnd which : {kFirst, kLast}) {
        const Attachment meeting = attachment(edge, which, kRight);
        const Vertical away = awayFrom(layered, which);
        if (meeting.turns(away))
          turning.emplace_back(end(edge, which).node, away, -signOf(away) * meeting.at.y, edge, which);
      }
    }
    std::sort(turning.begin(), turning.end());
    for (int at = 0, ring = 0; at < sizeOf(turning); ++at) {
      const auto [node, away, progress, edge, which] = turning[at];
      if (at == 0 || std::get<0>(turning[at - 1]) != node || std::get<1>(turning[at - 1]) != away) {
        ring = 0;
      } else if (std::get<2>(turning[at - 1]) != progress) {
        ring = std::min(ring + 1, kMostRings);
      }
      const double reach = std::max(end(edge, which).arrow, kRingStep) + kTurningRoom + ring * kRingStep;
      graph_.edges[edge].rings[which] = static_cast<float>(reach);
      LayerVertex& vertex = graph_.vertices[graph_.vertexOf[node]];
      const Size size = problem_.nodes[node].size;
      for (const Horizontal toward : {kLeft, kRight}) {
        const Point outward = attachment(edge, which, toward).outward;
        const Horizontal side = outward.x == 0 ? toward : outward.x < 0 ? kLeft : kRight;
        widen(vertex.across[side], size.width / 2 + reach - kRingStep);
        if (outward.y == -signOf(away))
          widen(vertex.along[opposite(away)], size.height / 2 + reach - kRingStep);
      }
    }
  }

  // Each loop goes round the ones before it, and their labels.
  void planLoop(int index) {
    const Edge& edge = problem_.edges[index];
    LayeredEdge& layered = graph_.edges[index];
    LayerVertex& vertex = graph_.vertices[vertexAt(index, kFirst)];
    const Size size = problem_.nodes[edge.tail.node].size;
    float& reach = vertex.across[problem_.settings.labelSide];
    const double taken = std::max(0.0, reach - size.width / 2);
    const bool ported = attachment(index, kFirst, kRight).fixed || attachment(index, kLast, kRight).fixed;
    const double clear = ported ? std::max(edge.tail.arrow, edge.head.arrow) + kTurningRoom : kLoopReach;
    layered.offset = static_cast<float>(taken + clear);
    float& enclosed = graph_.loopLabels[edge.tail.node];
    layered.spread = static_cast<float>(std::clamp(size.height / 8, kLoopSpread, kWidestLoopSpread));
    if (const int inner = ported ? kNone : std::exchange(lastLoop_[edge.tail.node], index); inner != kNone) {
      layered.spread = static_cast<float>(graph_.edges[inner].spread + kLoopStep);
      layered.encloses = static_cast<float>(std::max<double>(bulgeOf(graph_.edges[inner]), enclosed / 2));
    }
    widen(enclosed, edge.label.height);
    reach = static_cast<float>(size.width / 2 + layered.offset +
                               (isEmpty(edge.label) ? 0 : edge.label.width + kLabelGap));
    if (ported) layered.rings.fill(static_cast<float>(clear + std::min(taken / 4, kMostRings * kRingStep)));
    for (float& along : vertex.along) {
      widen(along, std::max(edge.label.height / 2, bulgeOf(layered)));
      if (ported) widen(along, size.height / 2 + layered.rings[kFirst] - kRingStep);
    }
    for (float& across : vertex.across) widen(across, size.width / 2 + layered.rings[kFirst]);
  }

  float& flatReach(int vertex, Vertical side) {
    graph_.flatReach.resize(graph_.vertices.size());
    return graph_.flatReach[vertex][side];
  }

  // Shorter arches come first, and each clears all that is under it. A vertex's reach is that of the arches
  // which start at it or pass it.
  void stackArches(std::vector<int> arches, Vertical side, Cancellation& cancellation) {
    std::erase_if(arches, [&](int edge) {
      return graph_.edges[edge].kind != EdgeKind::Flat || graph_.edges[edge].arch != side;
    });
    if (arches.empty()) return;
    const int count = sizeOf(graph_.vertices);
    Skyline skyline(count);
    Skyline ofArches(count);
    for (int vertex = 0; vertex < count; ++vertex)
      skyline.raise(vertex, vertex + 1, static_cast<float>(graph_.reachOf(vertex, side)));
    for (const int index : arches) {
      cancellation.count();
      const Edge& edge = problem_.edges[index];
      const int first = vertexAt(index, kFirst);
      const int last = vertexAt(index, kLast);
      double height = skyline.highest(first, last);
      for (const EdgeEnd which : {kFirst, kLast})
        height = std::max(height,
                          graph_.vertices[vertexAt(index, which)].along[side] + end(index, which).arrow / 2);
      const float offset = graph_.edges[index].offset = static_cast<float>(height + kArchStep);
      const auto reach =
          static_cast<float>(offset + (isEmpty(edge.label) ? 0 : edge.label.height + kLabelGap / 2));
      if (!edge.visible) continue;
      skyline.raise(first, last, reach);
      ofArches.raise(first, last, reach);
    }
    for (int vertex = 0; vertex < count; ++vertex)
      widen(flatReach(vertex, side), ofArches.highest(vertex, vertex + 1));
  }

  const Problem& problem_;
  LayeredGraph& graph_;
  std::vector<bool> hasLoopLabel_;  // for each node
  std::vector<int> lastLoop_;       // likewise
  std::vector<int> boxesBefore_;    // for each vertex
};

}  // namespace

void reserveSideRoom(const Problem& problem, LayeredGraph& graph, Cancellation& cancellation) {
  SideRoom(problem, graph).reserve(cancellation);
}

Attachment attachmentFor(const Problem& problem, const LayeredGraph& graph, int edge, EdgeEnd which,
                         Horizontal toward) {
  const End& end = graph.endOf(problem, edge, which);
  if (isPlain(end)) return {};
  const EdgeKind kind = graph.edges[edge].kind;
  const Side onwards = sideOf(awayFrom(graph.edges[edge], which));
  const Side sideways = sideOf(kind == EdgeKind::SelfLoop ? problem.settings.labelSide : toward);
  for (const Side side :
       {sideways, kSouth, kNorth, opposite(sideways)}) {  // a loop stays on one side if it can
    if (kind != EdgeKind::SelfLoop) break;
    const Attachment own = attachmentOf(problem, end, {side});
    const Attachment other = attachmentOf(problem, graph.endOf(problem, edge, opposite(which)), {side});
    if (own.outward == outwardOf(side) && other.outward == own.outward) return own;
  }
  if (kind == EdgeKind::FlatAdjacent || kind == EdgeKind::SelfLoop)
    return attachmentOf(problem, end, {sideways, onwards, opposite(onwards), opposite(sideways)});
  return attachmentOf(problem, end, {onwards, sideways, opposite(sideways), opposite(onwards)});
}

}  // namespace sugi::layout
