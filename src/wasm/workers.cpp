// The module has no threads.
#include "base/workers.hpp"

namespace sugi {

void Workers::run(int tasks, const std::function<void(int)>& task) const {
  for (int index = 0; index < tasks; ++index) task(index);
}

}  // namespace sugi
