// Orders each layer from left to right, for few crossings.
// Requires: a ranking, and its bundles.
// Ensures: each node stands once, and each edge but a branch once in every layer that it passes. Clusters are
// contiguous and nest; swimlanes are in order, with nothing between them.
// Ordered and flat edges run as the author asked, unless those demands contradict each other.
#pragma once

#include "layout/bundle/bundles.hpp"
#include "layout/context.hpp"
#include "layout/support/x_constraints.hpp"

namespace sugi::layout {

enum class EntryKind : std::uint8_t { Node, Dummy, Label, LeftBorder, RightBorder };

// A place in a row, for a node, for parallel edges that pass (named by the first), or for a cluster's side.
struct LayerEntry {
  EntryKind kind = EntryKind::Node;
  int owner = kNone;
};

struct Ordering {
  struct Component {
    int firstLayer = 0;
    std::vector<std::vector<LayerEntry>> rows;  // one for each layer from there on
  };

  std::vector<int> layerOf;         // for each node
  std::vector<double> separations;  // as in Ranking
  std::vector<Component> components;
  std::vector<int> nextParallel;  // for each edge, the next that shares its entries
  std::vector<bool> bypasses;     // the edges that are too long to get entries, and go round the drawing
};

// Components are ordered each alone. Buses need widths as well as an order, so they are ordered all together,
// within the options' frame. With a previous layout, which may be null, only what is new looks for a place.
Ordering orderLayers(const Problem& problem, const Ranking& ranking, const Bundles& bundles,
                     const PreviousLayout* previous, const PlaceOptions& options, Context& context);

}  // namespace sugi::layout
