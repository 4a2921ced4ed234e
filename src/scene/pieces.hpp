// Measured labels, drawn at their place.
#pragma once

#include "scene/canvas.hpp"

namespace sugi::scene {

// The dividers of a record are left out.
void drawLabel(Canvas& canvas, const measure::Label& label, Point middle);

void drawDividers(Canvas& canvas, const measure::Label& label, Point middle, const measure::Pen& pen);

}  // namespace sugi::scene
