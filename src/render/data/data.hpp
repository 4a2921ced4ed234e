// The formats that repeat the author's graph with its layout, with dot's fields.
// sugi reads node positions back from the DOT and JSON, so their fields must stay as they are.
#pragma once

#include <cstdint>

#include "render/buffer.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

enum class Detail : std::uint8_t {
  Source,   // canon, dot_json: the scene need not be laid out
  Layout,   // dot, json0
  Drawing,  // xdot, json
};

// In all three, y grows upwards unless `yDown` is set, which is dot's -y.
void writeDot(const scene::Scene& scene, Detail detail, bool yDown, Buffer& out);
void writeJson(const scene::Scene& scene, Detail detail, bool yDown, Buffer& out);
void writePlain(const scene::Scene& scene, bool withPorts, bool yDown, Buffer& out);

}  // namespace sugi::render
