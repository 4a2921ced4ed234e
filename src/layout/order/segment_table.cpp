#include "layout/order/segment_table.hpp"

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

SegmentTable::SegmentTable(const Graph& graph, Order& order, int scale)
    : graph_(graph), order_(order), scale_(scale), layers_(order.rows.size()), slots_(graph.links.size()) {
  const int vertexCount = sizeOf(graph.vertices);
  for (const Vertical direction : {kDown, kUp}) {
    for (int vertex = 0; vertex < vertexCount; ++vertex) {
      int slot = 0;
      for (const int link : graph.leaving[direction][vertex]) slots_[link][direction] = slot++;
    }
  }
  const int idCount = order.entryCount() + 1;
  positions_.resize(idCount);
  firsts_.resize(idCount);
  moving_.resize(idCount);
  positions_[vertexCount] = kNone;
  work_ += std::int64_t{kLoadWork} * idCount;

  std::vector<int> cameFrom(graph.links.size());
  int nextId = vertexCount + 1;
  for (int layer = 0; layer < sizeOf(layers_); ++layer) {
    const std::size_t room = order.rows[layer].size() + order.rows[layer].size() / 4 + 4;
    layers_[layer].ids.reserve(room);
    for (const Vertical direction : {kDown, kUp}) layers_[layer].segments[direction].reserve(2 * room);
    for (const Entry entry : order.rows[layer]) {
      const int id = isVertex(entry) ? entry : nextId++;
      append(layer, id, entry);
      if (isVertex(entry)) {
        for (const int link : graph.leaving[kUp][entry]) connect(link, kDown, layer - 1, cameFrom[link], id);
        for (const int link : graph.leaving[kDown][entry]) cameFrom[link] = id;
      } else {
        connect(~entry, kDown, layer - 1, cameFrom[~entry], id);
        cameFrom[~entry] = id;
      }
    }
  }
}

int SegmentTable::segmentCount(Entry entry, Vertical direction) const {
  return isVertex(entry) ? std::max(1, sizeOf(graph_.leaving[opposite(direction)][entry])) : 1;
}

// The one by which the link arrives at the id when going in the direction.
Segment& SegmentTable::segmentOf(int link, int id, int layer, Vertical direction) {
  const int slot = id < sizeOf(graph_.vertices) ? slots_[link][opposite(direction)] : 0;
  return layers_[layer].segments[direction][firsts_[id][direction] + slot];
}

// Joins an id of the layer to one of the next by a segment of the link, with its weight.
void SegmentTable::connect(int link, Vertical direction, int layer, int from, int to) {
  const auto weight = static_cast<std::int16_t>(scale_ * graph_.links[link].weight);
  const auto attach = [&](int id, int own, Vertical arriving, int near) {
    Segment& segment = segmentOf(link, id, own, arriving);
    segment.near = near;
    segment.weight = weight;
  };
  attach(from, layer, opposite(direction), to);
  attach(to, layer + stepOf(direction), direction, from);
}

void SegmentTable::setWeight(int link, int weight) {
  const auto set = [&](int id, int layer, Vertical direction) {
    Segment& segment = segmentOf(link, id, layer, direction);
    segment.weight = static_cast<std::int16_t>(weight);
    return segment.near;
  };
  auto [id, lower] = graph_.links[link].end;
  for (int layer = order_.layerOf[id]; id != lower; ++layer) {
    id = set(id, layer, kUp);
    set(id, layer + 1, kDown);
  }
}

int SegmentTable::newId() {
  if (unused_.empty()) {
    positions_.emplace_back();
    firsts_.emplace_back();
    moving_.push_back(false);
    return sizeOf(positions_) - 1;
  }
  const int id = unused_.back();
  unused_.pop_back();
  return id;
}

// With weightless segments. The order's own row is the caller's affair.
void SegmentTable::append(int layer, int id, Entry entry) {
  LayerSegments& own = layers_[layer];
  positions_[id] = sizeOf(own.ids);
  own.ids.push_back(id);
  for (const Vertical direction : {kDown, kUp}) {
    std::vector<Segment>& segments = own.segments[direction];
    firsts_[id][direction] = sizeOf(segments);
    for (int left = segmentCount(entry, direction); left > 0; --left)
      segments.push_back({sizeOf(graph_.vertices), 0, static_cast<std::int16_t>(left == 1 ? 1 : 0)});
  }
}

void SegmentTable::remove(int layer, int id) {
  LayerSegments& own = layers_[layer];
  shift(layer, id, sizeOf(own.ids));
  own.ids.pop_back();
  order_.rows[layer].pop_back();
  for (const Vertical direction : {kDown, kUp}) own.segments[direction].resize(firsts_[id][direction]);
}

void SegmentTable::shift(int layer, int id, int gap) {
  const int from = positions_[id];
  if (gap == from || gap == from + 1) return;
  LayerSegments& own = layers_[layer];
  const bool leftwards = gap < from;
  Both<Vertical, int> steps{};  // by which the segments of the ids passed move
  for (const Vertical direction : {kDown, kUp}) {
    const int count = segmentCount(order_.rows[layer][from], direction);
    const int to = firstSegment(layer, direction, gap);
    moveRun(own.segments[direction], firsts_[id][direction], count, to);
    firsts_[id][direction] = leftwards ? to : to - count;
    steps[direction] = leftwards ? count : -count;
  }
  moveRun(order_.rows[layer], from, 1, gap);
  moveRun(own.ids, from, 1, gap);
  positions_[id] = leftwards ? gap : gap - 1;
  const int end = leftwards ? from + 1 : gap - 1;
  for (int at = leftwards ? gap + 1 : from; at < end; ++at) {
    const int passed = own.ids[at];
    positions_[passed] = at;
    for (const Vertical direction : {kUp, kDown}) firsts_[passed][direction] += steps[direction];
  }
  work_ += kShiftWork + std::abs(gap - from) / 2;
}

// Gives each gap of the routes an id: the link's own where it passes that layer already.
void SegmentTable::collectIds(int vertex, int home, std::span<const LinkPath> routes) {
  leftovers_.clear();
  for (const auto [link, direction, firstGap] : routes) {
    const int step = stepOf(direction);
    int layer = order_.layerOf[vertex];
    for (int id = vertex;;) {
      id = segmentOf(link, id, layer, opposite(direction)).near;
      layer += step;
      if (id == graph_.links[link].end[direction]) break;
      moving_[id] = true;
      if (const int passed = (layer - home) * step; passed > 0) {
        routeIds_[firstGap + passed - 1] = id;
      } else {
        leftovers_.emplace_back(layer, id);
      }
    }
  }
}

void SegmentTable::lay(int vertex, std::optional<Place> place, std::span<const LinkPath> routes,
                       std::span<const int> gaps) {
  const int former = order_.layerOf[vertex];
  const int home = place ? place->layer : former;
  routeIds_.assign(gaps.size(), kNone);
  collectIds(vertex, home, routes);
  moving_[vertex] = place.has_value();

  // Layers are laid from the far ends inwards, so that links which share a gap do not cross.
  for (const Vertical direction : {kDown, kUp}) {
    int longest = 0;
    for (const LinkPath& route : routes) {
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
  for (const auto& [layer, id] : leftovers_) {
    remove(layer, id);
    moving_[id] = false;
    unused_.push_back(id);
  }
  moving_[vertex] = false;

  for (const auto [link, direction, firstGap] : routes) {
    const int end = graph_.links[link].end[direction];
    for (int layer = home, from = vertex, next = firstGap; from != end; layer += stepOf(direction)) {
      const int to = layer + stepOf(direction) == order_.layerOf[end] ? end : routeIds_[next++];
      connect(link, direction, layer, from, to);
      moving_[to] = false;
      from = to;
    }
  }
}

void SegmentTable::layLayer(int layer, int home, Vertical direction, std::span<const LinkPath> routes,
                            std::span<const int> gaps) {
  const int passed = std::abs(layer - home) - 1;
  const std::vector<int>& ids = layers_[layer].ids;
  arrivals_.clear();
  for (int index = 0; index < sizeOf(routes); ++index) {
    const LinkPath& route = routes[index];
    const Link& link = graph_.links[route.link];
    const int beyond = (order_.layerOf[link.end[direction]] - layer) * stepOf(direction);
    if (route.direction != direction || beyond <= 0) continue;
    int gap = gaps[route.firstGap + passed];
    while (gap < sizeOf(ids) && moving_[ids[gap]]) ++gap;
    const int outer = beyond == 1 ? link.end[direction] : routeIds_[route.firstGap + passed + 1];
    arrivals_.push_back(
        {gap, positions_[outer], link.port[direction], index, gap < sizeOf(ids) ? ids[gap] : kNone});
  }
  std::sort(arrivals_.begin(), arrivals_.end(), [](const Arrival& a, const Arrival& b) {
    return std::tie(a.gap, a.outer, a.outerPort, a.route) > std::tie(b.gap, b.outer, b.outerPort, b.route);
  });
  // From the right, so that links which keep their place need no shift.
  int gap = kNone;
  int before = kNone;
  for (const Arrival& arrival : arrivals_) {
    if (arrival.gap != gap) before = arrival.before;
    gap = arrival.gap;
    const LinkPath& route = routes[arrival.route];
    int& id = routeIds_[route.firstGap + passed];
    if (id == kNone) {
      id = newId();
      order_.rows[layer].push_back(~route.link);
      append(layer, id, ~route.link);
    }
    shift(layer, id, before == kNone ? sizeOf(ids) : positions_[before]);
    before = id;
  }
}

}  // namespace sugi::layout::order
