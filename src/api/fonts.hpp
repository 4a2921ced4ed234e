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

// Fills an empty set, which refers to `options` until detachFonts().
void setUpFonts(const model::Graph& graph, const Options& options, text::FontSet& set);
void detachFonts(text::FontSet& set);

}  // namespace api
}  // namespace sugi
