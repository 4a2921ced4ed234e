// Storage for strings that live and die together.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

namespace sugi {

// What it hands out stays in place until the arena is destroyed, also when the arena is moved.
class Arena {
 public:
  char* allocate(std::size_t bytes) {
    if (bytes > capacity_ - used_ || blocks_.empty()) grow(bytes);
    used_ += bytes;
    return blocks_.back().get() + (used_ - bytes);
  }

  std::string_view keep(std::string_view text) {
    if (text.empty()) return {};
    char* copy = allocate(text.size());
    text.copy(copy, text.size());
    return {copy, text.size()};
  }

 private:
  void grow(std::size_t bytes);

  std::vector<std::unique_ptr<char[]>> blocks_;
  std::size_t capacity_ = 0;  // of the last block
  std::size_t used_ = 0;
};

}  // namespace sugi
