// A scene as one printed page, in PDF's operators. PostScript's prolog defines the same ones.
#pragma once

#include <vector>

#include "render/bitmap.hpp"
#include "render/buffer.hpp"
#include "render/frame.hpp"
#include "render/print/font_subset.hpp"

namespace sugi::render {

enum class Dialect : std::uint8_t {
  Pdf,
  PostScript,  // has no transparency: colours are mixed with the paper instead
};

struct PageLink {
  Box box;  // y grows upwards, so `top` is the least
  std::string_view href;
};

struct Shading {
  scene::Gradient gradient;
  scene::Colour from;
  scene::Colour to;

  [[nodiscard]] bool fades() const { return from.alpha != to.alpha; }
};

// The content names its resources by a letter and an index.
struct Sheet {
  Sheet(const scene::Scene& scene, Dialect dialect, const Context& context);

  Frame frame;
  scene::Colour paper;  // white, with the background on it
  Buffer content;
  std::vector<FontSubset> fonts;      // F
  std::vector<Shading> shadings;      // S; M is the mask of one that fades
  std::vector<const Bitmap*> images;  // I
  std::vector<int> fillAlphas;        // A, by value
  std::vector<int> strokeAlphas;      // B, by value
  std::vector<PageLink> links;        // later ones lie on top
  Bitmaps bitmaps;
};

}  // namespace sugi::render
