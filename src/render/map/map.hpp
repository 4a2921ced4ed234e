// Image maps, in the pixels of the PNG.
#pragma once

#include "render/buffer.hpp"
#include "render/context.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

// An HTML <map>.
void writeCmapx(const scene::Scene& scene, const Context& context, Buffer& out);

// The same with rectangles alone, and so without the edges' curves.
void writeCmapxRectangles(const scene::Scene& scene, const Context& context, Buffer& out);

// A server-side map.
void writeImap(const scene::Scene& scene, const Context& context, Buffer& out);

}  // namespace sugi::render
