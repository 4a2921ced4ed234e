// Users' text in XML and HTML, where it must stay text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sugi {

// Every spelling is safe in content and in attributes within double quotes. Control characters, which XML
// cannot hold, become their Unicode pictures (U+2400 and on), and invalid UTF-8 becomes U+FFFD.
enum class XmlSpelling : std::uint8_t {
  Exact = 1,  // reads back as it was
  Dot = 2,    // escapes hyphens, so it is safe in comments, and keeps runs of spaces from collapsing
  Lean = 4,   // keeps runs of spaces, and escapes no more than it must
};

std::string escapedMarkup(std::string_view text, XmlSpelling spelling = XmlSpelling::Exact);

constexpr std::size_t kLongestMarkupEscape = 6;

// The same in place, for the characters that start from `next` and before `end`. Needs kLongestMarkupEscape
// bytes at `at` for each of those bytes. Moves `next` past them, and returns the end of what it wrote.
char* printMarkup(char* at, std::string_view text, std::size_t& next, std::size_t end, XmlSpelling spelling);

}  // namespace sugi
