// From the bytes of a DOT file to text.
#pragma once

#include <memory>

#include "model/graph.hpp"

namespace sugi::parse {

struct DecodedDot {
  std::shared_ptr<const Source> source;
  Offset firstInvalid = kNowhere;  // the first byte that was not UTF-8, and was read as Latin-1
  bool assumedUtf8 = false;        // nothing but their validity says that the bytes beyond ASCII are UTF-8
};

// Takes UTF-8 with or without a byte order mark, UTF-16 with one, and Latin-1; any kind of line end.
DecodedDot decodeDot(std::string_view bytes, std::string_view name);

// Honours the graph's charset attribute, which afterwards says what the graph holds: UTF-8.
// `end` is where the graph ends in the source.
void applyCharset(model::Graph& graph, const DecodedDot& decoded, Offset end, Reporter& reporter);

}  // namespace sugi::parse
