// The graph as its author stated it, for the formats that repeat it. Only they pay for building it.
#pragma once

#include "scene/scene.hpp"
#include "sugi/limits.hpp"

namespace sugi::scene {

struct Attribute {
  std::string_view name;
  std::string_view value;  // as in DOT, without its quotes or outer angle brackets; escapes are not replaced
  bool html = false;
};

using Attributes = std::vector<Attribute>;  // sorted by name, each name once

struct SourceGraph {
  std::string_view name;  // empty if it has none
  int parent = kNone;
  int cluster = kNone;      // indexes Scene::clusters
  Attributes attributes;    // those that it inherits too
  Attributes nodeDefaults;  // in force at its end, inherited ones too
  Attributes edgeDefaults;
  std::vector<int> children;
  std::vector<int> nodes;  // ascending, with those of its children; they index Scene::nodes
  std::vector<int> edges;  // likewise
};

struct Source {
  bool strict = false;
  std::vector<SourceGraph> graphs;  // the root, then its subgraphs in order of declaration

  // All that are in force, defaults too. An edge's ports appear as tailport and headport.
  std::vector<Attributes> nodes;
  std::vector<Attributes> edges;
};

// It needs only Scene::graph, so it also serves a scene that was never laid out.
Source sourceOf(const Scene& scene);

// Defaults and members are repeated for each object, so a small graph can have a huge source. Throws a
// Refusal if it would pass the limits.
void checkSourceSize(const Scene& scene, const Limits& limits);

}  // namespace sugi::scene
