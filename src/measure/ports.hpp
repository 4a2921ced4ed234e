// The fields and cells that edges can name.
#pragma once

#include "measure/measured_graph.hpp"

namespace sugi::measure {

class PortTable {
 public:
  explicit PortTable(const MeasuredGraph& measured) : measured_(measured) {}

  // Nodes come in ascending order, with their labels placed.
  void add(int node, const Label& label);

  // Relative to the node's centre. Case matters only between names that differ in nothing else.
  [[nodiscard]] std::optional<Box> find(int node, std::string_view name) const;

 private:
  struct Port {
    int node = 0;
    int name = 0;  // indexes MeasuredGraph::portNames
    Box box;
  };

  const MeasuredGraph& measured_;
  std::vector<Port> ports_;  // sorted by node, then by name in any case
};

}  // namespace sugi::measure
