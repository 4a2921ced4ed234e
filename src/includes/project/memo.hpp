// A cache that many threads fill at once.
#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <unordered_map>

namespace sugi::includes {

// Each value is made once and never moves. It cannot be iterated, so its order never shows.
template <typename Key, typename Value, typename Hash = std::hash<Key>>
class Memo {
 public:
  // `make` may use other memos, but not this one.
  template <typename Make>
  Value& get(const Key& key, const Make& make) {
    Shard& shard = shards_[Hash()(key) % kShards];
    const std::lock_guard lock(shard.mutex);
    const auto found = shard.values.find(key);
    return found != shard.values.end() ? found->second : shard.values.emplace(key, make()).first->second;
  }

 private:
  static constexpr size_t kShards = 31;

  struct Shard {
    std::mutex mutex;
    std::unordered_map<Key, Value, Hash> values;
  };

  std::array<Shard, kShards> shards_;
};

}  // namespace sugi::includes
