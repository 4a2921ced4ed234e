// Thin, smooth lines, which are most of a drawing's ink. After Wu (1991): each step along the line's main
// axis paints the three pixels across it, with no outline and no accumulation.
#pragma once

#include <span>
#include <vector>

#include "render/raster/coverage.hpp"

namespace sugi::render {

constexpr int kShades = 16;              // steps of cover between none and full
constexpr double kWidestHairline = 1.4;  // pixels; at 45 degrees it still touches no more than three

// A straight piece.
struct Hairline {
  static constexpr int kFractionBits = 32;

  bool steep = false;  // it steps through rows, else through columns
  int first = 0;       // the steps; the end is excluded
  int end = 0;
  int top = 0;  // the rows that it may paint
  int bottom = 0;
  int thickness = 0;         // across the axis, in shades
  std::int64_t start = 0;    // of its nearer side at the first step, in fixed point
  std::int64_t advance = 0;  // of the same, per step
};

// Whether the line has no corner, and keeps far enough inside the picture that pieces need no clipping
// sideways.
bool suitsHairlines(std::span<const Point> points, const PixelBox& picture);

void appendHairlines(std::span<const Point> points, double width, std::vector<Hairline>& pieces);

// The piece with only the steps that may paint the rows from `top` to before `bottom`.
Hairline clippedToRows(Hairline piece, int top, int bottom);

// Calls plot(x, y, shade) for the piece's pixels in those rows. The shade may be 0.
template <class Plot>
void traceHairline(const Hairline& whole, int top, int bottom, Plot plot) {
  if (whole.bottom <= top || whole.top >= bottom) return;
  const Hairline piece = clippedToRows(whole, top, bottom);
  const auto rows = static_cast<unsigned>(piece.bottom - piece.top);
  const auto trace = [&](auto plotAcross) {
    std::int64_t side = piece.start;
    for (int step = piece.first; step < piece.end; ++step, side += piece.advance) {
      const auto shades = static_cast<unsigned>(side >> (Hairline::kFractionBits - 4));
      const int near = std::min(static_cast<int>(kShades - shades % kShades), piece.thickness);
      const int middle = std::min(kShades, piece.thickness - near);
      const int pixel = static_cast<int>(shades / kShades);
      plotAcross(step, pixel, near);
      plotAcross(step, pixel + 1, middle);
      plotAcross(step, pixel + 2, piece.thickness - near - middle);
    }
  };
  if (piece.steep) {
    trace([&](int y, int x, int shade) { plot(x, y, shade); });
  } else {
    trace([&](int x, int y, int shade) {
      if (static_cast<unsigned>(y - piece.top) < rows) plot(x, y, shade);
    });
  }
}

}  // namespace sugi::render
