// Thin, smooth lines, which are most of a drawing's ink. After Wu (1991): each step along the line's main
// axis paints the three pixels across it, with no outline and no accumulation.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "render/raster/coverage.hpp"

namespace sugi::render {

constexpr int kShades = 16;              // steps of cover between none and full
constexpr double kWidestHairline = 1.4;  // pixels; at 45 degrees it still touches no more than three

// A shallow line crosses each row in a long ramp of shades. Moving each ramp to the nearest column shifts the
// line by an eighth of a pixel at most, and makes all of them alike: quick to paint and to compress.
struct Ramp {
  std::vector<std::uint8_t> shades;
  int before = 0;  // how many lie left of the column where the line's upper side crosses the row's top
};

// A straight piece. It uses only the even shades: the eye cannot tell, and the file is a tenth smaller.
struct Hairline {
  static constexpr int kFractionBits = 32;
  static constexpr int kShadeBits = kFractionBits - 4;

  bool steep = false;  // it steps through rows, else through columns
  int first = 0;       // the steps; the end is excluded
  int end = 0;
  int top = 0;  // the rows that it may paint
  int bottom = 0;
  int thickness = 0;         // across the axis, in shades
  std::int64_t start = 0;    // of its nearer side at the first step, in fixed point
  std::int64_t advance = 0;  // of the same, per step
  const Ramp* ramp = nullptr;
};

class Hairlines {
 public:
  // Whether the line has no corner, and keeps far enough inside the picture to need no clipping sideways.
  static bool suit(std::span<const Point> points, const PixelBox& picture);

  void add(std::span<const Point> points, double width);

  [[nodiscard]] const std::vector<Hairline>& pieces() const { return pieces_; }

 private:
  const Ramp* rampFor(const Hairline& flat);

  std::vector<Hairline> pieces_;
  std::unordered_map<std::int64_t, Ramp> ramps_;
};

// The piece with only the steps that may paint the rows from `top` to before `bottom`.
Hairline clippedToRows(Hairline piece, int top, int bottom);

template <class PlotRow>
void traceRamps(const Hairline& piece, int top, int bottom, PlotRow plotRow) {
  const double columnsPerUnit = 1 / static_cast<double>(piece.advance);
  const std::span<const std::uint8_t> shades = piece.ramp->shades;
  for (int row = std::max(top, piece.top); row < std::min(bottom, piece.bottom); ++row) {
    const auto toRow = static_cast<double>((std::int64_t{row} << Hairline::kFractionBits) - piece.start);
    const int left = piece.first + roundOf(toRow * columnsPerUnit) - piece.ramp->before;
    const int end = std::min(piece.end, left + static_cast<int>(shades.size()));
    const int x = std::max(piece.first, left);
    if (x < end) plotRow(x, row, shades.subspan(x - left, end - x));
  }
}

// Calls plot(step, pixel across, shade).
template <class Plot>
void traceSteps(const Hairline piece, Plot plot) {
  std::int64_t side = piece.start;
  for (int step = piece.first; step < piece.end; ++step, side += piece.advance) {
    const auto shades = static_cast<unsigned>(side >> Hairline::kShadeBits) & ~1U;
    const int outer = std::min(static_cast<int>(kShades - shades % kShades), piece.thickness);
    const int middle = std::min(kShades, piece.thickness - outer);
    const int pixel = static_cast<int>(shades / kShades);
    plot(step, pixel, outer);
    plot(step, pixel + 1, middle);
    plot(step, pixel + 2, piece.thickness - outer - middle);
  }
}

// Calls plot(x, y, shade) or plotRow(x, y, shades) for the piece's pixels in those rows. A shade may be 0.
template <class Plot, class PlotRow>
void traceHairline(const Hairline& whole, int top, int bottom, Plot plot, PlotRow plotRow) {
  if (whole.bottom <= top || whole.top >= bottom) return;
  if (whole.ramp != nullptr) return traceRamps(whole, top, bottom, plotRow);
  const Hairline piece = clippedToRows(whole, top, bottom);
  if (piece.steep) return traceSteps(piece, [=](int y, int x, int shade) { plot(x, y, shade); });
  traceSteps(piece, [=, first = piece.top, end = piece.bottom](int x, int y, int shade) {
    if (y >= first && y < end) plot(x, y, shade);
  });
}

}  // namespace sugi::render
