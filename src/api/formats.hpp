// The table of output formats.
#pragma once

#include "base/diagnostics.hpp"
#include "base/workers.hpp"
#include "render/buffer.hpp"
#include "scene/scene.hpp"
#include "sugi/limits.hpp"

namespace sugi::api {

// All that a writer may be given.
struct WriteJob {
  const scene::Scene& scene;
  render::Buffer& out;
  Reporter& reporter;
  const Limits& limits;
  bool invertY;
  Workers workers;
};

struct Format {
  std::string_view name;  // ends in NUL
  void (*write)(const WriteJob& job);
  bool needsLayout = true;
};

// Ignores a renderer suffix. Throws a Refusal that names the nearest format if there is no such one.
const Format& findFormat(std::string_view name);

std::span<const Format> allFormats();

}  // namespace sugi::api
