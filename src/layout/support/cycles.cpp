#include "layout/support/cycles.hpp"

#include "layout/support/buckets.hpp"

namespace sugi::layout {
namespace {

constexpr std::int64_t kWeighingWork = 20'000'000;  // arcs followed; beyond it, weights do not count

// Takes the arcs of the cycles from the heaviest down, and turns only those that would close a cycle.
void weighCycles(std::span<const Arc> arcs, const std::vector<int>& componentOf, std::vector<bool>& turned) {
  std::vector<int> cyclic;
  for (int index = 0; index < sizeOf(arcs); ++index) {
    const Arc& arc = arcs[index];
    if (arc.penalty == kHard && componentOf[arc.tail] == componentOf[arc.head]) cyclic.push_back(index);
  }
  sortBy(cyclic, [&](int arc) { return std::pair<std::int64_t, bool>{-arcs[arc].weight, turned[arc]}; });
  if (arcs[cyclic.front()].weight == arcs[cyclic.back()].weight) return;
  std::vector<bool> closes(arcs.size(), false);
  std::vector<std::vector<int>> successors(componentOf.size());
  std::vector<int> seenFor(componentOf.size(), kNone);
  std::vector<int> stack;
  std::int64_t work = 0;
  for (const int index : cyclic) {
    const Arc& arc = arcs[index];
    for (stack.assign(1, arc.head); !stack.empty() && seenFor[arc.tail] != index; ++work) {
      const int variable = stack.back();
      stack.pop_back();
      if (std::exchange(seenFor[variable], index) != index)
        stack.insert(stack.end(), successors[variable].begin(), successors[variable].end());
    }
    if (work > kWeighingWork) return;
    closes[index] = seenFor[arc.tail] == index;
    if (!closes[index]) successors[arc.tail].push_back(arc.head);
  }
  turned = std::move(closes);
}

}  // namespace

Forest depthFirstForest(std::span<const Arc> arcs, int count, std::span<const int> roots, bool backwards) {
  const Buckets leaving(count, sizeOf(arcs), [&](int arc) {
    return arcs[arc].penalty != kHard ? kNone : backwards ? arcs[arc].head : arcs[arc].tail;
  });
  Forest forest{{}, std::vector<int>(count, kNone), {}};
  forest.finished.reserve(count);
  std::vector<int> followed(count, 0);  // how many of its arcs; kNone once it is finished
  std::vector<int> stack;
  const auto searchFrom = [&](int root) {
    if (forest.rootOf[root] != kNone) return;
    forest.rootOf[root] = root;
    for (stack.push_back(root); !stack.empty();) {
      const int variable = stack.back();
      if (followed[variable] == sizeOf(leaving[variable])) {
        followed[variable] = kNone;
        forest.finished.push_back(variable);
        stack.pop_back();
        continue;
      }
      const int arc = leaving[variable][followed[variable]++];
      const int next = backwards ? arcs[arc].tail : arcs[arc].head;
      if (forest.rootOf[next] == kNone) {
        forest.rootOf[next] = root;
        stack.push_back(next);
      } else if (followed[next] != kNone) {
        forest.backArcs.push_back(arc);
      }
    }
  };
  for (const int root : roots) searchFrom(root);
  for (int root = 0; root < count; ++root) searchFrom(root);
  return forest;
}

std::vector<int> strongComponents(std::span<const Arc> arcs, int count) {
  std::vector<int> roots = depthFirstForest(arcs, count).finished;
  std::reverse(roots.begin(), roots.end());
  return depthFirstForest(arcs, count, roots, true).rootOf;
}

void breakCycles(std::span<Arc> arcs, int count, const std::vector<bool>& inside) {
  const std::vector<int> componentOf = strongComponents(arcs, count);
  std::vector<bool> entered(count, false);
  for (const Arc& arc : arcs) {
    if (arc.penalty == kHard && componentOf[arc.tail] != componentOf[arc.head])
      entered[componentOf[arc.head]] = true;
  }
  std::vector<int> roots = numbersBelow(count);
  std::erase_if(roots, [&](int variable) {
    return entered[componentOf[variable]] || (!inside.empty() && inside[variable]);
  });
  const std::vector<int> backArcs = depthFirstForest(arcs, count, roots).backArcs;
  if (backArcs.empty()) return;
  std::vector<bool> turned(arcs.size(), false);
  for (const int arc : backArcs) turned[arc] = true;
  weighCycles(arcs, componentOf, turned);
  for (int arc = 0; arc < sizeOf(arcs); ++arc) {
    if (turned[arc]) std::swap(arcs[arc].tail, arcs[arc].head);
  }
}

}  // namespace sugi::layout
