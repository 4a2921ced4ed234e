// The one entry to measuring: from the graph as stated to typed looks, label boxes and the layout problem.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/diagnostics.hpp"
#include "measure/positions.hpp"
#include "sugi/limits.hpp"

namespace sugi::measure {

struct Context {
  const text::FontSet& fonts;  // must outlive the measured graph
  Reporter& reporter;
  Limits limits{};
  std::function<std::optional<std::string>(std::string_view path)> readFile{};  // empty: there are no images
  bool dropScriptUrls = true;

  // Why the output cannot show an image, with the way out; empty if it can. The bytes last as long as the
  // measured graph.
  std::function<std::string(std::string_view bytes)> faultOfImage{};

  std::function<bool()> cancelled{};  // asked once for every so much work; true throws Cancelled
  Positions positions = Positions::Ignored;
};

// The nodes and edges of the problem are numbered as those of the graph. Faulty values are warned about and
// replaced; a Refusal is thrown only when the graph as a whole passes a limit.
MeasuredGraph measure(const model::Graph& graph, const Context& context);

}  // namespace sugi::measure
