// The characters that word processors and web pages put in place of DOT's spaces, quotes and edge operators.
// dot takes them all for letters. sugi's reader does not, so its writers put them in quotes.
#pragma once

#include <cstdint>
#include <string_view>

namespace sugi::typography {

enum class Sign : std::uint8_t {
  None,
  Space,
  NoBreak,  // a no-break space or an invisible mark: it may be meant between the letters of a name
  DoubleQuote,
  SingleQuote,  // also the apostrophe
  Guillemet,
  Dash,
  Hyphen,  // also the minus sign
  Arrow,
};

Sign signOf(char32_t character);

bool hasSign(std::string_view text);

}  // namespace sugi::typography
