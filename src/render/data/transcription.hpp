// Drawing operations that the input holds, from xdot's syntax into JSON.
#pragma once

#include <string_view>

#include "render/buffer.hpp"

namespace sugi::render::data {

// Writes them as writeOperations() does. If they are not valid it returns false, with a part written.
bool transcribeOperations(Buffer& out, std::string_view xdot);

}  // namespace sugi::render::data
