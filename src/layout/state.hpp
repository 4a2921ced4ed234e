// All that is known of one drawing between two passes. A driver may copy it, and go on with other options.
#pragma once

#include <memory>

#include "layout/fold/folding.hpp"
#include "layout/geometry/routes.hpp"
#include "layout/place/channels.hpp"

namespace sugi::layout {

// What a width limit asks of the passes.
struct Options {
  std::optional<RowBudget> rows;  // none: ranks are not folded
  bool buses = false;
  PlaceOptions place;
};

struct State {
  explicit State(const Problem& asked) : problem(&asked) {}

  [[nodiscard]] const Problem& upright() const { return turned ? *turned : *problem; }

  const Problem* problem;
  Options options;
  int passesDone = 0;

  // In the order in which the passes fill them.
  std::shared_ptr<const Problem> turned;           // null if it is upright already
  std::shared_ptr<const PreviousLayout> previous;  // null if there is none to resemble
  Ranking ranking;
  Folding folding;
  Bundles bundles;
  Ordering ordering;
  LayeredGraph graph;
  Channels channels;
  Placement placement;
  Routes routes;
  Result result;
};

}  // namespace sugi::layout
