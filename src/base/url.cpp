#include "base/url.hpp"

#include "base/ascii.hpp"
#include "base/diagnostics.hpp"

namespace sugi {

// Browsers skip spaces and control characters in a scheme.
bool isScriptUrl(std::string_view url) {
  const std::size_t colon = url.find(':');
  if (colon == std::string_view::npos) return false;
  std::string scheme;
  for (const char c : url.substr(0, colon)) {
    if (c != ' ' && !ascii::isControl(c)) scheme += ascii::lower(c);
  }
  return scheme == "javascript" || scheme == "vbscript" || scheme == "data";
}

std::string droppedLink(std::string_view url) {
  return "the link " + quoted(url) + " is dropped, since it could run a script";
}

std::string percentEncoded(std::string_view text, bool (*mustEncode)(unsigned char byte), HexCase digits) {
  const std::string_view hex = digits == HexCase::Upper ? "0123456789ABCDEF" : "0123456789abcdef";
  std::string encoded;
  encoded.reserve(text.size());
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (mustEncode(byte)) {
      encoded += {'%', hex[byte >> 4U], hex[byte & 15U]};
    } else {
      encoded += letter;
    }
  }
  return encoded;
}

}  // namespace sugi
