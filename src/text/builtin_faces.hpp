// The faces in fonts/, as tables that fonts/embed.cpp writes at build time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "text/font_set.hpp"

namespace sugi::text {

// In the order of fonts/meson.build. The narrow families have the widths of Arial and Times New Roman.
enum class Family : std::uint8_t { Sans, Serif, Mono, NarrowSans, NarrowSerif };

constexpr FaceId kStylesPerFamily = 4;
constexpr FaceId kBuiltinFaces = 5 * kStylesPerFamily;
constexpr double kEmsPerUnit = 1.0 / 2048;

constexpr FaceId faceOf(Family family, bool bold = false, bool italic = false) {
  return static_cast<FaceId>(static_cast<int>(family) * kStylesPerFamily + (bold ? 1 : 0) + (italic ? 2 : 0));
}
constexpr Family familyOf(FaceId face) { return static_cast<Family>(face / kStylesPerFamily); }
constexpr bool isBold(FaceId face) { return (face & 1U) != 0; }
constexpr bool isItalic(FaceId face) { return (face & 2U) != 0; }

// A face's characters are numbered in order, from the space on, so ASCII needs no search.
struct FaceMetrics {
  static constexpr int kAbsent = -1;
  static constexpr char32_t kFirst = U' ';

  int runCount;                     // of consecutive characters
  const char32_t* runStarts;        // the first character of each
  const std::uint16_t* runIndexes;  // its number; one more entry ends the last run
  const std::uint16_t* advances;

  // Characters that kern alike share a row or a column of `kerns`. Those beyond kernedCount do not kern.
  int kernedCount;
  const std::uint8_t* kernRows;
  const std::uint8_t* kernColumns;
  int columnCount;
  const std::uint8_t* kerns;  // these index kernValues
  const std::int16_t* kernValues;

  [[nodiscard]] int indexOf(char32_t character) const {
    if (character < kFirst) return kAbsent;
    if (character <= U'~') return static_cast<int>(character - kFirst);
    const auto run = std::upper_bound(runStarts, runStarts + runCount, character) - runStarts - 1;
    const char32_t index = runIndexes[run] + (character - runStarts[run]);
    return index < runIndexes[run + 1] ? static_cast<int>(index) : kAbsent;
  }

  [[nodiscard]] int kerning(int left, int right) const {
    if (left >= kernedCount || right >= kernedCount) return 0;
    return kernValues[kerns[kernRows[left] * columnCount + kernColumns[right]]];
  }
};

extern const FaceMetrics kFaceMetrics[kBuiltinFaces];

// The TrueType files. The WebAssembly build leaves them out.
extern const std::string_view kFaceFiles[kBuiltinFaces];

}  // namespace sugi::text
