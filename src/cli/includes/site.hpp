// `sugi includes --site`: an index, and a page with both graphs for each file.
#pragma once

#include "cli/includes/job.hpp"

namespace sugi::cli {

// `whole` is the project's whole(), and each of its files has been scanned. Throws Failure.
void writeSite(IncludeProject& project, const IncludeGraph& whole, std::string_view title,
               const IncludesJob& job);

}  // namespace sugi::cli
