// The formats that repeat the author's graph with its layout, with dot's fields.
// sugi reads node positions back from the DOT and JSON, so their fields must stay as they are.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

#include "model/graph.hpp"
#include "render/buffer.hpp"
#include "render/context.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

enum class Detail : std::uint8_t {
  Stated,   // canon, dot_json
  Layout,   // dot, json0
  Drawing,  // xdot, json
};

// Values to write in place of the author's.
using Replacements = std::unordered_map<const model::Setting*, std::string>;

struct DataInput {
  const model::Graph& graph;
  const scene::Scene* scene = nullptr;  // not read for Detail::Stated
  bool yDown = false;                   // dot's -y
  Replacements replacements{};
  int xdotVersion = 0;             // the minor number; 0: as the graph's `xdotversion` says
  bool statesDefaultLabel = true;  // label="\N", even where no node needs it
};

// The format has grown with its minor number.
constexpr int kXdotWithGradients = 4;
constexpr int kXdotWithFontFlags = 5;
constexpr int kLatestXdot = 7;

void writeDot(const DataInput& input, Detail detail, const Context& context, Buffer& out);
void writeJson(const DataInput& input, Detail detail, const Context& context, Buffer& out);
// As writeJson() with Detail::Stated, but the drawing operations that the input holds become arrays.
void writeXdotJson(const DataInput& input, const Context& context, Buffer& out);
void writePlain(const DataInput& input, bool withPorts, const Context& context, Buffer& out);

}  // namespace sugi::render
