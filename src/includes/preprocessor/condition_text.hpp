// Conditions as readers are shown them: one expression, cut off where it grows long.
#pragma once

#include <string>

#include "includes/preprocessor/directives.hpp"

namespace sugi::includes {

// Adds "&&" and the condition of a branch, or its opposite. #else has none.
void addCondition(std::string& text, const Directive& branch, bool holds);

// Adds "&&" and a text that was made in this way.
void addCondition(std::string& text, std::string_view other);

// What must hold for a directive to run, besides the file's guard unless there is nothing else.
std::string conditionOf(const std::vector<Directive>& list, const Directive& directive);

}  // namespace sugi::includes
