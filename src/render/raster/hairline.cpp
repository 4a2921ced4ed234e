#include "render/raster/hairline.hpp"

namespace sugi::render {
namespace {

constexpr double kFixedOne = 4294967296.0;
constexpr int kHandover = 2;  // columns by which a flat piece runs on beside a steep one
constexpr int kHairlineMargin = kHandover + 3;
constexpr double kSmoothTurn = 0.8;  // its squared cosine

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
  piece.thickness = std::max(1, roundOf(thickness * kShades));
  const double side = from.y + (piece.first + 0.5 - from.x) * slope - thickness / 2;
  piece.start = static_cast<std::int64_t>((side + 0.5 / kShades) * kFixedOne);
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

}  // namespace

bool suitsHairlines(std::span<const Point> points, const PixelBox& picture) {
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

void appendHairlines(std::span<const Point> points, double width, std::vector<Hairline>& pieces) {
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Point from = points[i];
    const Point to = points[i + 1];
    if (isSteep(from, to)) {
      pieces.push_back(steepPiece(from, to, width));
      continue;
    }
    Hairline& flat = pieces.emplace_back(alongAxis(from, to, width));
    flat.top = floorOf(std::min(from.y, to.y)) - 2;
    flat.bottom = floorOf(std::max(from.y, to.y)) + 3;
    if (i > 0 && isSteep(points[i - 1], from)) handOver(flat, from, to, points[i - 1]);
    if (i + 2 < points.size() && isSteep(to, points[i + 2])) handOver(flat, to, from, points[i + 2]);
  }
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
