// Users' text in XML and HTML, where it must stay text.
#pragma once

#include <cstdint>
#include <string_view>

#include "render/buffer.hpp"

namespace sugi::render {

// Every spelling is safe in content and in quoted attributes. Control characters, which XML cannot hold,
// become their Unicode pictures (U+2400 and on), and invalid UTF-8 becomes U+FFFD.
enum class XmlSpelling : std::uint8_t {
  Exact = 1,  // reads back as it was
  Dot = 2,    // escapes hyphens, so it is safe in comments, and keeps runs of spaces from collapsing
  Lean = 4,   // keeps runs of spaces, and escapes no more than it must
};

struct Xml {
  std::string_view text;
  XmlSpelling spelling = XmlSpelling::Dot;
};

Buffer& operator<<(Buffer& out, Xml xml);

// Writes ` name="value"`, or nothing for an empty value.
void optionalAttribute(Buffer& out, std::string_view name, Xml value);

// Sphinx recognises dot's name for an unnamed graph, and gives its map a unique one.
constexpr std::string_view graphName(std::string_view name) { return name.empty() ? "%3" : name; }

}  // namespace sugi::render
