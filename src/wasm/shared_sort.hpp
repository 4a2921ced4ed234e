// Each call of a standard sort with its own comparison is another copy of the algorithm, and together they
// were an eighth of the module. These more constrained overloads send them all to one copy.
// The order is the same, since sugi's sorts are stable or their comparisons total.
// Adding to namespace std is safe only because the version of Emscripten is pinned.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <type_traits>

namespace sugi::wasm {

using Less = bool (*)(void* comparison, void* a, void* b);

void sortStably(void* items, std::size_t count, std::size_t itemSize, Less less, void* comparison);

template <class Iterator>
concept OverPlainItems = std::contiguous_iterator<Iterator> &&
    std::is_trivially_copy_constructible_v<std::iter_value_t<Iterator>> &&
    std::is_trivially_destructible_v<std::iter_value_t<Iterator>>;

}  // namespace sugi::wasm

namespace std {

template <class Iterator, class Comparison>
requires sugi::wasm::OverPlainItems<Iterator>
void stable_sort(Iterator first, Iterator last, Comparison comparison) {
  using Item = iter_value_t<Iterator>;
  const sugi::wasm::Less less = [](void* erased, void* a, void* b) -> bool {
    return (*static_cast<Comparison*>(erased))(*static_cast<Item*>(a), *static_cast<Item*>(b));
  };
  sugi::wasm::sortStably(to_address(first), last - first, sizeof(Item), less, &comparison);
}

template <class Iterator>
requires sugi::wasm::OverPlainItems<Iterator>
void stable_sort(Iterator first, Iterator last) { std::stable_sort(first, last, less<>()); }

template <class Iterator, class Comparison>
requires sugi::wasm::OverPlainItems<Iterator>
void sort(Iterator first, Iterator last, Comparison comparison) { std::stable_sort(first, last, comparison); }

template <class Iterator>
requires sugi::wasm::OverPlainItems<Iterator>
void sort(Iterator first, Iterator last) { std::stable_sort(first, last, less<>()); }

}  // namespace std
