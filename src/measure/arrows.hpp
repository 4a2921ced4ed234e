// Arrowheads, from their names.
#pragma once

#include <optional>

#include "measure/measured_graph.hpp"

namespace sugi::measure {

// "normal", "odot", "lteeoldiamond" and so on. The length is not yet set. Empty if the name is unknown.
// The name keeps what follows its fourth part.
std::optional<Arrow> takeArrow(std::string_view& name);

// At arrowsize 1.
double lengthOf(ArrowShape shape);

// Pointed arrowheads grow broader with a thick pen, by this factor.
inline double broadeningFor(double penWidth) { return std::max(penWidth / 4, 1.0); }

void setLength(Arrow& arrow, double scale, double penWidth);

}  // namespace sugi::measure
