// The order within a layer of labels, which lies between two ranks and which crossing reduction has not seen.
#pragma once

#include "layout/layered/layered_graph.hpp"

namespace sugi::layout {

// Each answer holds the edges and borders that pass, and lasts until the next call.
class LabelRows {
 public:
  // The graph is being built. Its edges have their kinds.
  LabelRows(const Problem& problem, const Ordering& ordering, const Bundles& bundles,
            const LayeredGraph& graph);

  // Without buses: in the order of their midpoints, which adds no crossing. `above` is the graph's last row.
  std::span<const LayerEntry> between(VertexRow above, std::span<const LayerEntry> below);

  // Buses run right across, so the labels can be in the order of the rank that they belong to. They lie on
  // one side of that rank's row, and `other` beyond them.
  std::span<const LayerEntry> beside(std::span<const LayerEntry> own, Vertical side,
                                     std::span<const LayerEntry> other);

 private:
  // With its places in the rows above and below, as shares of their lengths.
  struct Crosser {
    LayerEntry entry;
    double upper;
    double lower;
  };

  [[nodiscard]] const End& end(int edge, Vertical side) const {
    return graph_.endOf(problem_, edge, endAt(side));
  }
  [[nodiscard]] double shareOf(const End& end) const;
  void crossBordersEarly();
  std::span<const LayerEntry> finish();

  const Problem& problem_;
  const Ordering& ordering_;
  const Bundles& bundles_;
  const LayeredGraph& graph_;
  bool hasLanes_;
  Both<Vertical, Buckets> edgesToward_;  // for each node, the edges with a dummy in a layer of labels there
  std::vector<int> nextPlaces_;          // for each edge, in the row beyond that layer
  std::vector<int> seenBeyond_;          // for each cluster, the last answer beyond which it has borders
  int answers_ = 0;
  std::vector<Crosser> crossers_;
  std::vector<LayerEntry> entries_;
};

}  // namespace sugi::layout
