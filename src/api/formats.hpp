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

// Ignores a renderer suffix. Null if there is no such format.
const Format* lookUpFormat(std::string_view name);

// The same, but throws a Refusal that lists the formats.
const Format& findFormat(std::string_view name);

}  // namespace sugi::api
