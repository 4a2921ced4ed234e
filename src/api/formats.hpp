// The table of output formats.
#pragma once

#include <cstdint>
#include <string_view>

#include "model/graph.hpp"
#include "render/buffer.hpp"
#include "render/context.hpp"
#include "scene/scene.hpp"

namespace sugi::api {

// All that a writer may be given.
struct WriteJob {
  const model::Graph& graph;
  const scene::Scene* scene;  // null if layout was skipped
  render::Context context;
  render::Buffer& out;
  bool invertY;
  bool dropScriptUrls;
};

// What a format does with the graph's images.
enum class ImageUse : std::uint8_t { None, Names, Embeds };

struct Format {
  std::string_view name;  // ends in NUL
  void (*write)(const WriteJob& job);
  ImageUse images = ImageUse::None;
  bool needsLayout = true;
};

// Ignores a renderer suffix. Null if there is no such format.
const Format* lookUpFormat(std::string_view name);

// The same, but throws a Refusal that lists the formats; for "png:", the renderers.
const Format& findFormat(std::string_view name);

}  // namespace sugi::api
