// The dark theme, as a mapping of the scene's paints.
#pragma once

#include "base/cancellation.hpp"
#include "scene/scene.hpp"

namespace sugi::scene {

// Gives every paint its dark twin; with Theme::Dark the twin takes the colour's place.
void applyDarkTheme(Scene& scene, Cancellation& cancellation);

}  // namespace sugi::scene
