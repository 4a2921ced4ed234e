// SVG in dot's structure and spelling, which callers scrape, and the features that Scene::reading asks for.
#pragma once

#include "base/workers.hpp"
#include "render/buffer.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

void writeSvg(const scene::Scene& scene, Buffer& out, Workers workers = {});

}  // namespace sugi::render
