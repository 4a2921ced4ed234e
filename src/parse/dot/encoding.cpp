#include "parse/dot/encoding.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/utf8.hpp"

namespace sugi::parse {
namespace {

// A lone carriage return ends a line only in a text without line feeds.
void unifyLineEnds(std::string& text, Offset& mark) {
  const std::size_t first = text.find('\r');
  if (first == std::string::npos) return;
  if (text.find('\n') == std::string::npos) {
    std::replace(text.begin(), text.end(), '\r', '\n');
    return;
  }
  const Offset marked = mark;
  std::size_t kept = first;
  for (std::size_t at = first; at < text.size(); ++at) {
    if (at == marked) mark = static_cast<Offset>(kept);
    if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at];
  }
  text.resize(kept);
}

// Latin-1 may hold a pair of bytes that happens to be UTF-8, and UTF-8 a stray byte; the majority decides.
std::string fromInvalidUtf8(std::string_view bytes) {
  std::string repaired = utf8::repaired(bytes);
  const std::size_t strayBytes = repaired.size() - bytes.size();
  const std::size_t continuationBytes = bytes.size() - utf8::length(repaired);
  return strayBytes >= continuationBytes ? utf8::fromLatin1(bytes) : repaired;
}

void rereadAsLatin1(model::Graph& graph) {
  const auto reread = [&](std::string_view& text) {
    if (!utf8::isAscii(text)) text = graph.arena.keep(utf8::fromLatin1(text));
  };
  for (model::Node& node : graph.nodes) reread(node.name);
  for (model::Subgraph& subgraph : graph.subgraphs) reread(subgraph.name);
  for (model::Edge& edge : graph.edges) {
    reread(edge.tailPort);
    reread(edge.headPort);
  }
  for (model::Setting& setting : graph.listed) {
    if (setting.at == kNowhere) continue;  // the caller's, not the file's
    reread(setting.name);
    reread(setting.value);
  }
}

}  // namespace

DecodedDot decodeDot(std::string_view bytes, std::string_view name) {
  DecodedDot decoded;
  auto source = std::make_shared<Source>();
  source->name = name;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    source->text = utf8::fromUtf16(bytes.substr(2), bytes[0] == '\xfe');
  } else {
    const bool marked = bytes.starts_with("\xef\xbb\xbf");
    if (marked) bytes.remove_prefix(3);
    const std::size_t ascii = utf8::asciiPrefix(bytes);
    const std::size_t valid = ascii + utf8::validPrefix(bytes.substr(ascii));
    if (valid == bytes.size()) {
      source->text = bytes;
      decoded.assumedUtf8 = !marked && ascii < bytes.size();
    } else {
      source->text = fromInvalidUtf8(bytes);
      decoded.firstInvalid = static_cast<Offset>(valid);
    }
  }
  unifyLineEnds(source->text, decoded.firstInvalid);
  decoded.source = std::move(source);
  return decoded;
}

void applyCharset(model::Graph& graph, const DecodedDot& decoded, Offset end, Reporter& reporter) {
  const model::Setting* charset = graph.find(graph.root().settings, model::Attr::Charset);
  const std::string_view name = charset != nullptr ? charset->value : "";
  if (ascii::isOneOf(name,
                     {"latin1", "latin-1", "l1", "iso-8859-1", "iso_8859-1", "iso8859-1", "iso-ir-100"})) {
    if (decoded.assumedUtf8) rereadAsLatin1(graph);
    for (model::Setting& setting : graph.listed) {
      if (setting.key == model::Attr::Charset) setting.value = "UTF-8";
    }
    return;
  }
  if (!ascii::isOneOf(name, {"", "utf-8", "utf8"})) {
    reporter.warn("charset " + quoted(name) + " is not supported; save the file as UTF-8", charset->at);
  }
  if (decoded.firstInvalid < end) {
    reporter.warn("invalid UTF-8 is read as Latin-1; save the file as UTF-8, or set charset=latin1",
                  decoded.firstInvalid);
  }
}

}  // namespace sugi::parse
