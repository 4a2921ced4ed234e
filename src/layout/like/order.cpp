#include "layout/like/order.hpp"

#include <algorithm>

#include "layout/like/bearings.hpp"
#include "layout/order/crossings.hpp"
#include "layout/order/empty_layers.hpp"
#include "layout/order/graph_builder.hpp"
#include "layout/order/mover.hpp"
#include "layout/order/search.hpp"
#include "layout/order/starts.hpp"

namespace sugi::layout::like {
namespace {

constexpr int kMendingRounds = 3;
constexpr int kTolerableCrossings = 10;  // new links may cause one in so many, before old nodes give way
constexpr int kPairsPerUpset = 20;       // and then one in so many pairs of a row may change
constexpr int kMostCulprits = 40;
constexpr int kMostYieldingVertices = 1000;
constexpr double kMendingWork = 100'000'000;  // at effort 1
constexpr double kLeastOldShare = 0.25;       // a part with fewer old nodes is as good as new

class PartMender {
 public:
  PartMender(const order::Part& part, const Bearings& bearings)
      : graph_(part.graph), part_(part), bearings_(bearings) {}

  order::Order run(std::int64_t workLimit) {
    for (const order::Vertex& vertex : graph_.vertices) {
      keys_.push_back(vertex.role == order::Role::Node ? bearings_.nodeX(vertex.owner) : 0);
    }
    order::Order order = order::orderByKeys(graph_, part_.layerOf, keys_,
                                            [&](int link, int layer) { return linkX(link, layer); });
    if (mend(order, workLimit)) giveWay(order, workLimit);
    order::dropEmptyLayers(graph_, order);
    return order;
  }

 private:
  [[nodiscard]] double linkX(int link, int layer) const {
    return bearings_.edgeX(graph_.links[link].edge, part_.firstLayer + layer);
  }

  // Row by row, and rising. A wall lies at what is beside it.
  [[nodiscard]] std::vector<double> xsOf(const order::Order& order) const {
    std::vector<double> xs;
    for (int layer = 0; layer < sizeOf(order.rows); ++layer) {
      const int first = sizeOf(xs);
      double x = -kFar;
      for (const order::Entry entry : order.rows[layer]) {
        if (!order::isVertex(entry)) {
          x = std::max(x, linkX(~entry, layer));
        } else if (graph_.vertices[entry].role == order::Role::Node) {
          x = std::max(x, keys_[entry]);
        }
        xs.push_back(x);
      }
      const auto known = std::upper_bound(xs.begin() + first, xs.end(), -kFar);
      std::fill(xs.begin() + first, known, known == xs.end() ? 0 : *known);
    }
    return xs;
  }

  // Sorting by keys puts a link outside the clusters that hold only one of its ends, wherever it was.
  [[nodiscard]] bool isSettled(const order::Link& link) const {
    return link.edge == kNone ||
           (bearings_.keepsRoute(link.edge) &&
            graph_.vertices[link.end[order::kUp]].cluster == graph_.vertices[link.end[order::kDown]].cluster);
  }

  // Answers whether anything is new.
  bool mend(order::Order& order, std::int64_t workLimit) const {
    std::vector<int> vertices;
    std::vector<int> links;
    for (int vertex = 0; vertex < sizeOf(graph_.vertices); ++vertex) {
      if (!graph_.vertices[vertex].pinned && !bearings_.stays(graph_.vertices[vertex].owner))
        vertices.push_back(vertex);
    }
    for (int link = 0; link < sizeOf(graph_.links); ++link) {
      if (!isSettled(graph_.links[link])) links.push_back(link);
    }
    if (vertices.empty() && links.empty()) return false;
    order::Mover mover(graph_, order, order::evenReaches(graph_, order::kWholeLayers), xsOf(order));
    for (int round = 0; round < kMendingRounds; ++round) {
      for (const int link : links) {
        if (mover.work() < workLimit && order.spanOf(graph_.links[link]) > 1) mover.straighten(link);
      }
      for (const int vertex : vertices) {
        if (mover.work() < workLimit) mover.reinsert(vertex, false);
      }
    }
    return std::any_of(links.begin(), links.end(), [&](int link) { return isNew(link); });
  }

  [[nodiscard]] bool isNew(int link) const {
    return graph_.links[link].edge != kNone && bearings_.isNew(graph_.links[link].edge);
  }

  // How many pairs of old nodes share a row, and how many of those have parted or traded places.
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> upsetPairs(const order::Order& order) const {
    std::vector<int> places(graph_.vertices.size());
    for (const order::Row& row : order.rows) {
      for (int at = 0; at < sizeOf(row); ++at) {
        if (order::isVertex(row[at])) places[row[at]] = at;
      }
    }
    const Buckets oldRows(sizeOf(order.rows), sizeOf(places), [&](int vertex) {
      const order::Vertex& own = graph_.vertices[vertex];
      return own.role == order::Role::Node && bearings_.stays(own.owner) ? part_.layerOf[vertex] : kNone;
    });
    std::int64_t pairs = 0;
    std::int64_t upset = 0;
    for (int layer = 0; layer < oldRows.keyCount(); ++layer) {
      for (const int left : oldRows[layer]) {
        for (const int right : oldRows[layer]) {
          if (keys_[left] >= keys_[right]) continue;
          ++pairs;
          upset += order.layerOf[left] != order.layerOf[right] || places[left] > places[right] ? 1 : 0;
        }
      }
    }
    return {pairs, upset};
  }

  // The ends of new links that cross, and then those of the links that they may cross.
  [[nodiscard]] std::vector<int> culprits(const order::Crossings& crossings) const {
    std::vector<int> vertices;
    std::vector<bool> listed(graph_.vertices.size(), false);
    for (const bool wanted : {true, false}) {
      for (int link = 0; link < sizeOf(graph_.links); ++link) {
        if (isNew(link) != wanted || crossings.ofLink[link] == 0) continue;
        for (const int end : graph_.links[link].end) {
          if (!listed[end] && !graph_.vertices[end].pinned) vertices.push_back(end);
          listed[end] = true;
        }
      }
    }
    vertices.resize(std::min(sizeOf(vertices), kMostCulprits));
    return vertices;
  }

  // Where the new links cause a good share of all crossings, a few old nodes may step aside.
  void giveWay(order::Order& order, std::int64_t workLimit) const {
    if (sizeOf(graph_.vertices) > kMostYieldingVertices) return;
    order::Crossings crossings = order::countCrossings(graph_, order);
    for (int round = 0; round < kMendingRounds; ++round) {
      const std::int64_t before = crossings.cost;
      for (const int vertex : culprits(crossings)) {
        std::int64_t caused = 0;
        for (int link = 0; link < sizeOf(graph_.links); ++link)
          caused += isNew(link) ? crossings.ofLink[link] : 0;
        if (caused * kTolerableCrossings <= crossings.cost || workLimit < 0) return;
        order::Order tried = order;
        order::Mover mover(graph_, tried, order::evenReaches(graph_, order::kWholeLayers), xsOf(tried));
        mover.reinsert(vertex, false);
        workLimit -= mover.work();
        order::Crossings after = order::countCrossings(graph_, tried);
        if (after.cost >= crossings.cost) continue;
        if (const auto [pairs, upset] = upsetPairs(tried); upset * kPairsPerUpset > pairs) continue;
        order = std::move(tried);
        crossings = std::move(after);
      }
      if (crossings.cost == before) return;
    }
  }

  const order::Graph& graph_;
  const order::Part& part_;
  const Bearings& bearings_;
  std::vector<double> keys_;  // for each vertex
};

bool isMostlyNew(const order::Graph& graph, const Memory& memory) {
  double balance = 0;
  for (const order::Vertex& vertex : graph.vertices) {
    if (vertex.role == order::Role::Node) balance += (memory.placeOf(vertex.owner) ? 1 : 0) - kLeastOldShare;
  }
  return balance < 0;
}

// Every part has the first layer, so that is where their order shows.
void sortParts(Arrangement& arrangement, const Bearings& bearings) {
  const auto firstSlotOf = [&](int row) { return arrangement.slots.begin() + arrangement.rowStarts[row]; };
  std::vector<std::pair<double, int>> byX;
  for (int part = 0; part + 1 < sizeOf(arrangement.parts); ++part) {
    auto slot = firstSlotOf(arrangement.parts[part].firstRow);
    while (slot->kind != SlotKind::Node) ++slot;
    byX.emplace_back(bearings.nodeX(slot->owner), part);
  }
  std::stable_sort(byX.begin(), byX.end());
  std::vector<Slot> slots;
  std::vector<int> rowStarts{0};
  std::vector<Arrangement::Part> parts;
  for (const auto& [x, part] : byX) {
    parts.push_back({arrangement.parts[part].firstLayer, sizeOf(rowStarts) - 1});
    for (int row = arrangement.parts[part].firstRow; row < arrangement.parts[part + 1].firstRow; ++row) {
      slots.insert(slots.end(), firstSlotOf(row), firstSlotOf(row + 1));
      rowStarts.push_back(sizeOf(slots));
    }
  }
  parts.push_back(arrangement.parts.back());
  arrangement.slots = std::move(slots);
  arrangement.rowStarts = std::move(rowStarts);
  arrangement.parts = std::move(parts);
}

}  // namespace

Arrangement orderAsBefore(const Problem& problem, const Memory& memory, const Ranking& ranking,
                          const Hooks& hooks) {
  const Bearings bearings(problem, memory, ranking);
  const double effort = problem.settings.effort;
  Arrangement arrangement = orderLayersBy(problem, ranking, [&](const order::Part& part, double share) {
    if (isMostlyNew(part.graph, memory))
      return order::findOrder(part.graph, part.layerOf, {effort, share}, hooks);
    return PartMender(part, bearings).run(static_cast<std::int64_t>(kMendingWork * effort * share));
  });
  sortParts(arrangement, bearings);
  return arrangement;
}

}  // namespace sugi::layout::like
