// The numbers 0 to count - 1 grouped by a key, in two flat arrays. Adjacency lists are made of this.
#pragma once

#include "layout/support/sequences.hpp"

namespace sugi::layout {

class Buckets {
 public:
  Buckets() = default;

  // Numbers with a negative key are left out. Each bucket is in rising order.
  template <class KeyOf>
  Buckets(int keyCount, int count, KeyOf keyOf) : starts_(keyCount + 2, 0) {
    for (int i = 0; i < count; ++i) {
      if (const int key = keyOf(i); key >= 0) ++starts_[key + 2];
    }
    for (int key = 0; key < keyCount; ++key) starts_[key + 2] += starts_[key + 1];
    members_.resize(starts_.back());
    for (int i = 0; i < count; ++i) {
      if (const int key = keyOf(i); key >= 0) members_[starts_[key + 1]++] = i;
    }
  }

  [[nodiscard]] std::span<const int> operator[](int key) const {
    return {members_.data() + starts_[key], members_.data() + starts_[key + 1]};
  }

  [[nodiscard]] std::span<int> edit(int key) {
    return {members_.data() + starts_[key], members_.data() + starts_[key + 1]};
  }

  [[nodiscard]] int keyCount() const { return sizeOf(starts_) - 2; }

 private:
  std::vector<int> starts_;
  std::vector<int> members_;
};

}  // namespace sugi::layout
