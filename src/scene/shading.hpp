// Luminance and contrast as WCAG 2 defines them.
#pragma once

#include "scene/scene.hpp"

namespace sugi::scene {

// What stray light adds to both luminances of a contrast.
constexpr double kFlare = 0.05;

// From 0 to 1. Alpha is not considered.
double luminanceOf(Colour colour);

// Between two luminances: from 1 to 21.
double contrastOf(double a, double b);

// The colour with the same hue, saturation and alpha whose luminance is nearest to the wanted one.
Colour withLuminance(Colour colour, double wanted);

// The opaque colour that results from painting one over the other.
Colour blended(Colour over, Colour under);

}  // namespace sugi::scene
