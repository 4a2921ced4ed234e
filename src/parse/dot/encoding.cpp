#include "parse/dot/encoding.hpp"

#include <algorithm>
#include <utility>

#include "base/ascii.hpp"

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

}  // namespace

DecodedDot decodeDot(std::string_view bytes, std::string_view name, utf8::Encoding declared) {
  utf8::Decoded decoded = utf8::decode(bytes, declared);
  auto firstStray = static_cast<Offset>(std::min<std::size_t>(decoded.firstStray, kNowhere));
  unifyLineEnds(decoded.text, firstStray);
  return {std::make_shared<const Source>(Source{std::string(name), std::move(decoded.text)}), firstStray,
          decoded.marked};
}

utf8::Encoding declaredEncoding(const model::Graph& graph, Reporter& reporter) {
  const model::Setting* charset = graph.find(graph.root().settings, model::Attr::Charset);
  if (charset == nullptr || ascii::isOneOf(charset->value, {"", "utf-8", "utf8"}))
    return utf8::Encoding::Utf8;
  if (ascii::isOneOf(charset->value,
                     {"latin1", "latin-1", "l1", "iso-8859-1", "iso_8859-1", "iso8859-1", "iso-ir-100"})) {
    return utf8::Encoding::Latin1;
  }
  reporter.warn("charset " + quoted(charset->value) + " is not supported; save the file as UTF-8",
                charset->at);
  return utf8::Encoding::Utf8;
}

}  // namespace sugi::parse
