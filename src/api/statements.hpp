// What was said to a public Graph. It is recorded, since the options that come before it arrive only later.
#pragma once

#include "model/builder.hpp"
#include "sugi/graph.hpp"

namespace sugi {

struct Graph::Statements {
  enum class Kind : std::uint8_t {
    GraphAttributes,
    NodeDefaults,
    EdgeDefaults,
    Node,
    Edge,
    Subgraph,
    Cluster
  };

  struct Statement {
    Kind kind;
    Subgraph in;
    std::size_t list;  // of `lists`
    std::string_view name;
    std::string_view head;
  };

  GraphHeader header;
  std::vector<Statement> statements;
  std::vector<Attributes> lists{1};  // the first is empty
  Arena names;
  int subgraphCount = 0;
};

namespace api {

// Throws Refusal if a limit is passed.
model::Graph replay(const Graph::Statements& said, std::shared_ptr<const Source> source,
                    const model::Presets& presets);

}  // namespace api
}  // namespace sugi
