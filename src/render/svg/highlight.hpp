// highlight=true: style rules that bring out what is next to the node or edge under the pointer or in focus.
#pragma once

#include <vector>

#include "render/buffer.hpp"
#include "scene/scene.hpp"

namespace sugi::render::svg {

class Highlight {
 public:
  explicit Highlight(const scene::Scene& scene);

  // The dimmed copy of the edges goes before it, and so above the clusters. Null if there is none.
  const scene::Group* firstNodeOrEdge() const { return firstNodeOrEdge_; }

  // The classes by which the rules find a group, each after a space.
  void writeClasses(Buffer& out, const scene::Group& group) const;

  // An unpainted band along an edge's curve, since a thin line is hard to point at.
  void writeBand(Buffer& out, const scene::Edge& edge) const;

  void writeRules(Buffer& out, std::string_view scope) const;

 private:
  void writeDigits(Buffer& out, int node) const;
  void writeCondition(Buffer& out, int node, std::string_view kind, std::string_view role) const;

  const scene::Scene& scene_;
  const scene::Group* firstNodeOrEdge_ = nullptr;
  std::vector<std::vector<int>> neighbours_;  // of each node through visible edges, ascending
  int digitCount_;                            // how many digits of its number lead to a node
};

}  // namespace sugi::render::svg
