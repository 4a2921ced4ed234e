// The formats of pixels. The WebAssembly build leaves them out.
#pragma once

#include "render/buffer.hpp"
#include "render/context.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

void writePng(const scene::Scene& scene, const Context& context, Buffer& out);
void writeJpeg(const scene::Scene& scene, const Context& context, Buffer& out);
void writeGif(const scene::Scene& scene, const Context& context, Buffer& out);

}  // namespace sugi::render
