// Breaks a line of text into balanced lines: between words, and between East Asian characters.
#pragma once

#include <span>

#include "measure/font_table.hpp"

namespace sugi::measure {

// How long the lines of a label may be.
struct Wrapping {
  double length = 0;    // 0: any
  bool shared = false;  // it is that of the whole label, so fields and cells side by side divide it
};

// Text in one font.
struct Stretch {
  std::string_view text;
  int font = 0;
};

// The part of a stretch that stands in one line.
struct Fragment {
  int stretch = 0;
  std::string_view text;
  bool endsLine = false;
};

// As few lines as fit the length, and of those the narrowest. A longer word has a line of its own. Spaces at
// a break are dropped.
std::vector<Fragment> wrapLine(std::span<const Stretch> line, double length, FontTable& fonts);

}  // namespace sugi::measure
