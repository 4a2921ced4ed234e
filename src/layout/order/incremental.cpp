#include "layout/order/incremental.hpp"

#include "layout/order/crossings.hpp"
#include "layout/order/initial.hpp"
#include "layout/order/reinserter.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kRounds = 3;
constexpr int kTolerableCrossings = 10;  // new links may cause one in so many, before old nodes give way
constexpr int kPairsPerUpset = 20;       // and then one in so many pairs of a row may change
constexpr int kMostCulprits = 40;
constexpr int kMostYieldingVertices = 1000;
constexpr double kWork = 100'000'000;    // at effort 1
constexpr double kLeastOldShare = 0.25;  // a component with fewer old nodes is as good as new

class IncrementalOrderer {
 public:
  IncrementalOrderer(const Component& component, const PreviousPositions& positions,
                     Cancellation& cancellation)
      : graph_(component.graph), component_(component), positions_(positions), cancellation_(cancellation) {}

  Order run(std::int64_t workLimit) {
    for (const Vertex& vertex : graph_.vertices)
      keys_.push_back(vertex.isNode() ? positions_.nodeX(vertex.owner) : 0);
    Order order = orderByKeys(graph_, component_.layerOf, keys_,
                              [&](int link, int layer) { return linkX(link, layer); });
    if (placeWhatIsNew(order, workLimit)) giveWay(order, workLimit);
    order.dropEmptyLayers(graph_);
    return order;
  }

 private:
  [[nodiscard]] double linkX(int link, int layer) const {
    return positions_.edgeX(graph_.links[link].edge, component_.firstLayer + layer);
  }

  // Row by row, and rising. A border lies at what is beside it.
  [[nodiscard]] std::vector<double> xsOf(const Order& order) const {
    std::vector<double> xs;
    for (int layer = 0; layer < sizeOf(order.rows); ++layer) {
      const int first = sizeOf(xs);
      double x = -kFar;
      for (const Entry entry : order.rows[layer]) {
        if (!isVertex(entry)) {
          x = std::max(x, linkX(~entry, layer));
        } else if (graph_.vertices[entry].isNode()) {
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
  [[nodiscard]] bool isSettled(const Link& link) const {
    return link.edge == kNone ||
           (positions_.keepsRoute(link.edge) &&
            graph_.vertices[link.end[kUp]].cluster == graph_.vertices[link.end[kDown]].cluster);
  }

  // Answers whether anything is new.
  bool placeWhatIsNew(Order& order, std::int64_t workLimit) const {
    std::vector<int> vertices;
    std::vector<int> links;
    for (int vertex = 0; vertex < sizeOf(graph_.vertices); ++vertex) {
      if (!graph_.vertices[vertex].immovable && !positions_.stays(graph_.vertices[vertex].owner))
        vertices.push_back(vertex);
    }
    for (int link = 0; link < sizeOf(graph_.links); ++link) {
      if (!isSettled(graph_.links[link])) links.push_back(link);
    }
    if (vertices.empty() && links.empty()) return false;
    Reinserter reinserter(graph_, order, evenRadii(graph_, kWholeLayers), cancellation_, xsOf(order));
    for (int round = 0; round < kRounds; ++round) {
      for (const int link : links) {
        if (reinserter.work() < workLimit && order.spanOf(graph_.links[link]) > 1)
          reinserter.straighten(link);
      }
      for (const int vertex : vertices) {
        if (reinserter.work() < workLimit) reinserter.reinsert(vertex, false);
      }
    }
    return std::any_of(links.begin(), links.end(), [&](int link) { return isNew(link); });
  }

  [[nodiscard]] bool isNew(int link) const {
    return graph_.links[link].edge != kNone && positions_.isNew(graph_.links[link].edge);
  }

  // How many pairs of old nodes share a row, and how many of those have parted or traded places.
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> upsetPairs(const Order& order) const {
    std::vector<int> places(graph_.vertices.size());
    for (const Row& row : order.rows) {
      for (int at = 0; at < sizeOf(row); ++at) {
        if (isVertex(row[at])) places[row[at]] = at;
      }
    }
    const Buckets oldRows(sizeOf(order.rows), sizeOf(places), [&](int vertex) {
      const Vertex& own = graph_.vertices[vertex];
      return own.isNode() && positions_.stays(own.owner) ? component_.layerOf[vertex] : kNone;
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
  [[nodiscard]] std::vector<int> culprits(const Crossings& crossings) const {
    std::vector<int> vertices;
    std::vector<bool> listed(graph_.vertices.size(), false);
    for (const bool wanted : {true, false}) {
      for (int link = 0; link < sizeOf(graph_.links); ++link) {
        if (isNew(link) != wanted || crossings.ofLink[link] == 0) continue;
        for (const int end : graph_.links[link].end) {
          if (!listed[end] && !graph_.vertices[end].immovable) vertices.push_back(end);
          listed[end] = true;
        }
      }
    }
    vertices.resize(std::min(sizeOf(vertices), kMostCulprits));
    return vertices;
  }

  // Where the new links cause a good share of all crossings, a few old nodes may step aside.
  void giveWay(Order& order, std::int64_t workLimit) const {
    if (sizeOf(graph_.vertices) > kMostYieldingVertices) return;
    Crossings crossings = countCrossings(graph_, order);
    for (int round = 0; round < kRounds; ++round) {
      const std::int64_t before = crossings.cost;
      for (const int vertex : culprits(crossings)) {
        std::int64_t caused = 0;
        for (int link = 0; link < sizeOf(graph_.links); ++link)
          caused += isNew(link) ? crossings.ofLink[link] : 0;
        if (caused * kTolerableCrossings <= crossings.cost || workLimit < 0) return;
        Order tried = order;
        Reinserter reinserter(graph_, tried, evenRadii(graph_, kWholeLayers), cancellation_, xsOf(tried));
        reinserter.reinsert(vertex, false);
        workLimit -= reinserter.work();
        Crossings after = countCrossings(graph_, tried);
        if (after.cost >= crossings.cost) continue;
        if (const auto [pairs, upset] = upsetPairs(tried); upset * kPairsPerUpset > pairs) continue;
        order = std::move(tried);
        crossings = std::move(after);
      }
      if (crossings.cost == before) return;
    }
  }

  const Graph& graph_;
  const Component& component_;
  const PreviousPositions& positions_;
  Cancellation& cancellation_;
  std::vector<double> keys_;  // for each vertex
};

}  // namespace

bool isMostlyNew(const Graph& graph, const PreviousLayout& previous) {
  double balance = 0;
  for (const Vertex& vertex : graph.vertices) {
    if (vertex.isNode()) balance += (previous.placeOf(vertex.owner) ? 1 : 0) - kLeastOldShare;
  }
  return balance < 0;
}

Order orderAsBefore(const Component& component, const PreviousPositions& positions, Budget budget,
                    Cancellation& cancellation) {
  return IncrementalOrderer(component, positions, cancellation)
      .run(static_cast<std::int64_t>(kWork * budget.effort * budget.share));
}

}  // namespace sugi::layout::order
