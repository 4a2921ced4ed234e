// The project's sort. It is stable, so ties fall the same way with every standard library, and each use costs
// a fifth of the code of std::sort, which the WebAssembly module has no room for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

namespace sugi {

// A bottom-up merge sort over runs made by insertion. Input that is in order takes one pass.
template <class Iterator, class Less = std::less<>>
void stableSort(Iterator first, Iterator last, Less less = {}) {
  using Value = std::iter_value_t<Iterator>;
  constexpr std::ptrdiff_t kRun = 16;
  const std::ptrdiff_t size = last - first;

  for (std::ptrdiff_t next = 1; next < size; ++next) {
    Value value = std::move(first[next]);
    std::ptrdiff_t hole = next;
    for (; hole % kRun != 0 && less(value, first[hole - 1]); --hole) first[hole] = std::move(first[hole - 1]);
    first[hole] = std::move(value);
  }

  std::vector<Value> right;
  for (std::ptrdiff_t run = kRun; run < size; run *= 2) {
    for (std::ptrdiff_t middle = run; middle < size; middle += 2 * run) {
      if (!less(first[middle], first[middle - 1])) continue;
      // The right run is set aside, and the merge fills its place from the back.
      const Iterator start = first + (middle - run);
      Iterator left = first + middle;
      Iterator out = left + std::min(run, size - middle);
      if (right.empty()) right = std::vector<Value>(static_cast<std::size_t>(size / 2));
      auto pending = std::move(left, out, right.begin());
      while (pending != right.begin()) {
        *--out = std::move(left != start && less(pending[-1], left[-1]) ? *--left : *--pending);
      }
    }
  }
}

}  // namespace sugi
