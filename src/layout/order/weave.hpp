// An order in the form that fields are computed on: the segments between each two layers in flat arrays.
// Links are lifted out, and then either put back or laid along new routes.
//
// A station is a vertex, or one passage of a link. Segments name stations and not positions, so moving an
// entry touches its own layer alone, and only the part that it moves over.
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

  // A vertex is its own station.
  [[nodiscard]] int positionOf(int station) const { return positions_[station]; }

  [[nodiscard]] std::span<const int> stationsOf(int layer) const { return layers_[layer].stations; }
  [[nodiscard]] int stationCount() const { return sizeOf(positions_); }

  // Of the gaps last laid.
  [[nodiscard]] std::span<const int> routeStations() const { return routeStations_; }

  // What arrives within a window of a layer when going in a direction.
  [[nodiscard]] Strip strip(int layer, int direction, Window window) const {
    const Segment* const segments = layers_[layer].segments[direction].data();
    return {window,
            {segments + firstSegment(layer, direction, window.first),
             segments + firstSegment(layer, direction, window.last)},
            positions_.data()};
  }

  [[nodiscard]] Window wholeLayer(int layer) const { return {0, sizeOf(layers_[layer].stations)}; }

  // Calls visit(layer, position) for each passage of a link, from the top.
  template <class Visit>
  void forEachPassage(int link, Visit visit) const {
    const auto [lower, upper] = graph_.links[link].end;
    int station = leaving(upper, kDown)[slots_[link][kDown]].near;
    for (int layer = order_.layerOf[upper] + 1; station != lower; ++layer) {
      visit(layer, positions_[station]);
      station = layers_[layer].segments[kUp][firsts_[station][kUp]].near;
    }
  }

  // The segments by which links leave a vertex in a direction, in the graph's order; `near` is what they
  // reach.
  [[nodiscard]] std::span<const Segment> leaving(int vertex, int direction) const {
    return {&layers_[order_.layerOf[vertex]].segments[1 - direction][firsts_[vertex][1 - direction]],
            graph_.leaving[direction][vertex].size()};
  }

  // Makes a link weightless, or gives it its weight again.
  void lift(int link) { setWeight(link, 0); }
  void putBack(int link) { setWeight(link, scale_ * graph_.links[link].weight); }

  // Lays lifted links of a vertex along their routes, and moves the vertex if a place is given, in which case
  // all its links must be among them. Gaps count the entries as they stand before.
  void lay(int vertex, std::optional<Place> place, std::span<const Route> routes, std::span<const int> gaps);

  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  struct Layer {  // the arrays are for what arrives when going in each direction
    std::vector<int> stations;
    std::array<std::vector<Segment>, 2> segments;
  };

  struct Arrival {
    int gap;
    int outer;  // the position of what follows, which orders the arrivals in one gap
    int outerPort;
    int route;
    int before;  // the station that it goes in front of, or kNone for the end
  };

  [[nodiscard]] int firstSegment(int layer, int direction, int gap) const {
    const Layer& own = layers_[layer];
    return gap < sizeOf(own.stations) ? firsts_[own.stations[gap]][direction]
                                      : sizeOf(own.segments[direction]);
  }

  [[nodiscard]] int segmentCount(Entry entry, int direction) const;
  Segment& segmentOf(int link, int station, int layer, int direction);
  void setWeight(int link, int weight);
  int newStation();
  void append(int layer, int station, Entry entry);
  void remove(int layer, int station);
  void shift(int layer, int station, int gap);
  void connect(int link, int direction, int layer, int from, int to);
  void collectStations(int vertex, int home, std::span<const Route> routes);
  void layLayer(int layer, int home, int direction, std::span<const Route> routes, std::span<const int> gaps);

  const Graph& graph_;
  Order& order_;
  int scale_;
  std::vector<Layer> layers_;
  std::vector<std::array<int, 2>> slots_;  // for each link, its index among those that leave its end that way

  // For each station. The one after the vertices is nowhere, and is what weightless placeholders name.
  std::vector<int> positions_;
  std::vector<std::array<int, 2>> firsts_;  // its first segment
  std::vector<int> unused_;
  std::int64_t work_ = 0;

  // Scratch space of lay().
  std::vector<int> routeStations_;              // matches the gaps
  std::vector<std::pair<int, int>> leftovers_;  // layer and station
  std::vector<Arrival> arrivals_;
  std::vector<bool> moving_;  // for each station
};

}  // namespace sugi::layout::order
