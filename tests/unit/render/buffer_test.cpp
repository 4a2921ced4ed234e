#include "render/buffer.hpp"

#include <limits>

#include "../../support/catch.hpp"

using namespace sugi;
using namespace sugi::render;

namespace {

template <class Part>
std::string spelled(const Part& part) {
  Buffer out;
  out << part;
  return out.take();
}

}  // namespace

TEST_CASE("coordinates have at most two decimals and no trailing zeros") {
  CHECK(spelled(3.0) == "3");
  CHECK(spelled(-0.5) == "-0.5");
  CHECK(spelled(0.05) == "0.05");
  CHECK(spelled(99.996) == "100");
  CHECK(spelled(-0.004) == "0");
  CHECK(spelled(Point{1234567.891, -10}) == "1234567.89,-10");
}

TEST_CASE("coordinates agree with the general printer and with the C library") {
  int wrong = 0;
  for (int hundredths = -1200000; hundredths <= 1200000; hundredths += 37) {
    const double value = hundredths / 100.0;
    if (spelled(value) != spelled(Decimal{value, 2})) ++wrong;
    if (spelled(Fixed{value, 6}) != std::to_string(value)) ++wrong;
    if (spelled(hundredths) != std::to_string(hundredths)) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("extreme numbers stay numbers") {
  CHECK(spelled(std::numeric_limits<double>::quiet_NaN()) == "0");
  CHECK(spelled(-std::numeric_limits<double>::infinity()) == "-10000000000000");
  CHECK(spelled(std::numeric_limits<std::int64_t>::min()) == "-9223372036854775808");
  CHECK(spelled(Decimal{100, 0}) == "100");
  CHECK(spelled(Decimal{100, 3}) == "100");
  CHECK(spelled(Hex{0xb0}) == "b0");
}

TEST_CASE("a buffer keeps its bytes as it grows, and can be used again") {
  Buffer out;
  std::string expected;
  for (int line = 0; line < 5000; ++line) {
    if (line == 100) out.expect(20000);
    out.put("line ", line, ' ', Point{1, 2.5}, std::string("\n"));
    expected += "line " + std::to_string(line) + " 1,2.5\n";
  }
  CHECK(out.take() == expected);
  out << "again" << '!';
  out.truncate(2);
  CHECK(out.view() == "ag");
}
