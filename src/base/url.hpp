// The addresses of links.
#pragma once

#include <string>
#include <string_view>

namespace sugi {

// Whether a browser would run a script on following it.
bool isScriptUrl(std::string_view url);

// The warning for a link that is dropped for that reason.
std::string droppedLink(std::string_view url);

enum class HexCase : bool { Upper, Lower };

// Spells the bytes that `mustEncode` picks as %XX.
std::string percentEncoded(std::string_view text, bool (*mustEncode)(unsigned char byte),
                           HexCase digits = HexCase::Upper);

}  // namespace sugi
