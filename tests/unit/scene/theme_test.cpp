#include "../../support/catch.hpp"
#include "../../support/drawn.hpp"
#include "base/random.hpp"
#include "scene/shading.hpp"

using namespace sugi;
using namespace sugi::testing;
using scene::Colour;
using scene::GroupKind;
using scene::luminanceOf;

namespace {

std::string randomColour(Random& random, bool translucent) {
  const auto level = [&random] { return static_cast<std::uint8_t>(random.below(256)); };
  return "\"" +
         spelled(Colour{level(), level(), level(),
                        translucent && random.below(3) == 0 ? level() : std::uint8_t{255}}) +
         "\"";
}

// The least contrast of any text, with everything that is drawn before it and lies behind its middle.
double leastContrast(const Drawn& drawn) {
  const scene::Scene& scene = drawn.scene;
  double least = 21;
  for (const scene::Mark& text : scene.marks) {
    if (text.kind != scene::MarkKind::Text) continue;
    const Point middle = scene.texts[text.item].at - Point{0, 3};
    Colour behind{28, 28, 28};
    for (const scene::Mark* mark = scene.marks.data(); mark != &text; ++mark) {
      if (mark->fill != kNone && contains(drawn.bounds(*mark), middle))
        behind = scene::blended(scene.paints[mark->fill].dark, behind);
    }
    least =
        std::min(least, scene::contrastOf(luminanceOf(scene::blended(scene.paints[text.fill].dark, behind)),
                                          luminanceOf(behind)));
  }
  return least;
}

}  // namespace

TEST_CASE("luminance is WCAG's") {
  CHECK(luminanceOf({255, 255, 255}) == Approx(1));
  CHECK(scene::contrastOf(luminanceOf({0x76, 0x76, 0x76}), 1) == Approx(4.54).margin(0.005));
}

TEST_CASE("the dark theme mirrors lightness and keeps the hue") {
  const Drawn drawn("theme=dark a [shape=box style=filled fillcolor=lightblue] a -> b [color=midnightblue]");
  const auto& paints = drawn.scene.paints;
  CHECK(spelled(paints[drawn.scene.page.background].colour) == "#1c1c1c");
  const scene::Paint& fill = paints[drawn.marks(GroupKind::Node)[0].fill];
  CHECK((luminanceOf(fill.colour) < 0.1 && fill.colour.blue > fill.colour.green &&
         fill.colour.green > fill.colour.red));
  CHECK(fill.name.empty());
  const Colour line = paints[drawn.marks(GroupKind::Edge)[0].stroke].colour;
  CHECK((luminanceOf(line) > 0.5 && line.red == line.green && line.blue > line.red));
}

TEST_CASE("a light but vivid edge stays easy to see, with its arrowhead") {
  const Drawn drawn("theme=dark a -> b [color=orange]");
  const std::vector<scene::Mark> marks = drawn.marks(GroupKind::Edge);
  CHECK(luminanceOf(drawn.scene.paints[marks[0].stroke].colour) > 0.4);
  CHECK(marks[1].fill == marks[0].stroke);
}

TEST_CASE("theme=auto keeps the author's colours beside their twins") {
  const Drawn drawn("theme=auto a");
  const scene::Paint& page = drawn.scene.paints[drawn.scene.page.background];
  CHECK(spelled(page.colour) + " " + std::string(page.name) + " " + spelled(page.dark) ==
        "#ffffff white #1c1c1c");
}

TEST_CASE("a drawing that is dark already stays so") {
  const Drawn drawn("theme=dark bgcolor=black a [color=orange]");
  CHECK(spelled(drawn.scene.paints[drawn.scene.page.background].colour) == "#000000");
  CHECK(spelled(drawn.scene.paints[drawn.marks(GroupKind::Node)[0].stroke].colour) == "#ffa500");
  CHECK(leastContrast(drawn) >= 4.5);
}

TEST_CASE("text is legible on both ends of a gradient") {
  const Drawn drawn("theme=dark a [shape=box style=filled fillcolor=\"white:black\"]");
  const double text = luminanceOf(drawn.scene.paints[drawn.marks(GroupKind::Node)[1].fill].dark);
  for (const int end : {drawn.scene.gradients[0].from, drawn.scene.gradients[0].to}) {
    CHECK(scene::contrastOf(text, luminanceOf(drawn.scene.paints[end].dark)) >= 4.5);
  }
}

TEST_CASE("text keeps a contrast of 4.5 on any colours") {
  Random random(7);
  const std::string pattern = R"(theme=auto bgcolor=@ fontcolor=@ label=G node [shape=box]
      subgraph cluster_a { bgcolor=@ fontcolor=@ subgraph cluster_b { bgcolor=@ a [fontcolor=@] }
        b [style=filled fillcolor=@ fontcolor=@] a -> b [label=e fontcolor=@] }
      c [fontcolor=@ label=<<table bgcolor=@><tr><td bgcolor=@>x</td><td>y</td></tr></table>>])";
  for (int round = 0; round < 200; ++round) {
    std::string graph;
    for (const char c : pattern) graph += c == '@' ? randomColour(random, round % 2 == 1) : std::string(1, c);
    INFO(graph);
    REQUIRE(leastContrast(Drawn(graph)) >= 4.5);
  }
}
