// What the arguments of `sugi includes` ask for.
#pragma once

#include "cli/request.hpp"
#include "sugi/includes.hpp"

namespace sugi::cli {

struct IncludesJob {
  std::vector<std::string> operands;
  IncludeOptions options;  // paths are still as typed
  IncludeQuery query;
  Request request;
  std::optional<std::string> url;
  std::string site;
  bool includedBy = false;
  bool group = false;
  bool wantsPicture = true;
  bool wantsHelp = false;
};

std::string_view includesUsage();

// Throws Failure.
IncludesJob readIncludesJob(Arguments& arguments);

}  // namespace sugi::cli
