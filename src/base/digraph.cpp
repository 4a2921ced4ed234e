#include "base/digraph.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include "base/index.hpp"

namespace sugi::digraph {

Adjacency::Adjacency(int nodeCount, std::span<const Ends> edges, bool reversed)
    : first_(nodeCount + 1), steps_(edges.size()) {
  for (const Ends edge : edges) ++first_[reversed ? edge.to : edge.from];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  for (int i = sizeOf(edges) - 1; i >= 0; --i) {
    const Ends edge = edges[i];
    steps_[--first_[reversed ? edge.to : edge.from]] = {i, reversed ? edge.from : edge.to};
  }
}

std::vector<int> strongComponents(const Adjacency& adjacency) {
  constexpr int kUnset = -1;
  const int size = adjacency.size();
  std::vector<int> component(size, kUnset);
  std::vector<int> order(size, kUnset);
  std::vector<int> lowest(size);
  std::vector<size_t> stepsTaken(size);
  std::vector<int> path;
  std::vector<int> waiting;
  int visited = 0;
  int components = 0;

  for (int root = 0; root < size; ++root) {
    if (order[root] == kUnset) path.push_back(root);
    while (!path.empty()) {
      const int node = path.back();
      if (order[node] == kUnset) {
        order[node] = lowest[node] = visited++;
        waiting.push_back(node);
      }
      if (stepsTaken[node] < adjacency.from(node).size()) {
        const int next = adjacency.from(node)[stepsTaken[node]++].node;
        if (order[next] == kUnset) {
          path.push_back(next);
        } else if (component[next] == kUnset) {
          lowest[node] = std::min(lowest[node], order[next]);
        }
        continue;
      }
      path.pop_back();
      if (!path.empty()) lowest[path.back()] = std::min(lowest[path.back()], lowest[node]);
      if (lowest[node] != order[node]) continue;
      for (; component[node] == kUnset; waiting.pop_back()) component[waiting.back()] = components;
      ++components;
    }
  }
  return component;
}

// Reachability is worked out for 64 targets at a time, so memory stays linear.
std::vector<char> impliedEdges(std::span<const Ends> edges, const std::vector<int>& component) {
  struct Link {
    int from = 0;  // these are components
    int to = 0;
    int edge = 0;
  };
  std::vector<Link> links;
  std::vector<int> entries(component.size());
  for (int edge = 0; edge < sizeOf(edges); ++edge) {
    const Link link{component[edges[edge].from], component[edges[edge].to], edge};
    if (link.from == link.to) continue;
    links.push_back(link);
    ++entries[link.to];
  }
  // Each component's links come after those of all that it reaches; among its own, nearer targets first.
  std::stable_sort(links.begin(), links.end(),
                   [](Link a, Link b) { return std::pair(a.from, b.to) < std::pair(b.from, a.to); });

  constexpr int kWordBits = 64;
  std::vector<char> implied(edges.size());
  std::vector<std::uint64_t> bits(component.size());
  std::vector<std::uint64_t> reaches(component.size());
  for (int next = 0; next < sizeOf(component);) {
    const int lowest = next;
    for (int bit = 0; bit < kWordBits && next < sizeOf(component); ++next) {
      if (entries[next] > 1) bits[next] = std::uint64_t{1} << bit++;  // a sole entry is never implied
    }
    const auto isBelow = [&](Link link) { return link.from <= lowest; };
    for (const Link link :
         std::span(std::partition_point(links.begin(), links.end(), isBelow), links.end())) {
      if ((reaches[link.from] & bits[link.to]) != 0) implied[link.edge] = true;
      reaches[link.from] |= reaches[link.to] | bits[link.to];
    }
    std::fill(bits.begin() + lowest, bits.begin() + next, 0);
    std::fill(reaches.begin() + lowest, reaches.end(), 0);
  }
  return implied;
}

}  // namespace sugi::digraph
