// Text that is meant as it stands, in the form that DOT needs for it.
#pragma once

#include <string>
#include <string_view>

namespace sugi::model {

// The value with which that attribute shows the text: no escape, entity or record field starts in it.
std::string escapedFor(std::string_view attribute, std::string_view text);

}  // namespace sugi::model
