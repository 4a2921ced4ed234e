// The names whose meaning only a compiler or a system header knows. docs/undecided-macros.md shows the lists.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

namespace sugi::includes {

// What compilers answer in a condition, besides __has_include.
constexpr std::string_view kCompilerOperators[] = {
    "__building_module",
    "__has_attribute",
    "__has_builtin",
    "__has_c_attribute",
    "__has_constexpr_builtin",
    "__has_cpp_attribute",
    "__has_declspec_attribute",
    "__has_extension",
    "__has_feature",
    "__has_warning",
    "__is_identifier",
    "__is_target_arch",
    "__is_target_environment",
    "__is_target_os",
    "__is_target_vendor",
};

inline bool isCompilerOperator(std::string_view name) {
  return std::binary_search(std::begin(kCompilerOperators), std::end(kCompilerOperators), name);
}

// The operators, and the macros of the standard's and the system's headers.
bool isUnknownToMacroDump(std::string_view name);

// Those, and what compilers predefine for themselves, the operating system and the processor.
bool isPlatformMacro(std::string_view name);

// All of them, as the manual lists them: a final star stands for any ending.
std::set<std::string> platformMacros();

}  // namespace sugi::includes
