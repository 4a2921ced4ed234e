#include "layout/ortho/router.hpp"

namespace sugi::layout {

void routeOrthogonally(const Problem& /*problem*/, Result& /*result*/) {}

}  // namespace sugi::layout
