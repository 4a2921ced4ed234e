#include "render/raster/hairline.hpp"

#include <bit>

namespace sugi::render {
namespace {

constexpr double kFixedOne = 4294967296.0;
constexpr int kHandover = 2;  // columns by which a flat piece runs on beside a steep one
constexpr int kHairlineMargin = kHandover + 3;
constexpr double kSmoothTurn = 0.8;  // its squared cosine

constexpr auto kSteepestRamp = static_cast<std::uint64_t>(kFixedOne / 4);
constexpr auto kFlattestRamp = static_cast<std::uint64_t>(kFixedOne / 2048);
constexpr int kRampsPerOctave = 8;

static_assert(kFixedOne == std::int64_t{1} << Hairline::kFractionBits);

bool isSteep(Point from, Point to) { return std::abs(to.y - from.y) > std::abs(to.x - from.x); }

// x is the main axis here, whichever it is in the picture.
Hairline alongAxis(Point from, Point to, double width) {
  if (from.x > to.x) std::swap(from, to);
  const double slope = (to.y - from.y) / (to.x - from.x);
  const double thickness = width * std::sqrt(1 + slope * slope);
  Hairline piece;
  piece.first = roundOf(from.x);
  piece.end = roundOf(to.x);
  piece.thickness = 2 * std::max(1, roundOf(thickness * kShades / 2));
  const double side = from.y + (piece.first + 0.5 - from.x) * slope - thickness / 2;
  piece.start = static_cast<std::int64_t>((side + 1.0 / kShades) * kFixedOne);
  piece.advance = static_cast<std::int64_t>(slope * kFixedOne);
  return piece;
}

Hairline steepPiece(Point from, Point to, double width) {
  Hairline piece = alongAxis({from.y, from.x}, {to.y, to.x}, width);
  piece.steep = true;
  piece.top = piece.first;
  piece.bottom = piece.end;
  return piece;
}

// Steep pieces own whole rows. A flat one that meets them runs on and keeps out of those rows, so that no
// pixel is missed or painted twice.
void handOver(Hairline& flat, Point joint, Point flatEnd, Point steepEnd) {
  if (joint.x > flatEnd.x) {
    flat.end += kHandover;
  } else {
    flat.first -= kHandover;
    flat.start -= kHandover * flat.advance;
  }
  if (steepEnd.y > joint.y) {
    flat.bottom = roundOf(joint.y);
  } else {
    flat.top = roundOf(joint.y);
  }
}

Ramp makeRamp(std::int64_t slope, int thickness) {
  const double columnsPerRow = kFixedOne / static_cast<double>(std::abs(slope));
  int before = ceilingOf(columnsPerRow * thickness / kShades);
  int after = ceilingOf(columnsPerRow);
  if (slope < 0) std::swap(before, after);
  Ramp ramp{std::vector<std::uint8_t>(before + after), before};
  for (int column = -before; column < after; ++column) {
    const int side = static_cast<int>((column * slope) >> Hairline::kShadeBits) & ~1;
    const int shade = std::min(kShades, side + thickness) - std::max(0, side);
    ramp.shades[column + before] = static_cast<std::uint8_t>(std::max(0, shade));
  }
  return ramp;
}

}  // namespace

bool Hairlines::suit(std::span<const Point> points, const PixelBox& picture) {
  const Box inside = grown({0, 0, static_cast<double>(picture.right), static_cast<double>(picture.bottom)},
                           -kHairlineMargin);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!contains(inside, points[i])) return false;
    if (i < 2) continue;
    const Point in = points[i - 1] - points[i - 2];
    const Point out = points[i] - points[i - 1];
    const double alignment = dot(in, out);
    if (alignment * std::abs(alignment) < kSmoothTurn * dot(in, in) * dot(out, out)) return false;
  }
  return true;
}

void Hairlines::add(std::span<const Point> points, double width) {
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Point from = points[i];
    const Point to = points[i + 1];
    if (isSteep(from, to)) {
      pieces_.push_back(steepPiece(from, to, width));
      continue;
    }
    Hairline& flat = pieces_.emplace_back(alongAxis(from, to, width));
    flat.ramp = rampFor(flat);
    flat.top = floorOf(std::min(from.y, to.y)) - 2;
    flat.bottom = floorOf(std::max(from.y, to.y)) + 3;
    if (i > 0 && isSteep(points[i - 1], from)) handOver(flat, from, to, points[i - 1]);
    if (i + 2 < points.size() && isSteep(to, points[i + 2])) handOver(flat, to, from, points[i + 2]);
  }
}

const Ramp* Hairlines::rampFor(const Hairline& flat) {
  const auto exact = static_cast<std::uint64_t>(std::abs(flat.advance));
  if (exact > kSteepestRamp || exact < kFlattestRamp) return nullptr;

  // Nearly equal slopes share a ramp.
  const std::uint64_t step = std::bit_floor(exact) / kRampsPerOctave;
  const auto slope =
      static_cast<std::int64_t>((exact & ~(step - 1)) + step / 2) * (flat.advance < 0 ? -1 : 1);
  const auto [entry, isNew] = ramps_.try_emplace(slope + flat.thickness);
  if (isNew) entry->second = makeRamp(slope, flat.thickness);
  return &entry->second;
}

Hairline clippedToRows(Hairline piece, int top, int bottom) {
  if (piece.top >= top && piece.bottom <= bottom) return piece;
  piece.top = std::max(piece.top, top);
  piece.bottom = std::min(piece.bottom, bottom);
  int first = piece.top;
  int end = piece.bottom;
  if (!piece.steep) {
    if (piece.advance == 0) return piece;
    const auto stepAtRow = [&](int row) {
      const double steps =
          (row * kFixedOne - static_cast<double>(piece.start)) / static_cast<double>(piece.advance);
      return piece.first + static_cast<int>(std::clamp<double>(steps, 0, piece.end - piece.first));
    };
    const int above = stepAtRow(piece.top - 2);
    const int below = stepAtRow(piece.bottom);
    first = std::min(above, below);
    end = std::min(std::max(above, below) + 1, piece.end);
  }
  piece.start += (first - piece.first) * piece.advance;
  piece.first = first;
  piece.end = end;
  return piece;
}

}  // namespace sugi::render
