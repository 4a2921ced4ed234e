// Objects are numbered from 0 with `int`, and found by that number in plain arrays.
#pragma once

namespace sugi {

constexpr int kNone = -1;  // the number of no object

template <class Container>
constexpr int sizeOf(const Container& container) {
  return static_cast<int>(container.size());
}

}  // namespace sugi
