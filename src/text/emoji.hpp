// Emoji: their sequences in text (UTS #51), and the tables in which fonts keep their pictures and ligatures.
// The tables need no checking first; what is damaged in them is not found.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/geometry.hpp"

namespace sugi::text {

constexpr char32_t kEmojiSelector = 0xfe0f;

// Whether the character at `at` is meant as a picture, and not as a sign in the colour of the text.
bool showsAsEmoji(std::string_view text, std::size_t at);

// The end of the flag, keycap or joined sequence that starts at `at`, with its selectors and skin tones; of
// the character itself if none does.
std::size_t endOfSequence(std::string_view text, std::size_t at);

struct GlyphPicture {
  std::string_view png;
  Box box;  // in ems from the glyph's origin, with y downwards
};

// Both take the largest size: from Google's tables CBLC and CBDT, and from Apple's sbix.
std::optional<GlyphPicture> cbdtPicture(std::string_view locations, std::string_view data,
                                        std::uint32_t glyph);
std::optional<GlyphPicture> sbixPicture(std::string_view table, std::uint32_t glyph);

// The glyph that a ligature of the table GSUB puts in place of just these, or 0.
std::uint32_t findLigature(std::string_view table, std::span<const std::uint32_t> glyphs);

}  // namespace sugi::text
