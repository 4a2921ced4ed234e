#include "measure/arrows.hpp"

#include "base/ascii.hpp"

namespace sugi::measure {
namespace {

constexpr double kLargestInset = 3;            // readers of the points must still find the tip at the node
constexpr std::size_t kLongestArrowName = 64;  // more than four parts need

struct ArrowName {
  std::string_view name;
  ArrowPart part;
};

// No name comes after one that is its start.
constexpr ArrowName kArrowNames[] = {
    {"normal", {ArrowShape::Normal}},
    {"empty", {ArrowShape::Normal, true}},
    {"open", {ArrowShape::Vee}},
    {"halfopen", {ArrowShape::Vee, false, true, false}},
    {"vee", {ArrowShape::Vee}},
    {"none", {ArrowShape::Gap}},
    {"invempty", {ArrowShape::Inv, true}},
    {"inv", {ArrowShape::Inv}},
    {"diamond", {ArrowShape::Diamond}},
    {"ediamond", {ArrowShape::Diamond, true}},
    {"dot", {ArrowShape::Dot}},
    {"crow", {ArrowShape::Crow}},
    {"box", {ArrowShape::Box}},
    {"tee", {ArrowShape::Tee}},
    {"curve", {ArrowShape::Curve}},
    {"icurve", {ArrowShape::ICurve}},
};

std::optional<ArrowPart> takeArrowPart(std::string_view& name) {
  ArrowPart modifiers;
  for (; !name.empty(); name.remove_prefix(1)) {
    for (const auto& [known, part] : kArrowNames) {
      if (!ascii::startsWith(name, known)) continue;
      name.remove_prefix(known.size());
      return ArrowPart{part.shape, part.open || modifiers.open, part.left && modifiers.left,
                       part.right && modifiers.right};
    }
    switch (name.front()) {
      case 'o': modifiers.open = true; break;
      case 'l': modifiers = {{}, modifiers.open, true, false}; break;
      case 'r': modifiers = {{}, modifiers.open, false, true}; break;
      default: return std::nullopt;
    }
  }
  return std::nullopt;
}

// How far the outline reaches beyond the part's front, in pen widths.
double overshoot(ArrowShape shape, double penWidth) {
  const auto ofPoint = [](Point side) { return length(side) / side.y / 2; };
  switch (shape) {
    case ArrowShape::Normal: return ofPoint({10, 3.5 * broadeningFor(penWidth)});
    case ArrowShape::Vee: return ofPoint({10, 4.5 * broadeningFor(penWidth)});
    case ArrowShape::Diamond: return ofPoint({6, 4});
    case ArrowShape::Gap: return 0;
    default: return 0.5;
  }
}

}  // namespace

std::optional<Arrow> takeArrow(std::string_view& name) {
  Arrow arrow;
  name = ascii::trimmed(name).substr(0, kLongestArrowName);
  while (!name.empty() && arrow.count < std::ssize(arrow.parts)) {
    const std::optional<ArrowPart> part = takeArrowPart(name);
    if (!part) return std::nullopt;
    arrow.parts[arrow.count++] = *part;
  }
  while (arrow.count > 0 && arrow.parts[arrow.count - 1].shape == ArrowShape::Gap) --arrow.count;
  return arrow;
}

double lengthOf(ArrowShape shape) {
  switch (shape) {
    case ArrowShape::Diamond: return 12;
    case ArrowShape::Dot: return 8;
    case ArrowShape::Tee:
    case ArrowShape::Gap: return 5;
    default: return 10;
  }
}

void setLength(Arrow& arrow, double scale, double penWidth) {
  if (scale <= 0) arrow.count = 0;
  if (arrow.count == 0) return;
  for (int i = 0; i < arrow.count; ++i) arrow.length += lengthOf(arrow.parts[i].shape) * scale;
  arrow.inset =
      std::min(std::max(penWidth - 1, 0.0) * overshoot(arrow.parts.front().shape, penWidth), kLargestInset);
  arrow.length += arrow.inset;
}

}  // namespace sugi::measure
