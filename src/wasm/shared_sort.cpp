#include "wasm/shared_sort.hpp"

#include <cstring>
#include <vector>

namespace sugi::wasm {

// Sorts pointers into a copy, so that each item moves only once.
void sortStably(void* items, std::size_t count, std::size_t itemSize, Less less, void* comparison) {
  auto* const bytes = static_cast<char*>(items);
  std::size_t inOrder = 1;
  while (inOrder < count && !less(comparison, bytes + inOrder * itemSize, bytes + (inOrder - 1) * itemSize))
    ++inOrder;
  if (inOrder >= count) return;
  std::vector<char> copy(bytes, bytes + count * itemSize);
  std::vector<char*> order(count);
  for (std::size_t at = 0; at < count; ++at) order[at] = &copy[at * itemSize];
  std::ranges::stable_sort(order, [=](char* a, char* b) { return less(comparison, a, b); });
  for (std::size_t at = 0; at < count; ++at) std::memcpy(bytes + at * itemSize, order[at], itemSize);
}

}  // namespace sugi::wasm
