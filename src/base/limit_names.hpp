// The fields of Limits by name, for all who let the user change them.
#pragma once

#include <iterator>
#include <string_view>

#include "sugi/limits.hpp"

namespace sugi {

struct NamedLimit {
  std::string_view name;  // ends in NUL
  std::int64_t Limits::*field;
};

// In the order of the C API's sugi_limit.
constexpr NamedLimit kNamedLimits[] = {
    {"inputBytes", &Limits::inputBytes},
    {"nodes", &Limits::nodes},
    {"edges", &Limits::edges},
    {"subgraphs", &Limits::subgraphs},
    {"attributes", &Limits::attributes},
    {"nesting", &Limits::nesting},
    {"tableCells", &Limits::tableCells},
    {"coordinate", &Limits::coordinate},
    {"pixels", &Limits::pixels},
    {"impliedEdges", &Limits::impliedEdges},
    {"expandedBytes", &Limits::expandedBytes},
    {"marks", &Limits::marks},
    {"paintSteps", &Limits::paintSteps},
    {"imagePixels", &Limits::imagePixels},
};
static_assert(std::size(kNamedLimits) * sizeof(std::int64_t) == sizeof(Limits), "a limit is missing");

}  // namespace sugi
