// The attributes that layout adds to the author's, as DOT and JSON both write them.
#pragma once

#include <vector>

#include "render/data/attributes.hpp"
#include "render/data/operations.hpp"

namespace sugi::render::data {

// Adds nothing for Detail::Stated.
class Annotation {
 public:
  Annotation(const DataInput& input, Detail detail, Syntax syntax, const Context& context);

  // These add an object's attributes to a list. Their values last until the next call.
  void addToGraph(int graph, Attributes& list);
  void addToNode(int node, Attributes& list);
  void addToEdge(int edge, Attributes& list);

 private:
  struct Field {
    std::string_view name;
    std::size_t start;  // in values_; it ends where the next one starts
  };

  Buffer& field(std::string_view name);
  void addPosition(std::string_view name, const Box& label);
  void writeBox(Point topLeft, Point bottomRight);
  void finish(int group, Attributes& list);

  const scene::Scene* scene_;
  Detail detail_;
  Syntax syntax_;
  int version_ = kLatestXdot;
  Axes axes_;
  Cancellation& cancellation_;
  std::vector<int> clusterOf_;   // by subgraph; kNone for others
  std::vector<int> groupOf_[4];  // by kind and object; kNone for what is not drawn
  std::vector<Field> fields_;
  Buffer values_;
};

}  // namespace sugi::render::data
