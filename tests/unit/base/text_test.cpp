#include "base/arena.hpp"
#include "base/diagnostics.hpp"
#include "base/utf8.hpp"
#include "support/catch.hpp"

namespace sugi {
namespace {

TEST_CASE("characters of every length survive encoding and decoding") {
  for (const char32_t character : {0x0, 0x7f, 0x80, 0x7ff, 0x800, 0xfffd, 0xffff, 0x10000, 0x10ffff}) {
    std::string text;
    utf8::append(text, character);
    std::size_t at = 0;
    CHECK(utf8::next(text, at) == character);
    CHECK((at == text.size() && utf8::isValid(text) && utf8::length(text) == 1));
  }
}

TEST_CASE("overlong forms, surrogates and fragments are not UTF-8") {
  for (const char* bytes :
       {"\xc0\xaf", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\x80"}) {
    CHECK(utf8::validPrefix(std::string(20, 'a') + "é" + bytes) == 22);
  }
  CHECK(utf8::repaired("é\xe9\x93") == "éé“");
  CHECK(utf8::validPrefix("é" + std::string(29, 'a') + "日本\xe9") == 37);
}

TEST_CASE("a byte order mark gives the encoding, or else the caller does") {
  using namespace std::string_view_literals;
  for (const std::string_view bytes :
       {"\xef\xbb\xbfé😀"sv, "\xff\xfe\xe9\0\x3d\xd8\0\xde"sv, "\xfe\xff\0\xe9\xd8\x3d\xde\0"sv,
        "\xff\xfe\0\0\xe9\0\0\0\0\xf6\x01\0"sv, "\0\0\xfe\xff\0\0\0\xe9\0\x01\xf6\0"sv}) {
    const utf8::Decoded decoded = utf8::decode(bytes, utf8::Encoding::Latin1);
    CHECK(decoded.text == "é😀");
    CHECK(decoded.marked);
  }
  CHECK(utf8::decode("é", utf8::Encoding::Latin1).text == "Ã©");
  CHECK(utf8::decode("\xd8\x3d\0!\xde\0\0"sv, utf8::Encoding::Utf16Big).text == "\ufffd!\ufffd\ufffd");
}

TEST_CASE("a stray byte is Latin-1 by itself, however many there are") {
  const utf8::Decoded decoded = utf8::decode("é \xef \xe0 \xfc");
  CHECK(decoded.text == "é ï à ü");
  CHECK(decoded.firstStray == 3);
}

TEST_CASE("an arena's strings stay in place as it grows and moves") {
  Arena arena;
  const std::string_view first = arena.keep("first");
  const std::string_view large = arena.keep(std::string(3 << 20, 'x'));
  const Arena moved = std::move(arena);
  CHECK(first == "first");
  CHECK(large.find_first_not_of('x') == std::string_view::npos);
}

TEST_CASE("warnings are given once and stop after a hundred, but errors get through") {
  Reporter reporter;
  for (int i = 0; i < 1000; ++i) reporter.warn(std::to_string(i / 2));
  CHECK_FALSE(reporter.failed());
  reporter.error("last");
  REQUIRE(reporter.diagnostics().size() == 102);
  CHECK(reporter.diagnostics()[99].message == "99");
  CHECK(describe(reporter.diagnostics().back()) == "Error: last\n");
}

TEST_CASE("quoted text cannot drive a terminal or flood it") {
  CHECK(quoted("a\x1b[2J\n") == R"("a\x1b[2J\n")");
  CHECK(quoted(std::string_view(std::string(79, 'a') + "éé")) == '"' + std::string(79, 'a') + "...\"");
}

}  // namespace
}  // namespace sugi
