// Numbers in the files of fonts and images. Reading past the end gives zeros.
#pragma once

#include <cstdint>
#include <string_view>

namespace sugi {

constexpr std::uint32_t byteAt(std::string_view bytes, std::uint64_t at) {
  return at < bytes.size() ? static_cast<unsigned char>(bytes[static_cast<std::size_t>(at)]) : 0U;
}

constexpr std::uint32_t uint16At(std::string_view bytes, std::uint64_t at) {
  return byteAt(bytes, at) << 8U | byteAt(bytes, at + 1);
}

constexpr int int16At(std::string_view bytes, std::uint64_t at) {
  return static_cast<std::int16_t>(uint16At(bytes, at));
}

constexpr std::uint32_t uint32At(std::string_view bytes, std::uint64_t at) {
  return uint16At(bytes, at) << 16U | uint16At(bytes, at + 2);
}

// Empty unless all of them are there.
constexpr std::string_view bytesBetween(std::string_view bytes, std::uint64_t from, std::uint64_t to) {
  if (from > to || to > bytes.size()) return {};
  return bytes.substr(static_cast<std::size_t>(from), static_cast<std::size_t>(to - from));
}

}  // namespace sugi
