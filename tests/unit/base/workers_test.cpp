#include "base/workers.hpp"

#include <stdexcept>
#include <string>
#include <vector>

#include "support/catch.hpp"

using sugi::Workers;

TEST_CASE("workers run each task once") {
  for (const int threads : {0, 1, 2, 9}) {
    std::vector<int> runs(100, 0);
    Workers(threads).run(100, [&](int task) { ++runs[task]; });
    CHECK(runs == std::vector<int>(100, 1));
  }
}

TEST_CASE("workers pass on the exception of the first task that throws") {
  const auto task = [](int index) {
    if (index >= 7) throw std::runtime_error(std::to_string(index));
  };
  for (const int threads : {1, 4}) CHECK_THROWS_WITH(Workers(threads).run(50, task), "7");
}

TEST_CASE("little work gets few threads") {
  CHECK(Workers(8).forSize(10, 100).count() == 1);
  CHECK(Workers(8).forSize(350, 100).count() == 3);
  CHECK(Workers(8).forSize(5000, 100).count() == 8);
}
