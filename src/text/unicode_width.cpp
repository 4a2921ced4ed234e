#include "text/unicode_width.hpp"

#include <algorithm>
#include <span>

namespace sugi::text {
namespace {

struct Characters {
  char32_t first;
  char32_t last;
};

constexpr double kNarrowAdvance = 0.7;
constexpr double kHalfAdvance = 0.5;
constexpr double kWideAdvance = 1;
constexpr double kEmojiAdvance = 1.25;

constexpr Characters kInvisible[] = {
    {0x0, 0x1f},      {0x7f, 0x9f},     {0xad, 0xad},       {0x61c, 0x61c},
    {0x1160, 0x11ff}, {0x200b, 0x200f}, {0x2028, 0x202e},   {0x2060, 0x206f},
    {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}, {0x1f3fb, 0x1f3ff}, {0xe0000, 0xe0fff},
};

constexpr Characters kHalfWidth[] = {{0xff61, 0xffdc}, {0xffe8, 0xffee}};

constexpr Characters kEmoji[] = {
    {0x231a, 0x231b}, {0x23e9, 0x23fa}, {0x2600, 0x27bf}, {0x2b05, 0x2b55}, {0x1f000, 0x1faff}};

// Whole blocks that are wide or full-width, and the ambiguous ones that East Asian fonts draw wide.
constexpr Characters kWide[] = {
    {0x1100, 0x115f}, {0x2100, 0x2bff}, {0x2e80, 0xa4cf}, {0xa960, 0xa97f},   {0xac00, 0xd7ff},
    {0xe000, 0xfaff}, {0xfe10, 0xfe6f}, {0xff00, 0xffef}, {0x16fe0, 0x1b2ff}, {0x20000, 0x3ffff},
};

bool isAmong(char32_t character, std::span<const Characters> ranges) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [&](Characters range) { return character >= range.first && character <= range.last; });
}

}  // namespace

bool isInvisible(char32_t character) { return isAmong(character, kInvisible); }

bool mayBeEmoji(char32_t character) { return isAmong(character, kEmoji); }

double assumedAdvance(char32_t character) {
  if (mayBeEmoji(character)) return kEmojiAdvance;
  if (isAmong(character, kHalfWidth)) return kHalfAdvance;
  return isAmong(character, kWide) ? kWideAdvance : kNarrowAdvance;
}

}  // namespace sugi::text
