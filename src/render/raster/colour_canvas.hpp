// Paints in true colour: for gradients, images, and more mixtures than a palette holds.
#pragma once

#include "render/raster/bands.hpp"

namespace sugi::render {

class ColourCanvas final : public Canvas {
 public:
  ColourCanvas(const DisplayList& list, Pixel background) : list_(list), background_(background) {}

  void beginBand(int top, int bottom) override;
  void paint(std::span<const Span> spans, int x, int y, int ink) override;
  void paint(std::span<const Hairline> pieces, int ink) override;
  [[nodiscard]] int stepsPerBlend() const override { return 3; }

  [[nodiscard]] int top() const { return top_; }
  [[nodiscard]] int rows() const { return bottom_ - top_; }
  [[nodiscard]] std::span<const Pixel> band() const { return pixels_; }
  [[nodiscard]] std::span<const Pixel> row(int index) const {
    return band().subspan(static_cast<std::size_t>(index) * list_.columns, list_.columns);
  }

 private:
  const DisplayList& list_;
  Pixel background_;
  int top_ = 0;
  int bottom_ = 0;
  std::vector<Pixel> pixels_;
};

}  // namespace sugi::render
