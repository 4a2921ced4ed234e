// An edge with its arrowheads, labels and links.
#pragma once

#include "scene/canvas.hpp"

namespace sugi::scene {

// Its place must be in Scene::edges already.
void drawEdge(Canvas& canvas, int index);

}  // namespace sugi::scene
