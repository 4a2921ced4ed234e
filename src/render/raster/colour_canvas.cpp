#include "render/raster/colour_canvas.hpp"

namespace sugi::render {
namespace {

// 0 at the gradient's start and 1 at its end.
double offsetAt(const scene::Gradient& gradient, Point point) {
  const Point axis = gradient.end - gradient.start;
  const Point ray = point - gradient.start;
  if (!gradient.radial) return dot(axis, axis) > 0 ? dot(ray, axis) / dot(axis, axis) : 1;
  // The circle that has grown and moved from the focus until it passes through the point.
  const double room = gradient.radius * gradient.radius - dot(axis, axis);
  const double along = dot(ray, axis);
  return room > 0 ? (std::sqrt(along * along + room * dot(ray, ray)) - along) / room : 1;
}

Pixel gradientAt(const Ink& ink, Point point) {
  const double offset = offsetAt(ink.gradient, point);
  if (!(offset > ink.gradient.fromOffset)) return ink.colour;
  if (offset >= ink.gradient.toOffset) return ink.secondColour;
  const int share =
      roundOf(255 * (offset - ink.gradient.fromOffset) / (ink.gradient.toOffset - ink.gradient.fromOffset));
  return faded(ink.colour, 255 - share) + faded(ink.secondColour, share);
}

// The part of one side of an image that a pixel stands for. Being at least one source pixel long, it averages
// when shrinking and interpolates when enlarging.
struct Footprint {
  Footprint(double share, double pixels, int sourcePixels) {
    const double reach = std::max(1.0, sourcePixels / pixels) / 2;
    const double middle = std::clamp(share, 0.0, 1.0) * sourcePixels;
    low = std::max(0.0, middle - reach);
    high = std::min<double>(sourcePixels, middle + reach);
  }

  [[nodiscard]] double weightOf(int source) const {
    return (std::min<double>(high, source + 1) - std::max<double>(low, source)) / (high - low);
  }

  double low;
  double high;
};

Pixel bitmapAt(const Ink& ink, Point point) {
  const Box& box = ink.bitmapBox;
  const Bitmap& bitmap = *ink.bitmap;
  const Point share{(point.x - box.left) / width(box), (point.y - box.top) / height(box)};
  const Point stored = bitmap.orientation.storedAt(ink.rotated ? Point{1 - share.y, share.x} : share);
  const Footprint across(stored.x, ink.shownSize().width, bitmap.width);
  const Footprint down(stored.y, ink.shownSize().height, bitmap.height);
  double sums[4] = {};
  for (int y = floorOf(down.low); y < down.high; ++y) {
    for (int x = floorOf(across.low); x < across.high; ++x) {
      const Pixel source = pixelOf(bitmap.pixels[static_cast<std::size_t>(y) * bitmap.width + x]);
      const double weight = down.weightOf(y) * across.weightOf(x);
      for (unsigned channel = 0; channel < 4; ++channel) sums[channel] += channelOf(source, channel) * weight;
    }
  }
  Pixel pixel = 0;
  for (unsigned channel = 0; channel < 4; ++channel)
    pixel |= static_cast<Pixel>(roundOf(sums[channel])) << (8 * channel);
  return pixel;
}

}  // namespace

void ColourCanvas::beginBand(int top, int bottom) {
  top_ = top;
  bottom_ = bottom;
  pixels_.assign(static_cast<std::size_t>(list_.columns) * (bottom - top), background_);
}

void ColourCanvas::paint(std::span<const Span> spans, int x, int y, int inkIndex) {
  const Ink& ink = list_.inks[inkIndex];
  for (const Span span : spans) {
    Pixel* const pixels = &pixels_[(y + span.y - top_) * list_.columns + x + span.x];
    if (!ink.isFlat()) {
      for (int i = 0; i < span.length; ++i) {
        const Point middle{x + span.x + i + 0.5, y + span.y + 0.5};
        pixels[i] =
            blended(pixels[i], ink.isGradient ? gradientAt(ink, middle) : bitmapAt(ink, middle), span.cover);
      }
    } else if (span.cover == kFullCover && alphaOf(ink.colour) == 255) {
      std::fill_n(pixels, span.length, ink.colour);
    } else {
      for (int i = 0; i < span.length; ++i) pixels[i] = blended(pixels[i], ink.colour, span.cover);
    }
  }
}

void ColourCanvas::paint(std::span<const Hairline> pieces, int ink) {
  const Pixel colour = list_.inks[ink].colour;
  const auto plot = [&](int x, int y, int shade) {
    Pixel& pixel = pixels_[(y - top_) * list_.columns + x];
    pixel = blended(pixel, colour, shade * (kFullCover / kShades));
  };
  const auto plotRow = [&](int x, int y, std::span<const std::uint8_t> shades) {
    for (const int shade : shades) plot(x++, y, shade);
  };
  for (const Hairline& piece : pieces) traceHairline(piece, top_, bottom_, plot, plotRow);
}

}  // namespace sugi::render
