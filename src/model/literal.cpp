#include "model/literal.hpp"

namespace sugi::model {
namespace {

bool hasEscapes(std::string_view attribute) {
  for (const std::string_view ending : {"label", "tooltip", "URL", "href", "target"}) {
    if (attribute.ends_with(ending)) return true;
  }
  return attribute == "id";
}

}  // namespace

std::string escapedFor(std::string_view attribute, std::string_view text) {
  if (!hasEscapes(attribute)) return std::string(text);
  // A record would read these as its own. In any other label the backslash before them does no harm.
  const std::string_view reserved = attribute == "label" ? "\\{}|<>" : "\\";
  const bool mayHoldEntity = text.find(';') != std::string_view::npos;
  std::string escaped;
  for (const char c : text) {
    if (reserved.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
    if (c == '&' && mayHoldEntity) escaped += "amp;";
  }
  return escaped;
}

}  // namespace sugi::model
