#include "base/utf8.hpp"

#include <cstdint>
#include <cstring>

namespace sugi::utf8 {
namespace {

constexpr char32_t kLastCharacter = 0x10ffff;
constexpr char32_t kHighSurrogate = 0xd800;
constexpr char32_t kLowSurrogate = 0xdc00;

constexpr bool isSurrogate(char32_t c) { return c >= kHighSurrogate && c < kLowSurrogate + 0x400; }

char32_t latin1Character(char byte) {
  constexpr std::u16string_view kWindows = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  const char32_t value = static_cast<unsigned char>(byte);
  return value >= 0x80 && value < 0xa0 ? char32_t{kWindows[value - 0x80]} : value;
}

}  // namespace

char32_t nextWide(std::string_view text, std::size_t& at) {
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[at++]);
  const std::size_t following = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
  if (lead < 0xc0 || lead >= 0xf8 || text.size() - at < following) return kReplacement;
  char32_t character = lead & (0x3f >> following);
  for (std::size_t i = 0; i < following; ++i) {
    if (!isContinuation(text[at + i])) return kReplacement;
    character = character << 6 | (text[at + i] & 0x3f);
  }
  if (character < kSmallest[following] || character > kLastCharacter || isSurrogate(character)) {
    return kReplacement;
  }
  at += following;
  return character;
}

void append(std::string& text, char32_t character) {
  constexpr unsigned kLead[] = {0, 0xc0, 0xe0, 0xf0};
  if (character > kLastCharacter || isSurrogate(character)) character = kReplacement;
  int following = character >= 0x10000 ? 3 : character >= 0x800 ? 2 : character >= 0x80 ? 1 : 0;
  text += static_cast<char>(kLead[following] | character >> (6 * following));
  while (following-- > 0) text += static_cast<char>(0x80 | (character >> (6 * following) & 0x3f));
}

std::size_t length(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += isContinuation(byte) ? 0 : 1;
  return count;
}

std::size_t asciiPrefix(std::string_view bytes) {
  std::size_t at = 0;
  for (std::uint64_t words[2]; at + sizeof words <= bytes.size(); at += sizeof words) {
    std::memcpy(words, bytes.data() + at, sizeof words);
    if (((words[0] | words[1]) & 0x8080808080808080) != 0) break;
  }
  while (at < bytes.size() && static_cast<unsigned char>(bytes[at]) < 0x80) ++at;
  return at;
}

std::size_t validPrefix(std::string_view bytes) {
  std::size_t at = 0;
  while ((at += asciiPrefix(bytes.substr(at))) < bytes.size()) {
    const std::size_t start = at;
    nextWide(bytes, at);
    if (at == start + 1) return start;
  }
  return at;
}

std::string fromLatin1(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (const char byte : bytes) append(text, latin1Character(byte));
  return text;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
  const auto unitAt = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return kReplacement;
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return bigEndian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t character = unitAt(at);
    if ((character & 0xfc00) == kHighSurrogate && (unitAt(at + 2) & 0xfc00) == kLowSurrogate) {
      at += 2;
      character = 0x10000 + ((character - kHighSurrogate) << 10) + (unitAt(at) - kLowSurrogate);
    }
    append(text, character);
  }
  return text;
}

std::string repaired(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (true) {
    const std::size_t valid = validPrefix(bytes);
    text += bytes.substr(0, valid);
    if (valid == bytes.size()) return text;
    append(text, latin1Character(bytes[valid]));
    bytes.remove_prefix(valid + 1);
  }
}

}  // namespace sugi::utf8
