// Where clusters need borders. In a layer in which a cluster merely surrounds one other, and its parent
// merely surrounds it, the borders further out and further in do its work. So the borders of a deep nest grow
// with what it holds, and not with its depth times its length.
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

struct Borders {
  int cluster = kNone;
  int layer = 0;
  int around = kNone;  // as in Vertex
  int within = kNone;
};

// `lengths` has the layers of each cluster, and `used` those in which a node, link or label may stand
// directly in it. The answer has inner clusters first, each from the top, and always with its first and last
// layer.
std::vector<Borders> neededBorders(const ClusterTree& clusters, std::span<const LayerRange> lengths,
                                   std::vector<std::vector<LayerRange>> used);

}  // namespace sugi::layout::order
