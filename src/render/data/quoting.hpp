// Users' text in DOT and JSON.
#pragma once

#include <string_view>

#include "render/buffer.hpp"

namespace sugi::render::data {

// A name or value: bare where DOT allows that, in angle brackets if it is HTML, and else in quotes.
struct DotId {
  std::string_view text;
  bool html = false;
  bool quoteUnicode =
      true;  // DOT does not ask for it, but networkx finds such a node only by its quoted name
};

// In quotes.
struct JsonString {
  std::string_view text;
};

Buffer& operator<<(Buffer& out, DotId id);
Buffer& operator<<(Buffer& out, JsonString string);

}  // namespace sugi::render::data
