// Heights over a row of places, which are raised and asked for by range, each in logarithmic time
// (a segment tree; Bentley 1977).
#pragma once

#include <algorithm>
#include <vector>

namespace sugi::layout {

class Skyline {
 public:
  explicit Skyline(int count)
      : count_(count), floors_(2 * static_cast<std::size_t>(count), 0), peaks_(floors_) {}

  // Ranges end before `end`, and are not empty.
  void raise(int first, int end, float height) {
    eachPart(first, end, [&](int part) {
      floors_[part] = std::max(floors_[part], height);
      peaks_[part] = std::max(peaks_[part], height);
    });
    eachAbove(first, end, [&](int part) { peaks_[part] = std::max(peaks_[part], height); });
  }

  [[nodiscard]] float highest(int first, int end) const {
    float height = 0;
    eachPart(first, end, [&](int part) { height = std::max(height, peaks_[part]); });
    eachAbove(first, end, [&](int part) { height = std::max(height, floors_[part]); });
    return height;
  }

 private:
  // The fewest parts that make up a range.
  template <class Visit>
  void eachPart(int first, int end, Visit visit) const {
    for (first += count_, end += count_; first < end; first /= 2, end /= 2) {
      if (first % 2 == 1) visit(first++);
      if (end % 2 == 1) visit(--end);
    }
  }

  // The parts that hold an end of it.
  template <class Visit>
  void eachAbove(int first, int end, Visit visit) const {
    for (const int place : {first, end - 1}) {
      for (int part = (place + count_) / 2; part > 0; part /= 2) visit(part);
    }
  }

  int count_;
  std::vector<float> floors_;  // for each part, what all of it has been raised to
  std::vector<float> peaks_;   // and some of it
};

}  // namespace sugi::layout
