// Turns any bytes into a valid graph, so that a fuzzer's mutations reach layout instead of the syntax errors.
#pragma once

#include <string>
#include <string_view>

namespace sugi::testing {

std::string graphFrom(std::string_view choices);

}  // namespace sugi::testing
