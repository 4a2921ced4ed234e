// Consecutive elements of an array, by number, so that the array may grow meanwhile.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace sugi {

struct Range {
  int first = 0;
  int count = 0;
};

template <typename Item>
std::span<const Item> slice(const std::vector<Item>& items, Range range) {
  return {items.data() + range.first, static_cast<std::size_t>(range.count)};
}

}  // namespace sugi
