// Where an image goes in its node or cell.
#pragma once

#include <string_view>

#include "measure/measured_graph.hpp"

namespace sugi::measure {

// `scale` is "true", "width", "height", "both" or anything else for none. The result never exceeds the room.
// Only "width", "height" and "both" change the proportions.
Size scaledImage(Size natural, Size room, std::string_view scale);

// How much of a label's height, from its bottom or top, is not blank lines. It must not have been placed yet.
double captionHeight(const MeasuredGraph& measured, const Label& label, bool atBottom);

// A box of this size in the room. `side` is -1, 0 or 1 for left, centre or right; top, middle or bottom.
Box alignedBox(Size size, const Box& room, Point side);

}  // namespace sugi::measure
