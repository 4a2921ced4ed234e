// A loop over files on all cores, with a progress line.
#pragma once

#include <functional>

#include "cli/request.hpp"

namespace sugi::cli {

// Calls `work` for each index below `count`. The first exception stops the loop and is thrown again here.
void forEachFile(std::size_t count, const Request& request, const std::function<void(std::size_t)>& work);

}  // namespace sugi::cli
