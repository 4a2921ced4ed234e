// An edge with its arrowheads, labels and links.
#pragma once

#include "scene/builder.hpp"

namespace sugi::scene {

// Its place must be in Scene::edges already.
void drawEdge(Builder& builder, int index);

}  // namespace sugi::scene
