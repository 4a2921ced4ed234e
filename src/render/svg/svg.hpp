// SVG in dot's structure and spelling, which callers scrape, and the features that Scene::reading asks for.
#pragma once

#include "render/buffer.hpp"
#include "render/context.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

void writeSvg(const scene::Scene& scene, const Context& context, Buffer& out);

// Without the XML declaration, style sheet and document type, which cannot stand inside an HTML page.
void writeInlineSvg(const scene::Scene& scene, const Context& context, Buffer& out);

}  // namespace sugi::render
