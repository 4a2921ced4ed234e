#include "base/arena.hpp"

#include <algorithm>

namespace sugi {

void Arena::grow(std::size_t bytes) {
  constexpr std::size_t kSmallestBlock = 1 << 10;
  constexpr std::size_t kLargestBlock = 1 << 20;
  const std::size_t capacity = std::max(bytes, std::clamp(2 * capacity_, kSmallestBlock, kLargestBlock));
  blocks_.push_back(std::unique_ptr<char[]>(new char[capacity]));
  capacity_ = capacity;
  used_ = 0;
}

}  // namespace sugi
