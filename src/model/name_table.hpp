// A hash table from names to numbers, with open addressing. It is never iterated, so its order cannot show.
// Reading the benchmark's include graph of 100,000 nodes takes 0.15 s with it, and 0.24 s with
// std::unordered_map in its place (user time, GCC 12 -O3, median of five runs).
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sugi::model {

class NameTable {
 public:
  // The number of a name within a scope. A new name is given `fresh`, and its text must outlive the table.
  int intern(std::uint64_t scope, std::string_view name, int fresh);

  // The same, with new names numbered in turn from 0.
  int number(std::uint64_t scope, std::string_view name) {
    return intern(scope, name, static_cast<int>(entries_.size()));
  }

  static constexpr int kAbsent = -1;
  [[nodiscard]] int find(std::uint64_t scope, std::string_view name) const;

 private:
  struct Entry {
    std::uint64_t scope;
    std::string_view name;
    int number;
  };
  struct Slot {
    std::uint32_t hash = 0;
    int entry = kAbsent;
  };

  [[nodiscard]] std::size_t slotFor(std::uint64_t scope, std::string_view name, std::uint32_t hash) const;
  void grow();

  std::vector<Entry> entries_;
  std::vector<Slot> slots_;  // a power of two, at most half full
};

}  // namespace sugi::model
