// The formats for print, which embed their fonts. The WebAssembly build leaves them out.
#pragma once

#include "render/buffer.hpp"
#include "render/context.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

void writePdf(const scene::Scene& scene, const Context& context, Buffer& out);
void writePostScript(const scene::Scene& scene, const Context& context, Buffer& out);
void writeEps(const scene::Scene& scene, const Context& context, Buffer& out);

}  // namespace sugi::render
