#include "base/utf8.hpp"

#include <utf8.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <utility>

namespace sugi::utf8 {
namespace {

using namespace std::string_view_literals;

// UTF-32's marks come first, since one of them starts as UTF-16's does.
constexpr std::pair<std::string_view, Encoding> kMarks[] = {{"\xff\xfe\0\0"sv, Encoding::Utf32Little},
                                                            {"\0\0\xfe\xff"sv, Encoding::Utf32Big},
                                                            {"\xff\xfe"sv, Encoding::Utf16Little},
                                                            {"\xfe\xff"sv, Encoding::Utf16Big},
                                                            {"\xef\xbb\xbf"sv, Encoding::Utf8}};

void appendLatin1(std::string& text, char byte) {
  constexpr std::u16string_view kWindows = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  const char32_t value = static_cast<unsigned char>(byte);
  append(text, value >= 0x80 && value < 0xa0 ? char32_t{kWindows[value - 0x80]} : value);
}

// The most that appendLatin1() makes of these bytes. A string that doubles as it grows would need far more.
std::size_t sizeFromLatin1(std::string_view bytes) {
  std::size_t size = 0;
  for (const unsigned char byte : bytes) size += byte < 0x80 ? 1 : (byte < 0xa0 ? 3 : 2);
  return size;
}

// Reads UTF-16 or UTF-32. Half a pair of surrogates, or part of a unit, gives kReplacement.
void appendUnits(std::string& text, std::string_view bytes, std::size_t width, bool bigEndian) {
  const auto unitAt = [&](std::size_t at) {
    if (at + width > bytes.size()) return kReplacement;
    char32_t unit = 0;
    for (std::size_t i = 0; i < width; ++i)
      unit = unit << 8 | static_cast<unsigned char>(bytes[at + (bigEndian ? i : width - 1 - i)]);
    return unit;
  };
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    const char32_t unit = unitAt(at);
    if (unit >> 10 == 0xd800 >> 10 && unitAt(at + width) >> 10 == 0xdc00 >> 10) {
      const char32_t pair[] = {unit, unitAt(at += width)};
      ::utf8::utf16to8(std::begin(pair), std::end(pair), std::back_inserter(text));
    } else {
      append(text, unit);
    }
  }
}

// Spares a run of stray bytes the full check.
bool isPlainlyStray(std::string_view bytes) {
  return bytes.size() > 1 && static_cast<unsigned char>(bytes[0]) >= 0x80 &&
         (isContinuation(bytes[0]) || !isContinuation(bytes[1]));
}

// Returns the place of the first stray byte.
std::size_t appendUtf8(std::string& text, std::string_view bytes) {
  std::size_t firstStray = std::string::npos;
  while (true) {
    const std::size_t valid = validPrefix(bytes);
    if (text.empty() && valid < bytes.size()) text.reserve(sizeFromLatin1(bytes));
    text += bytes.substr(0, valid);
    if (valid == bytes.size()) return firstStray;
    firstStray = std::min(firstStray, text.size());
    bytes.remove_prefix(valid);
    do {
      appendLatin1(text, bytes.front());
      bytes.remove_prefix(1);
    } while (isPlainlyStray(bytes));
  }
}

}  // namespace

Decoded decode(std::string_view bytes, Encoding declared) {
  Decoded decoded;
  Encoding encoding = declared;
  for (const auto& [mark, marked] : kMarks) {
    if (!bytes.starts_with(mark)) continue;
    bytes.remove_prefix(mark.size());
    encoding = marked;
    decoded.marked = true;
    break;
  }
  switch (encoding) {
    case Encoding::Utf8: decoded.firstStray = appendUtf8(decoded.text, bytes); break;
    case Encoding::Latin1:
      decoded.text.reserve(sizeFromLatin1(bytes));
      for (const char byte : bytes) appendLatin1(decoded.text, byte);
      break;
    case Encoding::Utf16Little: appendUnits(decoded.text, bytes, 2, false); break;
    case Encoding::Utf16Big: appendUnits(decoded.text, bytes, 2, true); break;
    case Encoding::Utf32Little: appendUnits(decoded.text, bytes, 4, false); break;
    case Encoding::Utf32Big: appendUnits(decoded.text, bytes, 4, true); break;
  }
  return decoded;
}

std::string repaired(std::string_view bytes) {
  std::string text;
  appendUtf8(text, bytes);
  return text;
}

char32_t nextWide(std::string_view text, std::size_t& at) {
  const char* place = text.data() + at;
  try {
    const char32_t character = ::utf8::next(place, text.data() + text.size());
    at = static_cast<std::size_t>(place - text.data());
    return character;
  } catch (const ::utf8::exception&) {
    ++at;
    return kReplacement;
  }
}

void append(std::string& text, char32_t character) {
  const bool exists = character < 0xd800 || (character >= 0xe000 && character <= 0x10ffff);
  ::utf8::unchecked::append(exists ? character : kReplacement, std::back_inserter(text));
}

std::size_t length(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::count_if(text.begin(), text.end(), isContinuation));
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

// Most text is ASCII, which is passed over a word at a time. A character that the window cuts starts the
// next.
std::size_t validPrefix(std::string_view bytes) {
  constexpr std::size_t kWindow = 32;
  std::size_t at = 0;
  while ((at += asciiPrefix(bytes.substr(at))) < bytes.size()) {
    const std::string_view window = bytes.substr(at, kWindow);
    const auto valid = ::utf8::find_invalid(window.begin(), window.end()) - window.begin();
    if (valid == 0) break;
    at += static_cast<std::size_t>(valid);
  }
  return at;
}

}  // namespace sugi::utf8
