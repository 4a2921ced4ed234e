// UTF-8, and the encodings that are turned into it. utfcpp does the work.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sugi::utf8 {

constexpr char32_t kReplacement = 0xfffd;

// As in browsers, Latin-1 includes the signs that Windows-1252 puts in place of its control characters.
enum class Encoding : std::uint8_t { Utf8, Latin1, Utf16Little, Utf16Big, Utf32Little, Utf32Big };

struct Decoded {
  std::string text;                            // valid UTF-8, without the byte order mark
  bool marked = false;                         // a byte order mark gave the encoding
  std::size_t firstStray = std::string::npos;  // in `text`: where UTF-8 first had a stray byte
};

// The text of a file. A byte order mark gives the encoding, or else `declared` does. In UTF-8 a stray byte is
// Latin-1 by itself, which is DOT's rule.
Decoded decode(std::string_view bytes, Encoding declared = Encoding::Utf8);

// The same rule for a piece of text such as a name or a path, which has no byte order mark.
std::string repaired(std::string_view bytes);

constexpr bool isContinuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

char32_t nextWide(std::string_view text, std::size_t& at);

// The character at `at`, which moves past it. A byte that starts no valid character gives kReplacement.
inline char32_t next(std::string_view text, std::size_t& at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  if (byte >= 0x80) return nextWide(text, at);
  ++at;
  return byte;
}

// Surrogates and values beyond Unicode are appended as kReplacement.
void append(std::string& text, char32_t character);

// The number of characters.
std::size_t length(std::string_view text);

// The number of leading bytes that are ASCII; that are valid UTF-8.
std::size_t asciiPrefix(std::string_view bytes);
std::size_t validPrefix(std::string_view bytes);

inline bool isAscii(std::string_view bytes) { return asciiPrefix(bytes) == bytes.size(); }
inline bool isValid(std::string_view bytes) { return validPrefix(bytes) == bytes.size(); }

}  // namespace sugi::utf8
