// The escapes that stand for names: \G, \N, \E, \T, \H and \L.
#pragma once

#include "measure/workshop.hpp"

namespace sugi::measure {

// The object that a text belongs to.
struct Subject {
  std::string_view graph;  // the name of the graph or cluster
  const model::Node* node = nullptr;
  const model::Edge* edge = nullptr;
  std::string_view label{};  // as written
};

// Every other escape stays as it is.
std::string_view withNames(Workshop& shop, std::string_view text, const Subject& subject);

// For links, ids and the text of HTML-like labels: also "\\" and entities.
std::string_view expanded(Workshop& shop, std::string_view text, const Subject& subject);

// For tooltips: also \n, \l and \r, which become line ends.
std::string_view expandedLines(Workshop& shop, std::string_view text, const Subject& subject);

}  // namespace sugi::measure
