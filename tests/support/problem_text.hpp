// A layout problem as text, exactly, so that a test can keep one whatever becomes of the generator.
// Each line is a kind of object, and then its fields that differ from the defaults, as name=number,number.
#pragma once

#include <string>

#include "layout/problem.hpp"

namespace sugi::testing {

std::string toText(const layout::Problem& problem);

// Lines that start with # are comments. Throws on a word that it does not know.
layout::Problem problemFromText(const std::string& text);

}  // namespace sugi::testing
