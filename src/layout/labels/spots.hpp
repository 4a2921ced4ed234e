// The places where a label might go, best first.
#pragma once

#include <cstdint>
#include <vector>

#include "layout/result.hpp"

namespace sugi::layout {

enum class LabelKind : std::uint8_t { Tail, Head, OfEdge, OfNode, Main };

struct LooseLabel {
  LabelKind kind;
  int owner;  // an edge or a node
  Size size;
};

struct Spot {
  Point centre;
  double cost;  // about the distance in points from the best place
};

// Whether an edge's main label is near enough to it to be read as its own.
bool liesByItsEdge(const LooseLabel& label, const Result& result);

// Never empty, and sorted by cost.
std::vector<Spot> spotsFor(const LooseLabel& label, const Problem& problem, const Result& result);

}  // namespace sugi::layout
