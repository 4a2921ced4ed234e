// Measured labels, drawn at their place.
#pragma once

#include "scene/builder.hpp"

namespace sugi::scene {

// The dividers of a record are left out.
void drawLabel(Builder& builder, const measure::Label& label, Point middle);

void drawDividers(Builder& builder, const measure::Label& label, Point middle, const measure::Pen& pen);

}  // namespace sugi::scene
