// A streaming compressor in the deflate format (RFC 1951), made for speed on pictures that are mostly blank.
// Compressing is much of writing a PNG, and a library is slower at it. On the PNG rows of 37 graphs this
// takes about 0.15 s for 3.82 MB; libdeflate takes 0.71 s for 4.03 MB at level 1, and 1.39 s for 3.16 MB at
// level 6.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "base/cancellation.hpp"
#include "render/compress/blocks.hpp"

namespace sugi::render {

class Deflater {
 public:
  explicit Deflater(Buffer& out);

  // Matches do not reach back into an earlier call's bytes, so give many at once.
  void addText(std::string_view bytes);
  void addPixels(std::string_view bytes);

  void finish();

 private:
  static constexpr unsigned kHashBits = 13;

  template <bool kPixels>
  void add(std::string_view bytes);
  template <unsigned kBytes>
  std::uint32_t findEarlier(const char* start, const char* at);
  Token* endBlockIfFull(Token* next);
  Token* addRun(std::size_t length, char byte, Token* next);

  BlockWriter blocks_;
  std::unique_ptr<Token[]> tokens_;
  Token* next_;
  std::array<std::uint16_t, 1U << kHashBits> lastSeen_{};  // the low bits of a position
};

// The same within zlib's header and checksum (RFC 1950).
class ZlibStream {
 public:
  explicit ZlibStream(Buffer& out);

  void addText(std::string_view bytes);
  void addPixels(std::string_view bytes);
  void finish();

 private:
  Buffer& out_;
  Deflater deflater_;
  std::uint32_t checksum_ = 1;
};

void writeZlib(std::string_view text, Cancellation& cancellation, Buffer& out);
void writeGzip(std::string_view text, Cancellation& cancellation, Buffer& out);

}  // namespace sugi::render
