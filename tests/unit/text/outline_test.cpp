#include "text/outline.hpp"

#include <algorithm>
#include <cmath>

#include "support/catch.hpp"

using namespace sugi::text;

TEST_CASE("quadratic curves stay on the cubic one") {
  constexpr double kRadius = 1000, kHandle = 552.28;
  Outline arc{{{OutlineStep::Kind::Move, 1000, 0}}};
  appendCubic({kRadius, 0}, {kRadius, kHandle}, {kHandle, kRadius}, {0, kRadius}, arc);
  REQUIRE(arc.steps.size() == 4);
  for (std::size_t i = 1; i < arc.steps.size(); ++i) {
    const OutlineStep& from = arc.steps[i - 1];
    const OutlineStep& to = arc.steps[i];
    for (const double t : {0.2, 0.5, 0.8, 1.0}) {
      const auto mixed = [t](int a, int b, int c) {
        return (1 - t) * (1 - t) * a + 2 * t * (1 - t) * b + t * t * c;
      };
      CHECK(std::abs(std::hypot(mixed(from.x, to.handleX, to.x), mixed(from.y, to.handleY, to.y)) - kRadius) <
            2);
    }
  }
}

TEST_CASE("emboldening grows the outside and shrinks the holes, whichever way the contours run") {
  for (const int side : {1, -1}) {
    Outline box = hollowBox(1);
    for (OutlineStep& step : box.steps) step.x *= side;
    const Outline plain = box;
    embolden(box);
    CHECK((box.steps[0].x - plain.steps[0].x) * side == -43);
    CHECK(box.steps[0].y - plain.steps[0].y == -21);
    CHECK((box.steps[5].x - plain.steps[5].x) * side == -43);
    CHECK(box.steps[5].y - plain.steps[5].y == 21);
    CHECK(box.steps[4].x == box.steps[0].x);
    CHECK(box.advance == plain.advance);
  }
}
