#include "render/compress/deflate.hpp"

#include <string>

#include "render/compress/checksum.hpp"
#include "render/compress/huffman.hpp"
#include "support/catch.hpp"

#define STBI_NO_PNG
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

using namespace sugi::render;

namespace {

std::string inflated(std::string_view stream) {
  int size = 0;
  char* bytes = stbi_zlib_decode_malloc(stream.data(), static_cast<int>(stream.size()), &size);
  REQUIRE(bytes != nullptr);
  std::string text(bytes, size);
  stbi_image_free(bytes);
  return text;
}

// Noise, runs and repeats from near and far, of every length.
std::string mixedBytes(std::uint32_t seed, std::size_t size) {
  const auto below = [&](std::size_t bound) {
    return (seed = seed * 1664525 + 1013904223, seed >> 8U) % bound;
  };
  std::string bytes;
  while (bytes.size() < size) {
    const std::size_t length = 1 + below(below(4) == 0 ? 800 : 12);
    const std::size_t kind = below(3);
    if (kind == 0) bytes.append(length, static_cast<char>(below(2) * below(256)));
    if (kind == 1) bytes += bytes.substr(below(bytes.size() + 1), length);
    for (std::size_t i = 0; kind == 2 && i < length; ++i) bytes += static_cast<char>(below(256));
  }
  return bytes.substr(0, size);
}

}  // namespace

TEST_CASE("checksums have their standard values") {
  CHECK(crc32("123456789") == 0xcbf43926);
  CHECK(adler32("Wikipedia") == 0x11e60398);
  const std::string bytes = mixedBytes(1, 3000) + std::string(3000, '\xff');
  std::uint32_t bytewise = 1;
  for (const char& byte : bytes) bytewise = adler32({&byte, 1}, bytewise);
  CHECK(adler32(bytes) == bytewise);
}

TEST_CASE("a Huffman code is complete and keeps to its longest word") {
  std::vector<std::uint32_t> counts{1, 1};
  while (counts.size() < 25) counts.push_back(counts.back() + counts[counts.size() - 2]);
  std::vector<Code> codes(counts.size());
  makeHuffmanCode(counts, 7, codes);
  unsigned used = 0;
  for (const Code& code : codes) {
    REQUIRE(code.length <= 7);
    used += 128U >> code.length;
  }
  CHECK(used == 128);
}

TEST_CASE("what is deflated inflates to the same bytes") {
  for (const std::size_t size : {0, 1, 7, 8, 9, 13, 40, 259, 5000, 200000}) {
    const std::string bytes = mixedBytes(size, size);
    Buffer out;
    ZlibStream stream(out);
    stream.addText(bytes);
    stream.addPixels(bytes);
    stream.addPixels(bytes);
    stream.addText(bytes);
    stream.finish();
    CHECK((inflated(out.view()) == std::string(bytes).append(bytes).append(bytes).append(bytes)));
  }
}

TEST_CASE("a blank picture takes next to no bytes") {
  const std::string blank(5'000'000, '\0');
  Buffer out;
  ZlibStream stream(out);
  stream.addPixels(blank);
  stream.finish();
  CHECK(out.size() < blank.size() / 1000);
  CHECK((inflated(out.view()) == blank));
}
