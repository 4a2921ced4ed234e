// Paints palette indexes directly. Blending is a look-up in a table for each ink, and the palette grows as
// new mixtures turn up.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "render/raster/bands.hpp"

namespace sugi::render {

class IndexedCanvas final : public Canvas {
 public:
  // The background is entry 0.
  IndexedCanvas(const DisplayList& list, Pixel background);

  void beginBand(int top, int bottom) override;
  void paint(std::span<const Span> spans, int x, int y, int ink) override;
  void paint(std::span<const Hairline> pieces, int ink) override;
  [[nodiscard]] int stepsPerBlend() const override { return 1; }

  // False once it is clear that a palette cannot show the picture as it is. Paint nothing then.
  [[nodiscard]] bool faithful() const { return faithful_; }

  [[nodiscard]] std::span<const Pixel> palette() const { return palette_; }

  // Each row has a zero before it, as PNG wants.
  [[nodiscard]] std::string_view band() const {
    return {reinterpret_cast<const char*>(indexes_.data()),
            static_cast<std::size_t>(stride_) * (bottom_ - top_)};
  }

 private:
  static constexpr std::uint8_t kUnmixed = 255;

  // By shade, then by the index below.
  using Mixtures = std::array<std::array<std::uint8_t, 256>, kShades + 1>;

  Mixtures& mixturesOf(int ink);
  std::uint8_t mix(int ink, int shade, std::uint8_t below);
  std::uint8_t entryFor(Pixel colour, int tolerance);

  const DisplayList& list_;
  int stride_;
  int top_ = 0;
  int bottom_ = 0;
  bool faithful_ = true;
  std::vector<std::uint8_t> indexes_;
  std::vector<Pixel> palette_;
  std::vector<std::unique_ptr<Mixtures>> mixtures_;
};

}  // namespace sugi::render
