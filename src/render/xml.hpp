// Writes users' text as XML or HTML.
#pragma once

#include <string_view>

#include "base/markup.hpp"
#include "render/buffer.hpp"

namespace sugi::render {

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
