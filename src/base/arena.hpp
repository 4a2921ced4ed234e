// Storage for strings that live and die together.
#pragma once

#include <memory>
#include <memory_resource>
#include <string_view>

namespace sugi {

// What it hands out stays in place until the arena is destroyed, also when the arena is moved.
class Arena {
 public:
  char* allocate(std::size_t bytes) { return static_cast<char*>(memory_->allocate(bytes, 1)); }

  std::string_view keep(std::string_view text) {
    if (text.empty()) return {};
    char* copy = allocate(text.size());
    text.copy(copy, text.size());
    return {copy, text.size()};
  }

 private:
  using Memory = std::pmr::monotonic_buffer_resource;  // cannot be moved
  std::unique_ptr<Memory> memory_ = std::make_unique<Memory>(std::pmr::new_delete_resource());
};

}  // namespace sugi
