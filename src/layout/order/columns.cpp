#include "layout/order/columns.hpp"

#include <cmath>

#include "layout/fold/units.hpp"
#include "layout/order/blocks.hpp"
#include "layout/order/initial.hpp"

namespace sugi::layout {
namespace {

constexpr double kColumnStiffness = 2;
constexpr double kClusterStiffness = 20;
constexpr double kTitleRoom = 8;

// What stands directly in one cluster, or in none.
struct Scope {
  std::vector<Block> blocks;
  std::vector<Net> nets;
  int blockInParent = kNone;
  double middle = 0;
};

class ColumnPacker {
 public:
  ColumnPacker(const Problem& problem, const Ranking& ranking, const Bundles& bundles,
               const PlaceOptions& options, Cancellation& cancellation)
      : problem_(problem),
        ranking_(ranking),
        bundles_(bundles),
        frame_(options.frame),
        column_(options.edgeSpacing * spacing(problem.settings.nodeSeparation, false, false)),
        cancellation_(cancellation),
        tree_(problem.clusters),
        scopes_(problem.clusters.size() + 1) {}

  RoughPositions run() {
    addNodes();
    addBundles();
    for (int cluster = sizeOf(problem_.clusters) - 1; cluster >= 0; --cluster) arrangeCluster(cluster);
    arrangeBlocks(scopeOf(kNone).blocks, scopeOf(kNone).nets, frame_, cancellation_);
    for (int cluster = 0; cluster < sizeOf(problem_.clusters); ++cluster) moveIntoParent(cluster);
    RoughPositions rough;
    for (int node = 0; node < sizeOf(problem_.nodes); ++node)
      rough.nodes.push_back(scopeOf(problem_.nodes[node].cluster).blocks[blockOfNode_[node]].xs.front());
    for (const auto& [scope, block] : columns_) {
      rough.firstLayers.push_back(block == kNone ? 0 : scopeOf(scope).blocks[block].top);
      rough.columns.push_back(block == kNone ? std::vector<double>()
                                             : std::move(scopeOf(scope).blocks[block].xs));
    }
    return rough;
  }

 private:
  Scope& scopeOf(int cluster) { return scopes_[cluster + 1]; }

  int addBlock(int scope, Block block) {
    scopeOf(scope).blocks.push_back(std::move(block));
    return sizeOf(scopeOf(scope).blocks) - 1;
  }

  void addNodes() {
    const std::vector<double> rooms = nodeRooms(problem_, ranking_, bundles_);
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      const int layer = ranking_.layerOf[node];
      blockOfNode_.push_back(
          addBlock(problem_.nodes[node].cluster, {layer, layer, rooms[node], 0, false, {}}));
    }
    for (int cluster = sizeOf(problem_.clusters) - 1; cluster >= 0; --cluster) {
      if (scopeOf(cluster).blocks.empty()) continue;
      Block whole{sizeOf(ranking_.separations), 0, 0, kClusterStiffness, false, {}};
      for (const Block& block : scopeOf(cluster).blocks) {
        whole.top = std::min(whole.top, block.top);
        whole.bottom = std::max(whole.bottom, block.bottom);
      }
      scopeOf(cluster).blockInParent = addBlock(problem_.clusters[cluster].parent, whole);
    }
  }

  // The node's own block, or that of the cluster which holds it.
  int blockWithin(int scope, int node) {
    int block = blockOfNode_[node];
    for (int cluster = problem_.nodes[node].cluster; cluster != scope;
         cluster = problem_.clusters[cluster].parent) {
      block = scopeOf(cluster).blockInParent;
    }
    return block;
  }

  // The branches of a large bundle share their way across, so each matters less.
  void addBundles() {
    const auto spans = spansOfBundles(problem_, ranking_, bundles_);
    const Buckets edgesOf(sizeOf(spans), sizeOf(problem_.edges),
                          [&](int edge) { return bundles_.ofEdge[edge]; });
    for (int bundle = 0; bundle < sizeOf(spans); ++bundle) {
      const int scope = tree_.common(problem_, problem_.edges[edgesOf[bundle].front()]);
      const auto [top, bottom] = spans[bundle];
      const int column =
          top > bottom ? kNone : addBlock(scope, {top, bottom, column_, kColumnStiffness, true, {}});
      columns_.emplace_back(scope, column);
      const double weight = 1 / std::sqrt(sizeOf(edgesOf[bundle]));
      std::vector<Net>& nets = scopeOf(scope).nets;
      for (const int index : edgesOf[bundle]) {
        const int tail = blockWithin(scope, problem_.edges[index].tail.node);
        const int head = blockWithin(scope, problem_.edges[index].head.node);
        if (column != kNone) {
          nets.insert(nets.end(), {{tail, column, weight}, {column, head, weight}});
        } else if (tail != head && problem_.edges[index].constraint) {
          nets.push_back({tail, head, weight});
        }
      }
    }
  }

  void arrangeCluster(int cluster) {
    Scope& scope = scopeOf(cluster);
    if (scope.blocks.empty()) return;
    arrangeBlocks(scope.blocks, scope.nets, 0, cancellation_);
    double width = 0;
    for (const Block& block : scope.blocks) {
      for (const double x : block.xs) width = std::max(width, x + block.width / 2);
    }
    scope.middle = width / 2;
    const Cluster& own = problem_.clusters[cluster];
    scopeOf(own.parent).blocks[scope.blockInParent].width =
        std::max(width, own.title.width + kTitleRoom) + 2 * own.margin;
  }

  void moveIntoParent(int cluster) {
    Scope& scope = scopeOf(cluster);
    for (Block& block : scope.blocks) {
      const Block& whole = scopeOf(problem_.clusters[cluster].parent).blocks[scope.blockInParent];
      for (int at = 0; at < sizeOf(block.xs); ++at)
        block.xs[at] += whole.xNear(block.top + at) - scope.middle;
    }
  }

  const Problem& problem_;
  const Ranking& ranking_;
  const Bundles& bundles_;
  double frame_;
  double column_;
  Cancellation& cancellation_;
  ClusterTree tree_;
  std::vector<Scope> scopes_;
  std::vector<int> blockOfNode_;
  std::vector<std::pair<int, int>> columns_;  // for each bundle, its scope and its block there, if it has one
};

}  // namespace

RoughPositions packColumns(const Problem& problem, const Ranking& ranking, const Bundles& bundles,
                           const PlaceOptions& options, Cancellation& cancellation) {
  return ColumnPacker(problem, ranking, bundles, options, cancellation).run();
}

order::Order orderByPositions(const order::Component& component, const Bundles& bundles,
                              const RoughPositions& rough) {
  std::vector<double> keys;
  for (const order::Vertex& vertex : component.graph.vertices)
    keys.push_back(vertex.isNode() ? rough.nodes[vertex.owner] : 0);
  return order::orderByKeys(component.graph, component.layerOf, keys, [&](int link, int layer) {
    const int bundle = bundles.ofEdge[component.graph.links[link].edge];
    return rough.columns[bundle][layer - rough.firstLayers[bundle]];
  });
}

}  // namespace sugi::layout
