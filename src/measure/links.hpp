// Links, tooltips and ids.
#pragma once

#include "measure/escapes.hpp"
#include "measure/values.hpp"

namespace sugi::measure {

// Any of them may be null.
struct LinkSettings {
  const model::Setting* href = nullptr;
  const model::Setting* tooltip = nullptr;
  const model::Setting* target = nullptr;
};

// The link's address; empty if the context drops it.
std::string_view readHref(Workshop& shop, const model::Setting* setting, const Subject& subject);

// An index of MeasuredGraph::links, or kNone if there is neither an address nor a tooltip.
// The tooltip defaults to the words of `label`.
int addLink(Workshop& shop, const LinkSettings& settings, const Subject& subject, std::string_view id,
            const Label& label);

// That of a graph, cluster or node.
int addLink(Workshop& shop, const Values& values, const Subject& subject, std::string_view id,
            const Label& label);

// The id defaults to the stem and number, after the graph's own id if it has one.
std::string_view defaultId(Workshop& shop, std::string_view stem, int number);
Identity readIdentity(Workshop& shop, const Values& values, const Subject& subject, std::string_view stem,
                      int number);

}  // namespace sugi::measure
