#include "layout/pack/components.hpp"

namespace sugi::layout {

Result arrangePacked(const Problem& problem, const std::function<Result(const Problem&)>& arrangeOne) {
  return arrangeOne(problem);
}

}  // namespace sugi::layout
