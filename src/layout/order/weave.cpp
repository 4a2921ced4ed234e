#include "layout/order/weave.hpp"

#include <limits>
#include <tuple>

namespace sugi::layout::order {
namespace {

constexpr Entry kVacated = std::numeric_limits<Entry>::min();

// Fields need a segment at every position, so a vertex without links on one side has this one.
constexpr Segment placeholderAt(int position) { return {0, position, 0, kNone}; }

}  // namespace

Weave::Weave(const Graph& graph, Order& order, int scale)
    : graph_(graph),
      order_(order),
      scale_(scale),
      positions_(graph.vertices.size()),
      sides_(order.rows.size()),
      renumbered_(order.rows.size()),
      added_(order.rows.size()) {
  std::vector<int> cameFrom(graph.links.size());
  for (int layer = 0; layer < sizeOf(sides_); ++layer) load(layer, kDown, cameFrom);
  for (int layer = sizeOf(sides_) - 1; layer >= 0; --layer) load(layer, kUp, cameFrom);
}

void Weave::load(int layer, int direction, std::vector<int>& cameFrom) {
  const Row& row = order_.rows[layer];
  Side& side = sides_[layer][direction];
  side.weights.assign(row.size(), 0);
  side.segments.reserve(2 * row.size());
  for (int at = 0; at < sizeOf(row); ++at) {
    const auto arrive = [&](int link) {
      side.segments.push_back({cameFrom[link], at, scale_ * graph_.links[link].weight, link});
      side.weights[at] += side.segments.back().weight;
    };
    if (isVertex(row[at])) {
      positions_[row[at]] = at;
      for (const int link : graph_.leaving[1 - direction][row[at]]) arrive(link);
      if (side.weights[at] == 0) side.segments.push_back(placeholderAt(at));
      for (const int link : graph_.leaving[direction][row[at]]) cameFrom[link] = at;
    } else {
      arrive(~row[at]);
      cameFrom[~row[at]] = at;
    }
  }
  work_ += sizeOf(side.segments);
}

// Every position has a segment, so the search can start at the position's own index.
int Weave::firstAt(int layer, int direction, int position) const {
  const Segments segments = arriving(layer, direction);
  int first = position;
  for (int count = sizeOf(segments) - sizeOf(order_.rows[layer]) + 1; count > 1;) {
    const int half = count / 2;
    first += segments[first + half - 1].far < position ? half : 0;
    count -= half;
  }
  return first;
}

Segments Weave::leaving(int vertex, int direction) const {
  const int layer = order_.layerOf[vertex];
  return arriving(layer, 1 - direction)
      .subspan(firstAt(layer, 1 - direction, positions_[vertex]), graph_.leaving[direction][vertex].size());
}

void Weave::liftSegment(int layer, int direction, int position, int link) {
  Side& side = sides_[layer][direction];
  int index = firstAt(layer, direction, position);
  while (side.segments[index].link != link) ++index;
  side.weights[position] -= side.segments[index].weight;
  side.segments[index].weight = 0;
  lifted_.push_back({layer, direction, index});
}

void Weave::lift(int vertex, int direction, const std::vector<bool>* chosen) {
  for (const Segment& first : leaving(vertex, direction)) {
    const int link = first.link;
    if (chosen != nullptr && !(*chosen)[link]) continue;
    const int last = order_.layerOf[graph_.links[link].end[direction]];
    int layer = order_.layerOf[vertex];
    for (int position = positions_[vertex];;) {
      liftSegment(layer, 1 - direction, position, link);
      position = arriving(layer, 1 - direction)[lifted_.back().index].near;
      layer += stepOf(direction);
      liftSegment(layer, direction, position, link);
      if (layer == last) break;
      vacated_.push_back({layer, position});
    }
  }
}

void Weave::putBack() {
  for (const Lifted& lifted : lifted_) {
    Side& side = sides_[lifted.layer][lifted.direction];
    Segment& segment = side.segments[lifted.index];
    segment.weight = scale_ * graph_.links[segment.link].weight;
    side.weights[segment.far] += segment.weight;
  }
  lifted_.clear();
  vacated_.clear();
}

void Weave::lay(int vertex, std::optional<Place> place, std::span<const Route> routes,
                std::span<const int> gaps) {
  const int formerLayer = order_.layerOf[vertex];
  const int home = place ? place->layer : formerLayer;
  for (const Place& vacated : vacated_) order_.rows[vacated.layer][vacated.gap] = kVacated;
  if (place) {
    for (const int direction : {kDown, kUp}) {  // its placeholders go the way of lifted segments
      sides_[formerLayer][direction].segments[firstAt(formerLayer, direction, positions_[vertex])].link = 0;
    }
    order_.rows[formerLayer][positions_[vertex]] = kVacated;
    order_.layerOf[vertex] = home;
  }
  const auto endLayer = [&](const Route& route) {
    return order_.layerOf[graph_.links[route.link].end[route.direction]];
  };
  const int beyond = place ? 1 : 0;
  std::array<int, 2> reach{std::min(std::max(home, formerLayer) + beyond, sizeOf(sides_) - 1),
                           std::max(std::min(home, formerLayer) - beyond, 0)};
  for (const Route& route : routes) {
    reach[kDown] = std::max(reach[kDown], endLayer(route));
    reach[kUp] = std::min(reach[kUp], endLayer(route));
  }

  // Rows are rewritten from the far ends inwards, so that links which share a gap do not cross.
  routePositions_.resize(routes.size());
  const auto addSegment = [&](int route, int layer, int position) {
    const auto [link, direction, firstGap] = routes[route];
    const int weight = scale_ * graph_.links[link].weight;
    added_[layer][1 - direction].push_back({routePositions_[route], position, weight, link});
    added_[layer + stepOf(direction)][direction].push_back({position, routePositions_[route], weight, link});
    routePositions_[route] = position;
  };
  for (const int direction : {kDown, kUp}) {
    for (int layer = reach[direction]; layer != home; layer -= stepOf(direction)) {
      insertions_.clear();
      for (int index = 0; index < sizeOf(routes); ++index) {
        const Route& route = routes[index];
        if (route.direction != direction || (endLayer(route) - layer) * stepOf(direction) <= 0) continue;
        insertions_.push_back({gaps[route.firstGap + std::abs(layer - home) - 1], routePositions_[index],
                               graph_.links[route.link].port[direction], ~route.link, index});
      }
      rewriteRow(layer);
      for (const Insertion& done : insertions_) addSegment(done.route, layer, done.gap);
      for (int index = 0; index < sizeOf(routes); ++index) {
        if (endLayer(routes[index]) != layer) continue;
        routePositions_[index] = positions_[graph_.links[routes[index].link].end[direction]];
      }
    }
  }
  insertions_.clear();
  if (place) insertions_.push_back({place->gap, 0, 0, vertex, kNone});
  rewriteRow(home);
  for (int index = 0; index < sizeOf(routes); ++index) addSegment(index, home, positions_[vertex]);

  for (const int direction : {kDown, kUp}) {
    if (place && graph_.leaving[1 - direction][vertex].empty()) {
      added_[home][direction].push_back(placeholderAt(positions_[vertex]));
    }
    for (int layer = reach[kUp]; layer <= reach[kDown]; ++layer) {
      // The outermost rows are unchanged unless the vertex is or was in one of them.
      const bool outermost = layer == reach[1 - direction];
      if (!outermost || (place && (layer == home || layer == formerLayer))) {
        rewriteSide(layer, direction, !outermost);
      }
    }
  }
  lifted_.clear();
  vacated_.clear();
}

// Drops vacated entries and adds the insertions, whose gaps become their positions.
void Weave::rewriteRow(int layer) {
  std::sort(insertions_.begin(), insertions_.end(), [](const Insertion& a, const Insertion& b) {
    return std::tie(a.gap, a.outer, a.outerPort, a.route) < std::tie(b.gap, b.outer, b.outerPort, b.route);
  });
  Row& row = order_.rows[layer];
  std::vector<int>& renumbered = renumbered_[layer];
  renumbered.resize(row.size() + 1);
  newRow_.resize(row.size() + insertions_.size() + 1);
  int from = 0;
  int to = 0;
  const auto copyUpTo = [&](int gap) {
    for (; from < gap; ++from) {
      renumbered[from] = to;
      newRow_[to] = row[from];
      to += row[from] != kVacated ? 1 : 0;
    }
  };
  for (Insertion& insertion : insertions_) {
    copyUpTo(insertion.gap);
    insertion.gap = to;
    newRow_[to++] = insertion.entry;
  }
  copyUpTo(sizeOf(row));
  renumbered.back() = to;
  row.assign(newRow_.begin(), newRow_.begin() + to);
  int unused = 0;
  for (int at = 0; at < to; ++at) *(isVertex(row[at]) ? &positions_[row[at]] : &unused) = at;
}

void Weave::rewriteSide(int layer, int direction, bool nearRenumbered) {
  Side& side = sides_[layer][direction];
  std::vector<Segment>& added = added_[layer][direction];
  std::sort(added.begin(), added.end(), [](const Segment& a, const Segment& b) {
    return std::tie(a.far, a.link) < std::tie(b.far, b.link);
  });
  added.push_back(placeholderAt(std::numeric_limits<int>::max()));
  const int* const fars = renumbered_[layer].data();
  const int* const nears = nearRenumbered ? renumbered_[layer - stepOf(direction)].data() : fars;
  newSegments_.resize(std::max(newSegments_.size(), side.segments.size() + added.size()));
  Segment* out = newSegments_.data();
  const Segment* next = added.data();
  for (const Segment& old : side.segments) {
    const int far = fars[old.far];
    while (next->far < far) *out++ = *next++;
    *out = {old.link == kNone ? 0 : nears[old.near], far, old.weight, old.link};
    out += old.weight != 0 || old.link == kNone ? 1 : 0;
  }
  while (next != &added.back()) *out++ = *next++;
  side.segments.assign(newSegments_.data(), out);
  side.weights.assign(order_.rows[layer].size(), 0);
  for (const Segment& segment : side.segments) side.weights[segment.far] += segment.weight;
  added.clear();
  work_ += sizeOf(side.segments);
}

}  // namespace sugi::layout::order
