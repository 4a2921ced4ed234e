// An order in the form that cost vectors are computed on: the segments between each two layers in flat
// arrays. Links are lifted out, and then either put back or laid along new routes.
//
// An id numbers a vertex, or one dummy of a link. Segments name ids and not positions, so moving an
// entry touches its own layer alone, and only the part that it moves over.
#pragma once

#include "layout/order/cost_vector.hpp"
#include "layout/order/graph.hpp"

namespace sugi::layout::order {

struct Place {
  int layer = 0;
  int gap = 0;
};

// The way of a link from the vertex being worked on.
struct LinkPath {
  int link = 0;
  Vertical direction = kDown;
  int firstGap = 0;  // into the list of gaps: one for each layer passed, from the vertex outwards
};

class SegmentTable {
 public:
  // Works on `order` in place. All weights are multiplied by `scale`.
  SegmentTable(const Graph& graph, Order& order, int scale);

  // A vertex is its own id.
  [[nodiscard]] int positionOf(int id) const { return positions_[id]; }

  [[nodiscard]] std::span<const int> idsOf(int layer) const { return layers_[layer].ids; }
  [[nodiscard]] int idCount() const { return sizeOf(positions_); }

  // Of the gaps last laid.
  [[nodiscard]] std::span<const int> routeIds() const { return routeIds_; }

  // What arrives within a window of a layer when going in a direction.
  [[nodiscard]] Strip strip(int layer, Vertical direction, Window window) const {
    const Segment* const segments = layers_[layer].segments[direction].data();
    return {window,
            {segments + firstSegment(layer, direction, window.first),
             segments + firstSegment(layer, direction, window.last)},
            positions_.data()};
  }

  [[nodiscard]] Window wholeLayer(int layer) const { return {0, sizeOf(layers_[layer].ids)}; }

  // Calls visit(layer, position) for each dummy of a link, from the top.
  template <class Visit>
  void forEachDummy(int link, Visit visit) const {
    const auto [upper, lower] = graph_.links[link].end;
    int id = leaving(upper, kDown)[slots_[link][kDown]].near;
    for (int layer = order_.layerOf[upper] + 1; id != lower; ++layer) {
      visit(layer, positions_[id]);
      id = layers_[layer].segments[kUp][firsts_[id][kUp]].near;
    }
  }

  // The segments by which links leave a vertex in a direction, in the graph's order; `near` is their goal.
  [[nodiscard]] std::span<const Segment> leaving(int vertex, Vertical direction) const {
    const auto& segments = layers_[order_.layerOf[vertex]].segments[opposite(direction)];
    return {&segments[firsts_[vertex][opposite(direction)]], graph_.leaving[direction][vertex].size()};
  }

  // Makes a link weightless, or gives it its weight again.
  void lift(int link) { setWeight(link, 0); }
  void putBack(int link) { setWeight(link, scale_ * graph_.links[link].weight); }

  // Lays lifted links of a vertex along their routes, and moves the vertex if a place is given, in which case
  // all its links must be among them. Gaps count the entries as they stand before.
  void lay(int vertex, std::optional<Place> place, std::span<const LinkPath> routes,
           std::span<const int> gaps);

  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  struct LayerSegments {  // the arrays are for what arrives when going in each direction
    std::vector<int> ids;
    Both<Vertical, std::vector<Segment>> segments;
  };

  struct Arrival {
    int gap;
    int outer;  // the position of what follows, which orders the arrivals in one gap
    int outerPort;
    int route;
    int before;  // the id that it goes in front of, or kNone for the end
  };

  [[nodiscard]] int firstSegment(int layer, Vertical direction, int gap) const {
    const LayerSegments& own = layers_[layer];
    return gap < sizeOf(own.ids) ? firsts_[own.ids[gap]][direction] : sizeOf(own.segments[direction]);
  }

  [[nodiscard]] int segmentCount(Entry entry, Vertical direction) const;
  Segment& segmentOf(int link, int id, int layer, Vertical direction);
  void setWeight(int link, int weight);
  int newId();
  void append(int layer, int id, Entry entry);
  void remove(int layer, int id);
  void shift(int layer, int id, int gap);
  void connect(int link, Vertical direction, int layer, int from, int to);
  void collectIds(int vertex, int home, std::span<const LinkPath> routes);
  void layLayer(int layer, int home, Vertical direction, std::span<const LinkPath> routes,
                std::span<const int> gaps);

  const Graph& graph_;
  Order& order_;
  int scale_;
  std::vector<LayerSegments> layers_;
  std::vector<Both<Vertical, int>> slots_;  // for each link, its index among those that leave that end

  // For each id. The one after the vertices is nowhere, and is what weightless placeholders name.
  std::vector<int> positions_;
  std::vector<Both<Vertical, int>> firsts_;  // its first segment
  std::vector<int> unused_;
  std::int64_t work_ = 0;

  // Scratch space of lay().
  std::vector<int> routeIds_;                   // matches the gaps
  std::vector<std::pair<int, int>> leftovers_;  // layer and id
  std::vector<Arrival> arrivals_;
  std::vector<bool> moving_;  // for each id
};

}  // namespace sugi::layout::order
