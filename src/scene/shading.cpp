#include "scene/shading.hpp"

#include <array>

namespace sugi::scene {
namespace {

constexpr int kHalvings = 12;

// sRGB's curve. The power of 2.4 is a square times the fifth root of that square, by Newton's method.
constexpr std::array<double, 256> kLinearLight = [] {
  std::array<double, 256> table{};
  for (std::size_t level = 0; level < table.size(); ++level) {
    const double value = static_cast<double>(level) / 255;
    const double base = (value + 0.055) / 1.055;
    double root = 1;
    for (int step = 0; step < 20; ++step) root = (4 * root + base * base / (root * root * root * root)) / 5;
    table[level] = value <= 0.04045 ? value / 12.92 : base * base * root;
  }
  return table;
}();

std::uint8_t nearestLevel(double level) {
  return static_cast<std::uint8_t>(std::floor(std::clamp(level, 0.0, 255.0) + 0.5));
}

// Lightness as in HSL, from 0 to 255.
Colour withLightness(Colour colour, double lightness) {
  const double old = (std::max({colour.red, colour.green, colour.blue}) +
                      std::min({colour.red, colour.green, colour.blue})) /
                     2.0;
  const double oldReach = std::min(old, 255 - old);
  const double stretch = oldReach > 0 ? std::min(lightness, 255 - lightness) / oldReach : 0;
  const auto shifted = [&](std::uint8_t level) { return nearestLevel(lightness + (level - old) * stretch); };
  return {shifted(colour.red), shifted(colour.green), shifted(colour.blue), colour.alpha};
}

}  // namespace

double luminanceOf(Colour colour) {
  return 0.2126 * kLinearLight[colour.red] + 0.7152 * kLinearLight[colour.green] +
         0.0722 * kLinearLight[colour.blue];
}

double contrastOf(double a, double b) { return (std::max(a, b) + kFlare) / (std::min(a, b) + kFlare); }

Colour withLuminance(Colour colour, double wanted) {
  double low = 0;
  double high = 255;
  for (int step = 0; step < kHalvings; ++step) {
    const double middle = (low + high) / 2;
    (luminanceOf(withLightness(colour, middle)) < wanted ? low : high) = middle;
  }
  return withLightness(colour, high);
}

Colour blended(Colour over, Colour under) {
  const auto mixed = [share = over.alpha / 255.0](std::uint8_t top, std::uint8_t bottom) {
    return nearestLevel(bottom + (top - bottom) * share);
  };
  return {mixed(over.red, under.red), mixed(over.green, under.green), mixed(over.blue, under.blue)};
}

}  // namespace sugi::scene
