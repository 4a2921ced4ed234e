// The proportions are those of dot's drawings.
#include "scene/arrowheads.hpp"

#include "measure/arrows.hpp"

namespace sugi::scene {
namespace {

using measure::ArrowPart;
using measure::ArrowShape;

// Draws one part, in coordinates that run back from its front and across to the left.
class ArrowPen {
 public:
  ArrowPen(Builder& builder, Point front, Point back, const ArrowPart& part, const Brush& brush)
      : builder_(builder),
        front_(front),
        back_(back),
        left_(part.left ? 1 : 0),
        right_(part.right ? -1 : 0),
        brush_(part.open ? brush.unfilled() : brush) {}

  void draw(ArrowShape shape) {
    const double broadening = measure::broadeningFor(brush_.width);
    switch (shape) {
      case ArrowShape::Normal: return triangle(0, 10, 3.5 * broadening);
      case ArrowShape::Inv: return triangle(10, 0, 3.5 * broadening);
      case ArrowShape::Vee: return barbs(0, 10, 4.5 * broadening);
      case ArrowShape::Crow: return barbs(10, 0, 4.5);
      case ArrowShape::Box: bar(0, 8, 4); return stem(8, 10);
      case ArrowShape::Tee: bar(1, 3, 5); return stem(0, 5);
      case ArrowShape::Diamond:
        return builder_.polygon({at(12), at(6, 4 * right_), at(0), at(6, 4 * left_)}, brush_);
      case ArrowShape::Dot: return builder_.ellipse(at(4), Point{4, 4} * length(back_), brush_);
      case ArrowShape::Curve: stem(0, 10); return cup(0);
      case ArrowShape::ICurve: stem(0, 10); return cup(10);
      case ArrowShape::Gap: return stem(0, 5);
    }
  }

 private:
  [[nodiscard]] Point at(double back, double across = 0) const {
    return front_ + back_ * back + Point{-back_.y, back_.x} * across;
  }

  void stem(double from, double to) { builder_.polyline({at(from), at(to)}, brush_); }

  // Callers of dot look for the tip in the second point.
  void triangle(double point, double base, double half) {
    builder_.polygon({at(base, half * left_), at(point), at(base, half * right_)}, brush_);
  }

  // Two barbs that meet half way, with the shaft running on between them.
  void barbs(double point, double ends, double half) {
    const Point notch = at((point + ends) / 2);
    builder_.polygon({at(point), at(ends, half * left_), notch, at(ends), notch, at(ends, half * right_)},
                     brush_);
  }

  void bar(double from, double to, double half) {
    builder_.polygon(
        {at(from, half * right_), at(from, half * left_), at(to, half * left_), at(to, half * right_)},
        brush_);
  }

  // Half a circle of radius 5 round the middle of the stem.
  void cup(double crown) {
    constexpr double kHandle = 2.76;
    const double handle = 5 + (crown > 0 ? kHandle : -kHandle);
    builder_.keep({left_ != 0 ? at(5, 5) : at(crown)});
    if (left_ != 0) builder_.add({at(handle, 5), at(crown, kHandle), at(crown)});
    if (right_ != 0) builder_.add({at(crown, -kHandle), at(handle, -5), at(5, -5)});
    builder_.end(MarkKind::Curve, brush_.unfilled());
  }

  Builder& builder_;
  Point front_;
  Point back_;   // one unit
  double left_;  // 1 and -1, or 0 for a half that is left out
  double right_;
  Brush brush_;
};

}  // namespace

void drawArrow(Builder& builder, const measure::Arrow& arrow, double scale, Point base, Point tip,
               const Brush& brush) {
  const Point step = (base - tip) * (1 / std::max(arrow.length, distance(base, tip)));
  Point front = tip + step * arrow.inset;
  for (const ArrowPart& part : std::span(arrow.parts).first(arrow.count)) {
    ArrowPen(builder, front, step * scale, part, brush).draw(part.shape);
    front = front + step * (scale * measure::lengthOf(part.shape));
  }
}

}  // namespace sugi::scene
