// The data formats repeat the author's attributes, and a viewer makes links of some.
#pragma once

#include "render/data/data.hpp"

namespace sugi::api {

// The values that hold a link which could run a script, without it. Warns of each.
render::Replacements withoutScriptLinks(const model::Graph& graph, const render::Context& context);

}  // namespace sugi::api
