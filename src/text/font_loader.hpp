// Users' font files.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "text/user_face.hpp"

namespace sugi::text {

// The faces of a .ttf or .ttc file. Throws a Refusal, which names the file, if it cannot be used.
std::vector<std::shared_ptr<const UserFace>> loadFaces(std::string bytes, std::string_view fileName);

}  // namespace sugi::text
