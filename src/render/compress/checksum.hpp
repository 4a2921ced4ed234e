// The checksums of PNG, gzip (RFC 1952) and zlib (RFC 1950).
#pragma once

#include <cstdint>
#include <string_view>

namespace sugi::render {

std::uint32_t crc32(std::string_view bytes);

// `sum` is the checksum of the bytes that came before.
std::uint32_t adler32(std::string_view bytes, std::uint32_t sum = 1);

}  // namespace sugi::render
