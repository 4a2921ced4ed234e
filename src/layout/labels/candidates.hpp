// The places where a label might go, best first.
#pragma once

#include <functional>

#include "layout/geometry/polyline.hpp"

namespace sugi::layout {

struct Label {
  LabelKind kind;
  int owner;  // an edge or a node
  Size size;
  Point* place;  // in the result
};

struct Candidate {
  Point centre;
  double cost;  // about the distance in points from the best place
};

// Never empty, and sorted by cost.
std::vector<Candidate> candidatesFor(const Label& label, const Problem& problem, const Result& result);

// Calls visit(candidate, pose) for places on both sides of a line and `gap` away from it, from its middle
// outwards, for as long as that answers true.
void visitAlong(const Walk& line, Size size, double gap,
                const std::function<bool(Candidate, Walk::Pose)>& visit);

}  // namespace sugi::layout
