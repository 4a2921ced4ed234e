// The room for characters that no font at hand has, after Unicode's East Asian Width (UAX #11).
#pragma once

namespace sugi::text {

// Controls, joiners, variation selectors and the like, which take no room and are not drawn.
bool isInvisible(char32_t character);

// Whether it is in one of the blocks of signs that have emoji.
bool mayBeEmoji(char32_t character);

// In ems. Errs on the wide side, since a browser draws the character in a font that we do not know.
double assumedAdvance(char32_t character);

}  // namespace sugi::text
