// The phases of Sugiyama, Tagawa and Toda (1981) for one problem. They work from top to bottom, and follow an
// earlier drawing if there is one. A width limit may need them to run more than once.
#pragma once

#include "layout/like/memory.hpp"
#include "layout/place/placement.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

class Phases {
 public:
  Phases(const Problem& problem, const Hooks& hooks);

  [[nodiscard]] const Problem& upright() const { return turned_ ? *turned_ : problem_; }
  [[nodiscard]] const like::Memory* memory() const { return memory_ ? &*memory_ : nullptr; }

  [[nodiscard]] Ranking rank() const;
  [[nodiscard]] Arrangement order(const Ranking& ranking) const;
  [[nodiscard]] Grid grid(const Arrangement& arrangement, const Trunks* trunks = nullptr) const;

  // Places and routes.
  [[nodiscard]] Result route(Grid grid, const Room& room = {}) const;

  // From a routed upright drawing to the answer. Edges that are `square` need no orthogonal routing.
  [[nodiscard]] Result finish(Result result, bool square = false) const;

  [[nodiscard]] Result draw(const Arrangement& arrangement) const { return finish(route(grid(arrangement))); }
  [[nodiscard]] Result all() const { return draw(order(rank())); }

  // Reports the end of a phase; throws Cancelled if the caller asks.
  void done(const char* phase) const;

 private:
  const Problem& problem_;
  const Hooks& hooks_;
  std::optional<Problem> turned_;
  std::optional<like::Memory> memory_;
};

}  // namespace sugi::layout
