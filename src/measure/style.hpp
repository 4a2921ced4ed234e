// The attribute `style`.
#pragma once

#include "measure/measured_graph.hpp"

namespace sugi::measure {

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

// False if the word is unknown.
bool applyStyleWord(std::string_view word, Style& style);

}  // namespace sugi::measure
