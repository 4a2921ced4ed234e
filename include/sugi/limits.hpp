/// @file
/// Bounds on what an input may ask for.
#pragma once

#include <cstdint>

namespace sugi {

/// The defaults are well above real use. A message about a limit names its field.
struct Limits {
  std::int64_t inputBytes = 256 << 20;  ///< Of one text, image or font. More is refused; at most 2^30.
  std::int64_t nodes = 1'000'000;       ///< More are refused.
  std::int64_t edges = 1'000'000;       ///< More are refused.
  std::int64_t impliedEdges = 100'000;  ///< Between sets of nodes, as in `{a b} -> {c d}`. More are refused.
  std::int64_t subgraphs = 250'000;     ///< More are refused.
  std::int64_t attributes = 8'000'000;  ///< Values stored for one graph. More are refused.
  std::int64_t nesting = 1'000;         ///< Of subgraphs, record fields and HTML elements.
  std::int64_t tableCells = 1'000'000;  ///< In the grid of one HTML table, or fields in one record.
  std::int64_t expandedBytes = 128 << 20;  ///< Of values with defaults filled in. More is refused.
  std::int64_t marks = 2'000'000;          ///< Lines, cells, outlines, minlen's ranks. More are refused.
  std::int64_t coordinate = 1'000'000;     ///< The greatest length, in points, that an attribute may ask for.
  std::int64_t pixels = 500'000'000;       ///< Of one raster picture. A larger one is scaled down.
  std::int64_t paintSteps = 2'000'000'000;  ///< To paint one raster picture. A costlier one is refused.
  std::int64_t imagePixels = 64'000'000;    ///< Decoded for one drawing. Further images are left out.
};

}  // namespace sugi
