// Paths as the include scanner spells them: UTF-8 with forward slashes, on Windows too.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sugi::cli {

inline std::filesystem::path asPath(std::string_view text) { return std::u8string(text.begin(), text.end()); }

inline std::string asText(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace sugi::cli
