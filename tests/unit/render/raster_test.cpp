#include <string>

#include "render/bitmap.hpp"
#include "render/ellipse.hpp"
#include "render/raster/coverage.hpp"
#include "render/raster/raster.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace sugi::render;
using scene::Colour;
using scene::MarkKind;

namespace {

constexpr Colour kBlack{0, 0, 0};
constexpr Colour kWhite{255, 255, 255};
constexpr Colour kRed{255, 0, 0};

// A scene in which a point is a pixel.
class Easel {
 public:
  explicit Easel(Size size, Colour background = kWhite) {
    scene.page.size = size;
    scene.page.pad = {};
    scene.page.dpi = 72;
    box({0, 0, size.width, size.height}, paint(background)).part = scene::Part::Background;
  }

  int paint(Colour colour) {
    scene.paints.push_back({colour, colour, ""});
    return static_cast<int>(scene.paints.size()) - 1;
  }

  scene::Mark& mark(MarkKind kind, std::span<const Point> points, int fill, int stroke = kNone) {
    scene::Mark& mark = scene.marks.emplace_back();
    mark.kind = kind;
    mark.points = {static_cast<int>(scene.points.size()), static_cast<int>(points.size())};
    mark.fill = fill;
    mark.stroke = stroke;
    scene.points.insert(scene.points.end(), points.begin(), points.end());
    return mark;
  }

  scene::Mark& box(Box b, int fill, int stroke = kNone) {
    const Point corners[] = {{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}};
    return mark(MarkKind::Polygon, corners, fill, stroke);
  }

  void text(std::string_view text, Point at, double size) {
    scene.fonts.emplace_back().size = size;
    scene.texts.push_back({text, at, 1000, static_cast<int>(scene.fonts.size()) - 1, scene::Anchor::Start});
    mark(MarkKind::Text, {}, paint(kBlack)).item = static_cast<int>(scene.texts.size()) - 1;
  }

  std::string file(decltype(writePng) write = writePng) {
    scene.groups.resize(1);
    scene.groups[0].marks = {0, static_cast<int>(scene.marks.size())};
    Buffer out;
    const text::FontSet fonts;
    scene.fontSet = &fonts;
    Cancellation never;
    write(scene, {reporter, never}, out);
    return out.take();
  }

  Bitmap picture(decltype(writePng) write = writePng) {
    const std::string bytes = file(write);
    Bitmaps bitmaps(Limits{});
    const Bitmap& bitmap = bitmaps.decode(bytes);
    REQUIRE(bitmap.fault.empty());
    return bitmap;
  }

  scene::Scene scene;
  Reporter reporter;
};

Colour at(const Bitmap& picture, int x, int y) { return picture.pixels[y * picture.width + x]; }

// In whole black pixels.
double inkOf(const Bitmap& picture) {
  double ink = 0;
  for (const Colour pixel : picture.pixels) ink += 1 - pixel.green / 255.0;
  return ink;
}

int greatestDifference(const Bitmap& a, const Bitmap& b) {
  REQUIRE(a.pixels.size() == b.pixels.size());
  int greatest = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    greatest = std::max(greatest, std::abs(a.pixels[i].green - b.pixels[i].green));
  }
  return greatest;
}

bool hasPalette(const std::string& png) { return png[25] == 3; }

// Wide enough to take several bands.
Easel ring(double penWidth, scene::Dash dash, bool closed) {
  Easel easel({3000, 240});
  const auto circle = ellipseCurve({120.3, 120.6}, {100, 100});
  scene::Mark& mark = easel.mark(MarkKind::Curve, circle, kNone, easel.paint(kBlack));
  mark.penWidth = penWidth;
  mark.dash = dash;
  if (!closed) easel.scene.points.back().y -= 0.01;
  return easel;
}

}  // namespace

TEST_CASE("cover is the exact area, also of a clipped shape") {
  const Point triangle[] = {{1.25, 1.5}, {90.5, 4.25}, {20.75, 30.5}};
  Coverage coverage;
  const auto areaIn = [&](PixelBox window) {
    coverage.begin(window);
    coverage.addPolygon(triangle);
    double area = 0;
    for (const Span& span : coverage.sweep()) area += span.length * span.cover / 256.0;
    return area;
  };
  const double area = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) / 2;
  CHECK(areaIn({0, 0, 100, 40}) == Approx(area).epsilon(0.001));
  CHECK(areaIn({0, 0, 100, 13}) + areaIn({0, 13, 100, 40}) == Approx(area).epsilon(0.001));
}

TEST_CASE("a stroke has the ink of its length times its width") {
  constexpr double kRound = 628.3;
  CHECK(inkOf(ring(4, scene::Dash::Solid, true).picture()) == Approx(4 * kRound).epsilon(0.02));
  CHECK(inkOf(ring(0.5, scene::Dash::Solid, false).picture()) == Approx(0.5 * kRound).epsilon(0.04));
  CHECK(inkOf(ring(2, scene::Dash::Dashed, true).picture()) == Approx(2 * kRound * 5 / 7).epsilon(0.02));
  CHECK(inkOf(ring(2, scene::Dash::Dotted, false).picture()) == Approx(2 * kRound / 6).epsilon(0.04));
}

TEST_CASE("a hairline looks like an outlined stroke, with no gap between its pieces or bands") {
  const Bitmap hairline = ring(1.33, scene::Dash::Solid, false).picture();
  const Bitmap outlined = ring(1.33, scene::Dash::Solid, true).picture();
  CHECK(greatestDifference(hairline, outlined) < 56);
}

TEST_CASE("a shallow hairline keeps its place and weight in every column") {
  const double rise = GENERATE(0, 0.3, 3, -17, 90, -220);
  Easel easel({1000, 500});
  const Point line[] = {{10, 250}, {10, 250}, {990, 250 + rise}, {990, 250 + rise}};
  easel.mark(MarkKind::Curve, line, kNone, easel.paint(kBlack)).penWidth = 1.33;
  const Bitmap picture = easel.picture();
  for (int x = 10; x < 990; x += 7) {
    double ink = 0;
    double moment = 0;
    for (int y = 0; y < picture.height; ++y) {
      ink += 1 - at(picture, x, y).green / 255.0;
      moment += (1 - at(picture, x, y).green / 255.0) * (y + 0.5);
    }
    REQUIRE(ink == Approx(1.35).margin(0.3));
    REQUIRE(moment / ink == Approx(250 + rise * (x - 9.5) / 980).margin(0.25));
  }
}

TEST_CASE("boxes are sharp and their colours exact") {
  Easel easel({30, 20});
  easel.box({5.3, 5.8, 24.6, 15.2}, easel.paint({10, 200, 33}), easel.paint(kRed));
  const Bitmap picture = easel.picture();
  CHECK(at(picture, 4, 10) == kWhite);
  CHECK(at(picture, 5, 10) == kRed);
  CHECK(at(picture, 6, 10) == Colour{10, 200, 33});
  CHECK(at(picture, 24, 5) == kRed);
  CHECK(hasPalette(easel.file()));
}

TEST_CASE("rules that meet end to end leave no gap") {
  Easel easel({30, 10});
  const Point ends[] = {{2, 5}, {14.3, 5}, {28, 5}};
  easel.mark(MarkKind::Polyline, {ends, 2}, kNone, easel.paint(kBlack)).penWidth = 1.33;
  easel.mark(MarkKind::Polyline, {ends + 1, 2}, kNone, easel.paint(kBlack)).penWidth = 1.33;
  const Bitmap picture = easel.picture();
  for (int x = 2; x < 28; ++x) CHECK(at(picture, x, 4) == kBlack);
}

TEST_CASE("a clear background stays clear, and alpha blends") {
  Easel easel({30, 20}, {0, 0, 0, 0});
  easel.box({0, 0, 10, 20}, easel.paint(kWhite));
  easel.box({5, 0, 20, 20}, easel.paint({255, 0, 0, 128}));
  const Bitmap picture = easel.picture();
  CHECK(at(picture, 7, 5) == Colour{255, 127, 127});
  CHECK(at(picture, 15, 5) == Colour{255, 0, 0, 128});
  CHECK(at(picture, 25, 5).alpha == 0);
  CHECK(at(easel.picture(writeGif), 25, 5).alpha == 0);
  CHECK(at(easel.picture(writeJpeg), 29, 5).blue > 245);
}

TEST_CASE("too many colours for a palette give true colour") {
  Easel easel({300, 4});
  const auto colourAt = [](int x) {
    return Colour{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(x / 2), 7};
  };
  for (int x = 0; x < 300; ++x) easel.box({1.0 * x, 1, x + 1.0, 3}, easel.paint(colourAt(x)));
  CHECK_FALSE(hasPalette(easel.file()));
  const Bitmap picture = easel.picture();
  for (int x = 0; x < 300; x += 23) CHECK(at(picture, x, 2) == colourAt(x));
  CHECK(greatestDifference(easel.picture(writeGif), picture) < 52);
}

TEST_CASE("gradients run from one colour to the other") {
  const bool radial = GENERATE(false, true);
  Easel easel({101, 1});
  easel.scene.gradients.push_back(
      {radial, easel.paint(kBlack), easel.paint(kWhite), 0, 1, {0.5, 0.5}, {radial ? 0.5 : 100.5, 0.5}, 100});
  easel.box({0, 0, 101, 1}, easel.paint(kBlack));
  easel.scene.paints.back().gradient = 0;
  const Bitmap picture = easel.picture();
  CHECK(at(picture, 0, 0) == kBlack);
  CHECK(at(picture, 20, 0) == Colour{51, 51, 51});
  CHECK(at(picture, 100, 0) == kWhite);
}

TEST_CASE("JPEG and GIF show the same picture as PNG") {
  Easel easel = ring(3, scene::Dash::Solid, true);
  for (int line = 1; line < 15; ++line)
    easel.text("Sphinx of black quartz, judge my vow", {300, line * 16.0}, line + 2);
  const Bitmap png = easel.picture();
  CHECK(greatestDifference(easel.picture(writeGif), png) == 0);
  CHECK(greatestDifference(easel.picture(writeJpeg), png) < 40);
}

TEST_CASE("letters stand on whole rows, and turn with the page") {
  Easel easel({40, 20});
  easel.text("z", {10, 15.3}, 13.333);
  const Bitmap upright = easel.picture();
  CHECK(at(upright, 13, 7) == kWhite);
  CHECK(at(upright, 13, 8).green < 20);
  CHECK(at(upright, 13, 14).green < 20);
  CHECK(at(upright, 13, 15) == kWhite);
  easel.scene.page.rotated = true;
  const Bitmap turned = easel.picture();
  for (int x = 10; x < 18; ++x) CHECK(std::abs(at(turned, 11, 39 - x).green - at(upright, x, 11).green) < 20);
}

TEST_CASE("large glyphs have the ink of small ones, to scale") {
  const auto inkAt = [](double size) {
    Easel easel({400, 300});
    easel.text("Bi%", {5, 200}, size);
    return inkOf(easel.picture()) / (size * size);
  };
  CHECK(inkAt(160) == Approx(inkAt(80)).epsilon(0.02));
}

TEST_CASE("missing glyphs are boxes, with one warning") {
  Easel easel({60, 20});
  easel.text("日本", {2, 15}, 14);
  CHECK(inkOf(easel.picture()) > 50);
  REQUIRE(easel.reporter.diagnostics().size() == 1);
  CHECK(easel.reporter.diagnostics()[0].message.find("--font") != std::string::npos);
}

TEST_CASE("an image is stretched to its box, and a damaged one left out") {
  Easel source({8, 8});
  source.box({0, 0, 4, 4}, source.paint(kRed));
  const std::string whole = source.file();
  Easel easel({50, 50}, kBlack);
  easel.scene.images = {{"whole", whole, {10, 10, 42, 26}},
                        {"cut", std::string_view(whole).substr(0, 40), {0, 0, 5, 5}}};
  easel.mark(MarkKind::Image, {}, kNone).item = 0;
  easel.mark(MarkKind::Image, {}, kNone).item = 1;
  const Bitmap picture = easel.picture();
  CHECK(at(picture, 10, 10) == kRed);
  CHECK(at(picture, 41, 10) == kWhite);
  CHECK(at(picture, 10, 25) == kWhite);
  CHECK(at(picture, 2, 2) == kBlack);
  REQUIRE(easel.reporter.diagnostics().size() == 1);
  CHECK(easel.reporter.diagnostics()[0].message == "the image \"cut\" is left out: the file is damaged");
}

TEST_CASE("shapes far outside the picture are harmless") {
  Easel easel({20, 20});
  const Point wild[] = {{-1e30, 5}, {1e12, -1e9}, {std::nan(""), 1e30}, {10, 10}};
  for (const MarkKind kind : {MarkKind::Polygon, MarkKind::Curve, MarkKind::Ellipse}) {
    easel.mark(kind, wild, easel.paint(kRed), easel.paint(kBlack)).dash = scene::Dash::Dotted;
    easel.mark(kind, wild, kNone, easel.paint(kBlack)).penWidth = 1e9;
  }
  easel.text("far", {-1e20, 1e20}, 12);
  easel.text("vast", {0, 0}, 1e12);
  CHECK(easel.picture().width == 20);
}

TEST_CASE("a picture too wide for JPEG is refused") {
  Easel easel({70000, 2});
  CHECK_THROWS_WITH(easel.file(writeJpeg), Catch::Matchers::StartsWith("the picture has 70000 by 2 pixels"));
  CHECK(easel.picture().width == 70000);
}
