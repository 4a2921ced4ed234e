// Pictures what layout knows between two passes.
#pragma once

#include <string>

#include "layout/state.hpp"

namespace sugi::tools {

// In the order of layout::Pass.
constexpr auto kPassNames = std::to_array<std::string_view>(
    {"upright", "rank", "fold", "bundle", "order", "layer", "assign-x", "channels", "assign-y", "place",
     "route-layered", "turn-back", "route-free", "ortho", "curves", "labels", "normalise"});
static_assert(kPassNames.size() == static_cast<std::size_t>(layout::Pass::Normalise) + 1);

// Of the state just after a pass. What has no coordinates yet is packed in rows. Nodes without a name in
// `names` show their number.
std::string stateSvg(layout::Pass pass, const layout::State& state, std::span<const std::string_view> names);

}  // namespace sugi::tools
