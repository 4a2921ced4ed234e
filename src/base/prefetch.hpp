// For loops that jump about in arrays larger than the cache.
#pragma once

#include <cstddef>

namespace sugi {

// Starts loading an object that will be read soon. Any address will do, null too.
template <class Object>
void prefetch([[maybe_unused]] const Object* object) {
#if defined(__GNUC__) && !defined(__wasm__)
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t offset = 0; offset < sizeof(Object); offset += kCacheLine)
    __builtin_prefetch(reinterpret_cast<const char*>(object) + offset);
#endif
}

}  // namespace sugi
