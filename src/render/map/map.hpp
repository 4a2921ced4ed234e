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

// The areas alone, as HTML 4 spells them.
void writeCmap(const scene::Scene& scene, const Context& context, Buffer& out);

// A server-side map for Apache, and the same with rectangles alone.
void writeImap(const scene::Scene& scene, const Context& context, Buffer& out);
void writeImapRectangles(const scene::Scene& scene, const Context& context, Buffer& out);

// A server-side map of rectangles in CERN's syntax.
void writeIsmap(const scene::Scene& scene, const Context& context, Buffer& out);

}  // namespace sugi::render
