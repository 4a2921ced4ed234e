// The segments and labels of the visible wires, as they lie now.
#pragma once

#include "layout/ortho/obstacles.hpp"

namespace sugi::layout::ortho {

constexpr double kCoveringCost = 700;  // for each wire under a label, in points of wire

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

  struct LabelSpot {
    Point centre;
    double cost;  // in points of wire, for its place and what it covers
  };

  // The best place for an edge's label beside a route, where it covers no solid and no other label.
  // If there is none, it stays where it is, at a high cost.
  LabelSpot spotForLabel(int e, const Wire& route, Obstacles& obstacles);

  bool runsThroughLabel(int e);

  [[nodiscard]] std::int64_t work() const { return index_.work(); }

 private:
  struct Part {
    int e;
    bool isLabel;
  };

  double costOfCover(int e, const Box& label, const Wire& route, Obstacles& obstacles, double limit);

  const Wiring& wiring_;
  BoxIndex index_;
  std::vector<Part> parts_;
  std::vector<int> firstPart_;  // by edge; its earlier parts are out of date
};

// Puts each label beside its wire, the longest first. Answers whether there are any.
bool putLabels(Wiring& wiring, Obstacles& obstacles);

}  // namespace sugi::layout::ortho
