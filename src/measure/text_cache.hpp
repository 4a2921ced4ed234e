// What has been worked out from a text. Defaults hand the same text, however long, to many objects.
#pragma once

#include <vector>

#include "model/name_table.hpp"

namespace sugi::measure {

template <typename Value>
class TextCache {
 public:
  // Calls `make` the first time that the text, which must outlive the cache, is met in this scope.
  template <typename Make>
  Value get(std::uint64_t scope, std::string_view text, const Make& make) {
    const auto index = static_cast<std::size_t>(texts_.number(scope, text));
    if (index == values_.size()) values_.push_back(make());
    return values_[index];
  }

 private:
  model::NameTable texts_;
  std::vector<Value> values_;
};

}  // namespace sugi::measure
