// An edge with its arrowheads, labels and links.
#pragma once

#include "scene/builder.hpp"

namespace sugi::scene {

// Its place must be in Scene::edges already.
// `covers` are the texts that its line runs behind.
void drawEdge(Builder& builder, int index, std::span<const Box> covers);

}  // namespace sugi::scene
