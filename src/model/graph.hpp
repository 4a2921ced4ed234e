// The graph as its author stated it. Objects are numbered in order of first mention.
// All text is valid UTF-8 and lives as long as the graph. Values are as DOT defines them: \" and continued
// lines are resolved, every other backslash is kept, and an HTML string lacks its outer angle brackets.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.hpp"
#include "base/diagnostics.hpp"
#include "model/attributes.hpp"

namespace sugi::model {

// One name=value.
struct Setting {
  std::string_view name;
  std::string_view value;
  Offset at = kNowhere;  // of the value's first character, inside any quote or bracket
  Attr key = Attr::Unknown;
  bool html = false;
};

// Names an immutable list of settings in which no name occurs twice. Ids are dense and lists are shared,
// among objects under the same defaults and usually among objects with the same text in brackets, so what is
// worked out from a list can be cached by its id.
using ListId = std::uint32_t;
constexpr ListId kEmptyList = 0;

// An object's settings: `own` overrides `inherited`. An empty value asks for the built-in default.
struct Settings {
  ListId inherited = kEmptyList;  // the defaults in force where the object was first mentioned
  ListId own = kEmptyList;

  friend bool operator==(const Settings&, const Settings&) = default;
};

// Where an object is best shown in the source. Of its statements the most telling holds.
struct Statement {
  enum class Tells : std::uint8_t { Mention, Object, Attributes, Label };

  Offset start = kNowhere;
  Offset end = kNowhere;
  Tells tells = Tells::Mention;

  // A later label replaces an earlier one.
  void consider(Statement other) {
    if (start == kNowhere || other.tells > tells || other.tells == Tells::Label) *this = other;
  }
};

struct Node {
  std::string_view name;
  Settings settings;
  Offset at = kNowhere;
  Statement statement{};
};

struct Edge {
  int tail = 0;
  int head = 0;
  Settings settings;
  int subgraph = 0;  // in which it was first stated
  Offset at = kNowhere;

  // "port", "compass" or "port:compass", whether written after the node or given as tailport and headport.
  std::string_view tailPort;
  std::string_view headPort;
  Statement statement{};
};

constexpr int kRoot = 0;
constexpr int kNoParent = -1;

struct Subgraph {
  std::string_view name;  // empty: anonymous
  int parent = kNoParent;
  Settings settings;  // inherits its parent's as they were when it was first opened

  // What its own node [...] and edge [...] statements add up to. Only the data formats need them.
  ListId nodeDefaults = kEmptyList;
  ListId edgeDefaults = kEmptyList;

  // Those mentioned directly in it, each once, in order of mention; the nodes of its descendants belong to it
  // too. Empty for the root, which holds every node.
  std::vector<int> nodes;
  std::vector<int> children;
  int nodesBefore = 0;  // how many had been mentioned when it was first opened
  Offset at = kNowhere;
  Statement statement{};
};

struct Graph {
  bool directed = true;
  bool strict = false;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Subgraph> subgraphs;  // the root is the first; parents come before their children

  // The last of `nodes` may be stand-ins, through which edges end at a cluster: the subgraph of each. They
  // have no settings, and are in no subgraph.
  std::vector<int> standsFor;

  std::vector<Setting> listed;                  // all lists, end to end
  std::vector<std::uint32_t> listBounds{0, 0};  // list i spans listBounds[i] to listBounds[i + 1]
  std::shared_ptr<const Source> source;
  Arena arena;

  [[nodiscard]] const Subgraph& root() const { return subgraphs[kRoot]; }
  [[nodiscard]] int nodeCount() const {
    return static_cast<int>(nodes.size() - standsFor.size());
  }  // real ones
  [[nodiscard]] std::size_t listCount() const { return listBounds.size() - 1; }

  [[nodiscard]] std::span<const Setting> list(ListId id) const {
    return {listed.data() + listBounds[id], listBounds[id + 1] - listBounds[id]};
  }

  // These return null if the attribute is not set.
  [[nodiscard]] const Setting* find(ListId id, Attr key) const {
    for (const Setting& setting : list(id)) {
      if (setting.key == key) return &setting;
    }
    return nullptr;
  }

  [[nodiscard]] const Setting* find(Settings settings, Attr key) const {
    const Setting* own = find(settings.own, key);
    return own != nullptr ? own : find(settings.inherited, key);
  }
};

}  // namespace sugi::model
