#include "base/sort.hpp"

#include <string>

#include "base/random.hpp"
#include "support/catch.hpp"

using namespace sugi;

TEST_CASE("stableSort agrees with std::stable_sort at every size") {
  using Item = std::pair<int, std::string>;
  const auto byKey = [](const Item& a, const Item& b) { return a.first < b.first; };
  Random random(1);
  for (int size = 0; size <= 300; ++size) {
    std::vector<Item> items(size);
    for (int i = 0; i < size; ++i) items[i] = {random.below(1 + size / 4), std::to_string(i)};
    std::vector<Item> expected = items;
    std::stable_sort(expected.begin(), expected.end(), byKey);
    for (int pass = 0; pass < 2; ++pass) {
      stableSort(items.begin(), items.end(), byKey);
      REQUIRE(items == expected);
    }
  }
}
