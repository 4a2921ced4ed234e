#include "render/raster/indexed_canvas.hpp"

#include <cstring>
#include <numeric>

#include "render/compress/bytes.hpp"

namespace sugi::render {
namespace {

// The greatest difference in any channel, out of 255.
constexpr int kUnnoticed = 7;  // under half a shade of black on white; only at the rim of a shape
constexpr int kBearable = 20;  // there too, once the palette is full

int contrast(Pixel a, Pixel b) {
  int greatest = 0;
  for (unsigned c = 0; c < 4; ++c) greatest = std::max(greatest, std::abs(channelOf(a, c) - channelOf(b, c)));
  return greatest;
}

}  // namespace

IndexedCanvas::IndexedCanvas(const DisplayList& list, Pixel background)
    : list_(list), stride_(list.columns + 1), palette_{background}, mixtures_(list.inks.size()) {
  // The inks come first, so that they are exact however many mixtures follow.
  for (const Ink& ink : list.inks) {
    faithful_ = faithful_ && ink.isFlat();
    if (faithful_ && alphaOf(ink.colour) == 255) entryFor(ink.colour, 0);
  }
}

void IndexedCanvas::beginBand(int top, int bottom) {
  top_ = top;
  bottom_ = bottom;
  indexes_.assign(static_cast<std::size_t>(stride_) * (bottom - top), 0);
}

std::uint8_t IndexedCanvas::entryFor(Pixel colour, int tolerance) {
  std::size_t nearest = 0;
  int least = 256;
  for (std::size_t entry = 0; entry < palette_.size(); ++entry) {
    const int difference = contrast(colour, palette_[entry]);
    if (difference < least) nearest = entry;
    least = std::min(least, difference);
  }
  if (least > tolerance && palette_.size() < kUnmixed) {
    palette_.push_back(colour);
    return static_cast<std::uint8_t>(palette_.size() - 1);
  }
  if (least > (tolerance > 0 ? kBearable : 0)) faithful_ = false;
  return static_cast<std::uint8_t>(nearest);
}

IndexedCanvas::Mixtures& IndexedCanvas::mixturesOf(int ink) {
  if (!mixtures_[ink]) {
    mixtures_[ink] = std::make_unique<Mixtures>();
    for (auto& shade : *mixtures_[ink]) shade.fill(kUnmixed);
    std::iota(mixtures_[ink]->front().begin(), mixtures_[ink]->front().end(), std::uint8_t{0});
  }
  return *mixtures_[ink];
}

[[gnu::cold, gnu::noinline]] std::uint8_t IndexedCanvas::mix(int ink, int shade, std::uint8_t below) {
  const Pixel colour = blended(palette_[below], list_.inks[ink].colour, shade * (kFullCover / kShades));
  return (*mixtures_[ink])[shade][below] = entryFor(colour, shade == kShades ? 0 : kUnnoticed);
}

void IndexedCanvas::paint(std::span<const Span> spans, int x, int y, int ink) {
  constexpr int kLongSpan = 8;
  const Mixtures& mixtures = mixturesOf(ink);
  const bool opaque = alphaOf(list_.inks[ink].colour) == 255;
  std::uint8_t* const indexes = indexes_.data();
  const int stride = stride_;
  const int origin = (y - top_) * stride + x + 1;
  for (const Span span : spans) {
    const int shade = (span.cover * kShades + kFullCover / 2) / kFullCover;
    const auto mixed = [&](std::uint8_t below) {
      const std::uint8_t known = mixtures[shade][below];
      return known != kUnmixed ? known : mix(ink, shade, below);
    };
    std::uint8_t* const pixels = indexes + (origin + span.y * stride + span.x);
    if (span.length >= kLongSpan && shade == kShades && opaque) {
      std::memset(pixels, mixed(0), span.length);
    } else {
      for (int i = 0; i < span.length; ++i) pixels[i] = mixed(pixels[i]);
    }
  }
}

void IndexedCanvas::paint(std::span<const Hairline> pieces, int ink) {
  const Mixtures& mixtures = mixturesOf(ink);
  std::uint8_t* const indexes = indexes_.data();
  const std::ptrdiff_t stride = stride_;
  const int top = top_;
  const auto pixelAt = [=](int x, int y) { return indexes + ((y - top) * stride + x + 1); };
  const auto mixed = [this, ink, &mixtures](int shade, std::uint8_t below) {
    const std::uint8_t known = mixtures[shade][below];
    return known != kUnmixed ? known : mix(ink, shade, below);
  };
  const auto plot = [=](int x, int y, int shade) { *pixelAt(x, y) = mixed(shade, *pixelAt(x, y)); };

  // Long ramps are taken a word at a time where they meet one colour with one shade.
  const auto plotRow = [=](int x, int y, std::span<const std::uint8_t> shades) {
    std::uint8_t* pixels = pixelAt(x, y);
    for (; shades.size() >= kWord; shades = shades.subspan(kWord), pixels += kWord) {
      if (isUniform(loadWord(pixels)) && isUniform(loadWord(shades.data()))) {
        std::memset(pixels, mixed(shades[0], pixels[0]), kWord);
      } else {
        for (std::size_t i = 0; i < kWord; ++i) pixels[i] = mixed(shades[i], pixels[i]);
      }
    }
    for (std::size_t i = 0; i < shades.size(); ++i) pixels[i] = mixed(shades[i], pixels[i]);
  };
  for (const Hairline& piece : pieces) traceHairline(piece, top, bottom_, plot, plotRow);
}

}  // namespace sugi::render
