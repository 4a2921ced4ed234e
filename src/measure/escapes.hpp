// Texts that are put together from others: by the escapes that stand for names (\G, \N, \E, \T, \H and \L),
// or by joining.
#pragma once

#include "base/arena.hpp"
#include "measure/budget.hpp"

namespace sugi::measure {

// The object that a text belongs to.
struct Subject {
  std::string_view graph;  // the name of the graph or cluster
  const model::Node* node = nullptr;
  const model::Edge* edge = nullptr;
  std::string_view label{};  // as written
};

// New texts are kept in the arena.
class Expander {
 public:
  Expander(const model::Graph& graph, Arena& arena, Budget& budget)
      : graph_(graph), arena_(arena), budget_(budget) {}

  // Every other escape stays as it is.
  std::string_view withNames(std::string_view text, const Subject& subject);

  // For links, ids and the text of HTML-like labels: also "\\" and entities.
  std::string_view expanded(std::string_view text, const Subject& subject) {
    return expand(text, subject, false);
  }

  // For tooltips: also \n, \l and \r, which become line ends.
  std::string_view expandedLines(std::string_view text, const Subject& subject) {
    return expand(text, subject, true);
  }

  std::string_view joined(std::string_view first, std::string_view second);

  // "node", 12 gives "node12".
  std::string_view numbered(std::string_view stem, int number);

 private:
  std::string_view expand(std::string_view text, const Subject& subject, bool lineEnds);

  const model::Graph& graph_;
  Arena& arena_;
  Budget& budget_;
};

}  // namespace sugi::measure
