#include "layout/order/weave.hpp"

#include <algorithm>
#include <tuple>

namespace sugi::layout::order {
namespace {

constexpr int kShiftWork = 24;  // for each shift, beside the entries that it passes
constexpr int kLoadWork = 16;

// Moves `count` values from index `from` to just before index `to`.
template <class Value>
void moveRun(std::vector<Value>& values, int from, int count, int to) {
  const auto first = values.begin() + from;
  const auto target = values.begin() + to;
  if (count > 1) {
    to < from ? std::rotate(target, first, first + count) : std::rotate(first, first + count, target);
  } else if (const Value value = *first; to < from) {
    std::copy_backward(target, first, first + 1);
    *target = value;
  } else {
    *std::copy(first + 1, target, first) = value;
  }
}

}  // namespace

Weave::Weave(const Graph& graph, Order& order, int scale)
    : graph_(graph), order_(order), scale_(scale), layers_(order.rows.size()), slots_(graph.links.size()) {
  const int vertexCount = sizeOf(graph.vertices);
  for (const int direction : {kDown, kUp}) {
    for (int vertex = 0; vertex < vertexCount; ++vertex) {
      int slot = 0;
      for (const int link : graph.leaving[direction][vertex]) slots_[link][direction] = slot++;
    }
  }
  int stationCount = 1;
  for (const Row& row : order.rows) stationCount += sizeOf(row);
  positions_.resize(stationCount);
  firsts_.resize(stationCount);
  moving_.resize(stationCount);
  positions_[vertexCount] = kNone;
  work_ += std::int64_t{kLoadWork} * stationCount;

  std::vector<int> cameFrom(graph.links.size());
  int nextStation = vertexCount + 1;
  for (int layer = 0; layer < sizeOf(layers_); ++layer) {
    const std::size_t room = order.rows[layer].size() + order.rows[layer].size() / 4 + 4;
    layers_[layer].stations.reserve(room);
    for (const int direction : {kDown, kUp}) layers_[layer].segments[direction].reserve(2 * room);
    for (const Entry entry : order.rows[layer]) {
      const int station = isVertex(entry) ? entry : nextStation++;
      append(layer, station, entry);
      if (isVertex(entry)) {
        for (const int link : graph.leaving[kUp][entry])
          connect(link, kDown, layer - 1, cameFrom[link], station);
        for (const int link : graph.leaving[kDown][entry]) cameFrom[link] = station;
      } else {
        connect(~entry, kDown, layer - 1, cameFrom[~entry], station);
        cameFrom[~entry] = station;
      }
    }
  }
}

int Weave::segmentCount(Entry entry, int direction) const {
  return isVertex(entry) ? std::max(1, sizeOf(graph_.leaving[1 - direction][entry])) : 1;
}

// The one by which the link arrives at the station when going in the direction.
Segment& Weave::segmentOf(int link, int station, int layer, int direction) {
  const int slot = station < sizeOf(graph_.vertices) ? slots_[link][1 - direction] : 0;
  return layers_[layer].segments[direction][firsts_[station][direction] + slot];
}

// Joins a station of the layer to one of the next by a segment of the link, with its weight.
void Weave::connect(int link, int direction, int layer, int from, int to) {
  const auto weight = static_cast<std::int16_t>(scale_ * graph_.links[link].weight);
  const auto attach = [&](int station, int own, int arriving, int near) {
    Segment& segment = segmentOf(link, station, own, arriving);
    segment.near = near;
    segment.weight = weight;
  };
  attach(from, layer, 1 - direction, to);
  attach(to, layer + stepOf(direction), direction, from);
}

void Weave::setWeight(int link, int weight) {
  const auto set = [&](int station, int layer, int direction) {
    Segment& segment = segmentOf(link, station, layer, direction);
    segment.weight = static_cast<std::int16_t>(weight);
    return segment.near;
  };
  auto [lower, station] = graph_.links[link].end;
  for (int layer = order_.layerOf[station]; station != lower; ++layer) {
    station = set(station, layer, kUp);
    set(station, layer + 1, kDown);
  }
}

int Weave::newStation() {
  if (unused_.empty()) {
    positions_.emplace_back();
    firsts_.emplace_back();
    moving_.push_back(false);
    return sizeOf(positions_) - 1;
  }
  const int station = unused_.back();
  unused_.pop_back();
  return station;
}

// With weightless segments. The order's own row is the caller's affair.
void Weave::append(int layer, int station, Entry entry) {
  Layer& own = layers_[layer];
  positions_[station] = sizeOf(own.stations);
  own.stations.push_back(station);
  for (const int direction : {kDown, kUp}) {
    std::vector<Segment>& segments = own.segments[direction];
    firsts_[station][direction] = sizeOf(segments);
    for (int left = segmentCount(entry, direction); left > 0; --left) {
      segments.push_back({sizeOf(graph_.vertices), 0, static_cast<std::int16_t>(left == 1 ? 1 : 0)});
    }
  }
}

void Weave::remove(int layer, int station) {
  Layer& own = layers_[layer];
  shift(layer, station, sizeOf(own.stations));
  own.stations.pop_back();
  order_.rows[layer].pop_back();
  for (const int direction : {kDown, kUp}) own.segments[direction].resize(firsts_[station][direction]);
}

void Weave::shift(int layer, int station, int gap) {
  const int from = positions_[station];
  if (gap == from || gap == from + 1) return;
  Layer& own = layers_[layer];
  const bool leftwards = gap < from;
  std::array<int, 2> steps{};  // by which the segments of the stations passed move
  for (const int direction : {kDown, kUp}) {
    const int count = segmentCount(order_.rows[layer][from], direction);
    const int to = firstSegment(layer, direction, gap);
    moveRun(own.segments[direction], firsts_[station][direction], count, to);
    firsts_[station][direction] = leftwards ? to : to - count;
    steps[direction] = leftwards ? count : -count;
  }
  moveRun(order_.rows[layer], from, 1, gap);
  moveRun(own.stations, from, 1, gap);
  positions_[station] = leftwards ? gap : gap - 1;
  const int end = leftwards ? from + 1 : gap - 1;
  for (int at = leftwards ? gap + 1 : from; at < end; ++at) {
    const int passed = own.stations[at];
    positions_[passed] = at;
    firsts_[passed] = {firsts_[passed][0] + steps[0], firsts_[passed][1] + steps[1]};
  }
  work_ += kShiftWork + std::abs(gap - from) / 2;
}

// Gives each gap of the routes a station: the link's own where it passes that layer already.
void Weave::collectStations(int vertex, int home, std::span<const Route> routes) {
  leftovers_.clear();
  for (const auto [link, direction, firstGap] : routes) {
    const int step = stepOf(direction);
    int layer = order_.layerOf[vertex];
    for (int station = vertex;;) {
      station = segmentOf(link, station, layer, 1 - direction).near;
      layer += step;
      if (station == graph_.links[link].end[direction]) break;
      moving_[station] = true;
      if (const int passed = (layer - home) * step; passed > 0) {
        routeStations_[firstGap + passed - 1] = station;
      } else {
        leftovers_.emplace_back(layer, station);
      }
    }
  }
}

void Weave::lay(int vertex, std::optional<Place> place, std::span<const Route> routes,
                std::span<const int> gaps) {
  const int former = order_.layerOf[vertex];
  const int home = place ? place->layer : former;
  routeStations_.assign(gaps.size(), kNone);
  collectStations(vertex, home, routes);
  moving_[vertex] = place.has_value();

  // Layers are laid from the far ends inwards, so that links which share a gap do not cross.
  for (const int direction : {kDown, kUp}) {
    int longest = 0;
    for (const Route& route : routes) {
      longest = std::max(longest, (order_.layerOf[graph_.links[route.link].end[route.direction]] - home) *
                                      stepOf(direction));
    }
    for (int passed = longest - 1; passed > 0; --passed)
      layLayer(home + passed * stepOf(direction), home, direction, routes, gaps);
  }
  if (place) {
    if (home != former) {
      remove(former, vertex);
      order_.layerOf[vertex] = home;
      order_.rows[home].push_back(vertex);
      append(home, vertex, vertex);
    }
    shift(home, vertex, place->gap);
  }
  for (const auto& [layer, station] : leftovers_) {
    remove(layer, station);
    moving_[station] = false;
    unused_.push_back(station);
  }
  moving_[vertex] = false;

  for (const auto [link, direction, firstGap] : routes) {
    const int end = graph_.links[link].end[direction];
    for (int layer = home, from = vertex, next = firstGap; from != end; layer += stepOf(direction)) {
      const int to = layer + stepOf(direction) == order_.layerOf[end] ? end : routeStations_[next++];
      connect(link, direction, layer, from, to);
      moving_[to] = false;
      from = to;
    }
  }
}

void Weave::layLayer(int layer, int home, int direction, std::span<const Route> routes,
                     std::span<const int> gaps) {
  const int passed = std::abs(layer - home) - 1;
  const std::vector<int>& stations = layers_[layer].stations;
  arrivals_.clear();
  for (int index = 0; index < sizeOf(routes); ++index) {
    const Route& route = routes[index];
    const Link& link = graph_.links[route.link];
    const int beyond = (order_.layerOf[link.end[direction]] - layer) * stepOf(direction);
    if (route.direction != direction || beyond <= 0) continue;
    int gap = gaps[route.firstGap + passed];
    while (gap < sizeOf(stations) && moving_[stations[gap]]) ++gap;
    const int outer = beyond == 1 ? link.end[direction] : routeStations_[route.firstGap + passed + 1];
    arrivals_.push_back({gap, positions_[outer], link.port[direction], index,
                         gap < sizeOf(stations) ? stations[gap] : kNone});
  }
  std::stable_sort(arrivals_.begin(), arrivals_.end(), [](const Arrival& a, const Arrival& b) {
    return std::tie(a.gap, a.outer, a.outerPort, a.route) > std::tie(b.gap, b.outer, b.outerPort, b.route);
  });
  // From the right, so that links which keep their place need no shift.
  int gap = kNone;
  int before = kNone;
  for (const Arrival& arrival : arrivals_) {
    if (arrival.gap != gap) before = arrival.before;
    gap = arrival.gap;
    const Route& route = routes[arrival.route];
    int& station = routeStations_[route.firstGap + passed];
    if (station == kNone) {
      station = newStation();
      order_.rows[layer].push_back(~route.link);
      append(layer, station, ~route.link);
    }
    shift(layer, station, before == kNone ? sizeOf(stations) : positions_[before]);
    before = station;
  }
}

}  // namespace sugi::layout::order
