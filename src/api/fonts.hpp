// From the caller's options to the fonts in which a graph is measured.
#pragma once

#include "model/graph.hpp"
#include "sugi/options.hpp"
#include "text/font_set.hpp"

namespace sugi {

struct Fonts::Faces {
  std::vector<std::shared_ptr<const text::UserFace>> faces;
};

namespace api {

// The set refers to `options` until its measure is reset.
text::FontSet fontsFor(const model::Graph& graph, const Options& options);

}  // namespace api
}  // namespace sugi
