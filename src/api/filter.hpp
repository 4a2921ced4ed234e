// From DOT to DOT, for the programs that the command line stands in for. It is not part of the public API.
#pragma once

#include <functional>
#include <utility>

#include "filters/filters.hpp"
#include "sugi/sugi.hpp"

namespace sugi::api {

struct Filter {
  enum class Kind : std::uint8_t { Nop, Tred, Acyclic, Unflatten };

  Kind kind = Kind::Nop;
  filters::Unflattening unflattening{};
  bool writes = true;
};

struct Filtered {
  Output output;  // Tred and Acyclic write nothing of an undirected graph
  std::string name;
  bool directed = true;
  std::vector<std::pair<std::string, std::string>> changed;  // the edges that were removed or reversed
};

// Takes each graph in turn, up to the first error.
void filterEach(std::string_view dot, std::string_view fileName, const Filter& filter, const Limits& limits,
                const std::function<void(const Filtered&)>& take);

}  // namespace sugi::api
