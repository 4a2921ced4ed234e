// Colours with their alpha multiplied in, which makes blending a weighted sum.
#pragma once

#include <algorithm>
#include <cstdint>

#include "render/raster/coverage.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

// From the lowest byte: red, green, blue, alpha.
using Pixel = std::uint32_t;

constexpr Pixel kClearPixel = 0;
constexpr Pixel kWhitePixel = 0xffffffff;

constexpr int channelOf(Pixel pixel, unsigned channel) {
  return static_cast<int>((pixel >> (8 * channel)) & 0xffU);
}
constexpr int alphaOf(Pixel pixel) { return channelOf(pixel, 3); }

constexpr Pixel pixelOf(scene::Colour colour) {
  const auto weighted = [&](Pixel value) { return (value * colour.alpha + 127) / 255; };
  return weighted(colour.red) | weighted(colour.green) << 8U | weighted(colour.blue) << 16U |
         Pixel{colour.alpha} << 24U;
}

constexpr scene::Colour colourOf(Pixel pixel) {
  const int alpha = alphaOf(pixel);
  if (alpha == 0) return {255, 255, 255, 0};  // for viewers that ignore alpha
  const auto plain = [&](unsigned channel) {
    return static_cast<std::uint8_t>(std::min(255, (channelOf(pixel, channel) * 255 + alpha / 2) / alpha));
  };
  return {plain(0), plain(1), plain(2), static_cast<std::uint8_t>(alpha)};
}

// Each channel times share / 255, rounded; two channels at a time.
constexpr Pixel faded(Pixel pixel, unsigned share) {
  constexpr Pixel kLanes = 0x00ff00ff;
  const auto pair = [&](Pixel channels) {
    const Pixel product = (channels & kLanes) * share + 0x00800080;
    return ((product + ((product >> 8U) & kLanes)) >> 8U) & kLanes;
  };
  return pair(pixel) | pair(pixel >> 8U) << 8U;
}

// Porter and Duff's "over" (1984), with `ink` covering cover / kFullCover of the pixel.
constexpr Pixel blended(Pixel below, Pixel ink, int cover) {
  const Pixel above = faded(ink, cover - cover / kFullCover);
  return above + faded(below, 255 - alphaOf(above));
}

}  // namespace sugi::render
