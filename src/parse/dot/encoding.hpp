// From the bytes of a DOT file to text.
#pragma once

#include <memory>
#include <string_view>

#include "base/utf8.hpp"
#include "model/graph.hpp"

namespace sugi::parse {

struct DecodedDot {
  std::shared_ptr<const Source> source;
  Offset firstStray = kNowhere;  // the first byte that was not UTF-8, and was read as Latin-1
  bool marked = false;           // a byte order mark gave the encoding
};

// utf8::decode(), with any kind of line end made a line feed.
DecodedDot decodeDot(std::string_view bytes, std::string_view name, utf8::Encoding declared);

// What the graph's charset attribute says. One that is not known warns, and counts as UTF-8.
utf8::Encoding declaredEncoding(const model::Graph& graph, Reporter& reporter);

}  // namespace sugi::parse
