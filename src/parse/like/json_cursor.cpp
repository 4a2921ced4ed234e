#include "parse/like/json_cursor.hpp"

#include "base/ascii.hpp"
#include "base/utf8.hpp"

namespace sugi::parse {
namespace {

// Turns a run of four-digit escapes at the front into text. Taking the whole run joins surrogate pairs.
std::string takeUnicodeEscapes(std::string_view& text, Offset at) {
  std::string bytes;
  for (; text.starts_with("\\u"); text.remove_prefix(6)) {
    for (std::size_t digit = 2; digit < 6; digit += 2) {
      if (text.size() < 6 || ascii::hexValue(text[digit]) < 0 || ascii::hexValue(text[digit + 1]) < 0) {
        throw Refusal("expected four hexadecimal digits after \\u", at);
      }
      bytes += static_cast<char>(ascii::hexValue(text[digit]) * 16 + ascii::hexValue(text[digit + 1]));
    }
  }
  return utf8::fromUtf16(bytes, true);
}

}  // namespace

Offset JsonCursor::offset() {
  while (at_ < text_.size() && ascii::isSpace(text_[at_])) ++at_;
  return static_cast<Offset>(at_);
}

char JsonCursor::peek() {
  if (offset() >= text_.size()) throw Refusal("the JSON is cut short", offset());
  return text_[at_];
}

bool JsonCursor::accept(char sign) {
  if (peek() != sign) return false;
  ++at_;
  return true;
}

void JsonCursor::expect(char sign) {
  if (!accept(sign)) throw Refusal(std::string("expected '") + sign + "' in the JSON", offset());
}

std::string_view JsonCursor::rawString() {
  expect('"');
  const std::size_t start = at_;
  while (at_ < text_.size() && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2 : 1;
  const std::string_view raw = text_.substr(start, at_ - start);
  expect('"');
  return raw;
}

std::string JsonCursor::readString() {
  constexpr std::string_view kLetters = "bfnrt";
  constexpr std::string_view kMeanings = "\b\f\n\r\t";
  const Offset start = offset();
  std::string value;
  for (std::string_view raw = rawString(); !raw.empty();) {
    if (raw.starts_with("\\u")) {
      value += takeUnicodeEscapes(raw, start);
    } else if (raw[0] == '\\') {
      const std::size_t letter = kLetters.find(raw[1]);
      value += letter == std::string_view::npos ? raw[1] : kMeanings[letter];
      raw.remove_prefix(2);
    } else {
      value += raw[0];
      raw.remove_prefix(1);
    }
  }
  return value;
}

// Only strings and brackets are looked at, which is enough to find the value's end.
std::string_view JsonCursor::skipValue() {
  const std::size_t start = offset();
  for (std::size_t depth = 0;;) {
    const char sign = peek();
    const bool closes = sign == '}' || sign == ']';
    if (depth == 0 && (closes || sign == ',')) return text_.substr(start, at_ - start);
    if (sign == '"') {
      rawString();
      continue;
    }
    ++at_;
    if (sign == '{' || sign == '[') ++depth;
    if (closes) --depth;
  }
}

}  // namespace sugi::parse
