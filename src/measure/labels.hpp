// Labels of all kinds, measured into pieces round the origin.
#pragma once

#include "measure/escapes.hpp"
#include "measure/values.hpp"

namespace sugi::measure {

// What a label takes from the object that it belongs to.
struct LabelOwner {
  Subject subject;
  const Values* values = nullptr;
  std::string_view id;
  Typeface typeface;
  int ink = 0;
};

LabelOwner readLabelOwner(const Values& values, const Subject& subject, std::string_view id);

// Plain or HTML-like. Empty for null.
Label measureLabel(Workshop& shop, const model::Setting* setting, const LabelOwner& owner);

// Lines that end in \n, \l or \r.
Label measurePlainLabel(Workshop& shop, std::string_view text, const LabelOwner& owner);

// Reports the fault as an error; the label shows its source. Throws Refusal if the fault is a limit.
Label measureFaultyLabel(Workshop& shop, const model::Setting& setting, const LabelOwner& owner,
                         const parse::LabelFault& fault);

// Moves the label's centre. Lines that are justified left or right move to the sides of `width`, if it is
// wider.
void placeLabel(Workshop& shop, const Label& label, Point centre, double width = 0);

// The same for one piece of text, in a block that has `slack` more room than it needs.
Box justified(const Box& box, Anchor justification, double slack);

// dot 2.43's line heights, and the baseline's distance from the top of the line.
inline double lineHeight(double fontSize) { return std::floor(fontSize * 1.1 + 0.5); }
inline double emptyLineHeight(double fontSize) { return std::floor(fontSize * 1.2); }
inline double baselineDepth(double fontSize) { return fontSize * 0.8; }

// Where a line of this width starts, if its anchor is at 0.
constexpr double lineStart(Anchor anchor, double width) {
  return anchor == Anchor::Start ? 0 : (anchor == Anchor::Middle ? -width / 2 : -width);
}

}  // namespace sugi::measure
