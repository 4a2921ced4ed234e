// UTF-8, and the encodings that are turned into it.
#pragma once

#include <string>
#include <string_view>

namespace sugi::utf8 {

constexpr char32_t kReplacement = 0xfffd;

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

// As in browsers, Latin-1 includes the signs that Windows-1252 puts in place of its control characters.
std::string fromLatin1(std::string_view bytes);
std::string fromUtf16(std::string_view bytes, bool bigEndian);

// Keeps the valid characters and reads every other byte as Latin-1.
std::string repaired(std::string_view bytes);

}  // namespace sugi::utf8
