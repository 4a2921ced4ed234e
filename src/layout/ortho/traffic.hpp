// The segments and labels of the visible wires, as they lie now.
#pragma once

#include "layout/ortho/obstacles.hpp"

namespace sugi::layout::ortho {

class Traffic {
 public:
  explicit Traffic(const Wiring& wiring);

  // To be called when a wire has changed.
  void update(int e);

  // Calls test(box, isLabel) for the parts of other wires in an area, until it answers true.
  template <typename Test>
  bool any(const Box& area, int e, Test test) {
    return index_.any(area, [&](const Box& box, int id) {
      const Part part = parts_[id];
      return part.e != e && id >= firstPart_[part.e] && test(box, part.isLabel);
    });
  }

  // The best place for an edge's label beside a new route, where it would cover nothing.
  std::optional<Point> roomForLabel(int e, const Wire& route, Obstacles& obstacles);

  [[nodiscard]] std::int64_t work() const { return index_.work(); }

 private:
  struct Part {
    int e;
    bool isLabel;
  };

  bool isFree(int e, const Box& label, const Wire& route, Obstacles& obstacles);

  const Wiring& wiring_;
  BoxIndex index_;
  std::vector<Part> parts_;
  std::vector<int> firstPart_;  // by edge; its earlier parts are out of date
};

}  // namespace sugi::layout::ortho
