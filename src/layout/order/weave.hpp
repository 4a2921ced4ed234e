// An order in the form that fields are computed on: the segments between each two layers as flat arrays of
// positions. Links are lifted out, and then either put back or laid along new routes.
#pragma once

#include "layout/order/field.hpp"
#include "layout/order/graph.hpp"

namespace sugi::layout::order {

struct Place {
  int layer = 0;
  int gap = 0;
};

// The way of a link from the vertex being worked on.
struct Route {
  int link = 0;
  int direction = kDown;
  int firstGap = 0;  // into the list of gaps: one for each layer passed, from the vertex outwards
};

class Weave {
 public:
  // Works on `order` in place. All weights are multiplied by `scale`.
  Weave(const Graph& graph, Order& order, int scale);

  [[nodiscard]] int positionOf(int vertex) const { return positions_[vertex]; }

  // The segments that reach a layer when going in a direction, and their weight at each of its positions.
  [[nodiscard]] Segments arriving(int layer, int direction) const {
    return sides_[layer][direction].segments;
  }
  [[nodiscard]] std::span<const int> weights(int layer, int direction) const {
    return sides_[layer][direction].weights;
  }

  // The segments by which links leave a vertex in a direction; `near` is the position of their next entry.
  [[nodiscard]] Segments leaving(int vertex, int direction) const;

  // Makes the links weightless that leave the vertex in a direction and are marked in `chosen`, or all.
  void lift(int vertex, int direction, const std::vector<bool>* chosen);
  void putBack();

  // Replaces the lifted links by the routes, and moves the vertex if a place is given.
  // Gaps count the entries of the lifted links and the vertex as still there.
  void lay(int vertex, std::optional<Place> place, std::span<const Route> routes, std::span<const int> gaps);

  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  struct Side {
    std::vector<Segment> segments;
    std::vector<int> weights;
  };

  struct Lifted {
    int layer;
    int direction;
    int index;
  };

  struct Insertion {
    int gap;
    int outer;  // the position of what follows, which orders the insertions of one gap
    int outerPort;
    Entry entry;
    int route;
  };

  void load(int layer, int direction, std::vector<int>& cameFrom);
  [[nodiscard]] int firstAt(int layer, int direction, int position) const;
  void liftSegment(int layer, int direction, int position, int link);
  void rewriteRow(int layer);
  void rewriteSide(int layer, int direction, bool nearRenumbered);

  const Graph& graph_;
  Order& order_;
  int scale_;
  std::vector<int> positions_;
  std::vector<std::array<Side, 2>> sides_;
  std::vector<Lifted> lifted_;
  std::vector<Place> vacated_;  // by position
  std::int64_t work_ = 0;

  // Scratch space of lay().
  std::vector<Insertion> insertions_;
  std::vector<int> routePositions_;
  std::vector<std::vector<int>> renumbered_;
  std::vector<std::array<std::vector<Segment>, 2>> added_;
  Row newRow_;
  std::vector<Segment> newSegments_;
};

}  // namespace sugi::layout::order
