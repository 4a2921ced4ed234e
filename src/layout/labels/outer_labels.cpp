#include "layout/labels/outer_labels.hpp"

namespace sugi::layout {

void placeOuterLabels(const Problem& /*problem*/, Result& /*result*/) {}

}  // namespace sugi::layout
