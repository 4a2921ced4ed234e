#include "base/typography.hpp"

#include <algorithm>
#include <iterator>

#include "base/utf8.hpp"

namespace sugi::typography {
namespace {

struct SignRange {
  char32_t first;
  char32_t last;
  Sign sign;
};

// In ascending order.
constexpr SignRange kSigns[] = {
    {0x0085, 0x0085, Sign::Space},       {0x00a0, 0x00a0, Sign::NoBreak},
    {0x00ab, 0x00ab, Sign::Guillemet},   {0x00ad, 0x00ad, Sign::NoBreak},
    {0x00bb, 0x00bb, Sign::Guillemet},   {0x1680, 0x1680, Sign::Space},
    {0x2000, 0x200b, Sign::Space},       {0x200c, 0x200f, Sign::NoBreak},
    {0x2010, 0x2011, Sign::Hyphen},      {0x2012, 0x2015, Sign::Dash},
    {0x2018, 0x201b, Sign::SingleQuote}, {0x201c, 0x201f, Sign::DoubleQuote},
    {0x2028, 0x2029, Sign::Space},       {0x202a, 0x202f, Sign::NoBreak},
    {0x2039, 0x203a, Sign::Guillemet},   {0x205f, 0x205f, Sign::Space},
    {0x2060, 0x2069, Sign::NoBreak},     {0x2190, 0x21ff, Sign::Arrow},
    {0x2212, 0x2212, Sign::Hyphen},      {0x2794, 0x2794, Sign::Arrow},
    {0x2798, 0x27bf, Sign::Arrow},       {0x27f0, 0x27ff, Sign::Arrow},
    {0x2900, 0x297f, Sign::Arrow},       {0x2b00, 0x2b11, Sign::Arrow},
    {0x2b60, 0x2b95, Sign::Arrow},       {0x3000, 0x3000, Sign::Space},
    {0xf0df, 0xf0f8, Sign::Arrow},  // of Wingdings, which is what Word makes of "-->"
    {0xfeff, 0xfeff, Sign::Space},       {0xff02, 0xff02, Sign::DoubleQuote},
    {0xff0d, 0xff0d, Sign::Dash},        {0x1f800, 0x1f8ff, Sign::Arrow},
};

}  // namespace

Sign signOf(char32_t character) {
  const SignRange* found = std::partition_point(
      std::begin(kSigns), std::end(kSigns), [=](const SignRange& range) { return range.last < character; });
  return found != std::end(kSigns) && found->first <= character ? found->sign : Sign::None;
}

bool hasSign(std::string_view text) {
  for (std::size_t at = utf8::asciiPrefix(text); at < text.size();) {
    if (signOf(utf8::next(text, at)) != Sign::None) return true;
  }
  return false;
}

}  // namespace sugi::typography
