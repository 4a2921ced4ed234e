#include <cmath>

#include "base/bezier.hpp"
#include "base/trig.hpp"
#include "support/catch.hpp"

using namespace sugi;

TEST_CASE("portable trigonometry agrees with the C library") {
  for (int step = -400; step <= 400; ++step) {
    const double angle = step * 0.037;
    CHECK(sine(angle) == Approx(std::sin(angle)).margin(1e-12));
    CHECK(cosine(angle) == Approx(std::cos(angle)).margin(1e-12));
  }
}

TEST_CASE("the parts of a split cubic follow the whole") {
  const Cubic whole{{0, 0}, {0, 40}, {80, 10}, {100, 100}};
  CHECK(distance(whole.before(0.3).at(0.5), whole.at(0.15)) < 1e-9);
  CHECK(distance(whole.after(0.3).at(0.5), whole.at(0.65)) < 1e-9);
}

TEST_CASE("a cubic's bounds hold the curve, not its handles") {
  const Box bounds = Cubic{{0, 0}, {40, 0}, {40, 10}, {0, 10}}.bounds();
  CHECK(bounds.right == Approx(30));
  CHECK(bounds.bottom == Approx(10));
}
