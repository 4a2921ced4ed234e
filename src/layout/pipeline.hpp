// The one entry to layout.
#pragma once

#include <exception>

#include "layout/problem.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

// Thrown when Hooks::cancelled answers true.
struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "layout was cancelled"; }
};

Result arrange(const Problem& problem, const Hooks& hooks = {});

}  // namespace sugi::layout
