// The text of site.css and site.js, which the build copies in.
#pragma once

#include <string_view>

namespace sugi::includes {

std::string_view siteStyle();
std::string_view siteScript();

}  // namespace sugi::includes
