// The attribute `style`.
#pragma once

#include "measure/measured_graph.hpp"

namespace sugi::measure {

class Values;
class Workshop;

struct Style {
  bool filled = false;
  bool invisible = false;
  bool rounded = false;
  bool diagonals = false;
  bool tapered = false;
  Blend blend = Blend::Linear;
  Dash dash = Dash::Solid;
  double penWidth = 1;
};

// `setting` may be null. Each distinct text is parsed once.
Style parseStyle(Workshop& shop, const model::Setting* setting);

// With `penwidth`, which overrides the style's own width.
Style readStyle(Workshop& shop, const Values& values);

// In the style's blend, at the object's `gradientangle`.
Fill readFill(Workshop& shop, const Values& values, const Style& style, Range inks);

}  // namespace sugi::measure
