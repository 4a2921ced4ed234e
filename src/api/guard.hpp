// The border at which exceptions become diagnostics.
#pragma once

#include "base/diagnostics.hpp"

namespace sugi::api {

constexpr const char* kOutOfMemory = "out of memory";

// Call inside a catch block.
void reportCurrentException(Reporter& reporter);

// Runs `work`, and says whether it got through without an error.
template <class Work>
bool guarded(Reporter& reporter, Work&& work) {
  try {
    work();
  } catch (...) {
    reportCurrentException(reporter);
  }
  return !reporter.failed();
}

}  // namespace sugi::api
