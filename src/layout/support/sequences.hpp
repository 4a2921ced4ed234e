// Sorting and grouping, for the flat arrays of which layout is made.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "base/index.hpp"

namespace sugi::layout {

inline std::vector<int> numbersBelow(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

// Equal keys keep their order, so the result is the same on every platform.
template <class Range, class KeyOf>
void sortBy(Range&& range, KeyOf keyOf) {
  if (range.size() < 2) return;  // spares a buffer
  std::stable_sort(range.begin(), range.end(),
                   [&](const auto& a, const auto& b) { return keyOf(a) < keyOf(b); });
}

// The first index that fails the test, by bisection. Unlike std::partition_point it has no branch to guess,
// and gives the same answer everywhere if the input is only nearly partitioned.
template <class Test>
int countWhile(int size, Test test) {
  int first = 0;
  for (; size > 1; size -= size / 2) first += size / 2 * static_cast<int>(test(first + size / 2 - 1));
  return first + static_cast<int>(size > 0 && test(first));
}

// Calls visit(span) for each run of neighbours that have the same key.
template <class Range, class KeyOf, class Visit>
void forEachRun(Range&& range, KeyOf keyOf, Visit visit) {
  for (int first = 0, end = 1; first < sizeOf(range); first = end++) {
    while (end < sizeOf(range) && keyOf(range[end]) == keyOf(range[first])) ++end;
    visit(std::span(range).subspan(first, end - first));
  }
}

}  // namespace sugi::layout
