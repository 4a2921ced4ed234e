// The border at which input is admitted, and exceptions become diagnostics.
#pragma once

#include "base/diagnostics.hpp"
#include "sugi/limits.hpp"

namespace sugi::api {

constexpr const char* kOutOfMemory = "out of memory";

// Throws a Refusal if the text is too long to read.
void checkSize(std::string_view text, const Limits& limits);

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
