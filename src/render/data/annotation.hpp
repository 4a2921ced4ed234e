// The attributes that layout adds to the author's, as DOT and JSON both write them.
#pragma once

#include <algorithm>
#include <vector>

#include "render/data/data.hpp"
#include "render/data/operations.hpp"
#include "scene/source.hpp"

namespace sugi::render::data {

// Null if there is none of that name.
const scene::Attribute* find(const scene::Attributes& attributes, std::string_view name);

// Adds or replaces, and keeps the order.
void set(scene::Attributes& attributes, const scene::Attribute& attribute);

inline bool holds(const std::vector<int>& ascending, int member) {
  return std::binary_search(ascending.begin(), ascending.end(), member);
}

// Whether the attribute holds drawing operations.
bool isDrawing(std::string_view name);

class Annotation {
 public:
  Annotation(const scene::Scene& scene, Detail detail, Syntax syntax, bool yDown);

  // The author's graph, without the results of any earlier layout if this one replaces them.
  [[nodiscard]] const scene::Source& source() const { return source_; }

  // These add an object's attributes to a list. Their values last until the next call.
  void addToGraph(int graph, scene::Attributes& list);
  void addToNode(int node, scene::Attributes& list);
  void addToEdge(int edge, scene::Attributes& list);

 private:
  struct Field {
    std::string_view name;
    std::size_t start;  // in values_; it ends where the next one starts
  };

  void normalise();
  Buffer& field(std::string_view name);
  void addPosition(std::string_view name, const Box& label);
  void writeBox(Point topLeft, Point bottomRight);
  void finish(int group, scene::Attributes& list);

  const scene::Scene& scene_;
  Detail detail_;
  Syntax syntax_;
  Axes axes_;
  scene::Source source_;
  std::vector<int> groupOf_[4];  // by kind and object; kNone for what is not drawn
  std::vector<Field> fields_;
  Buffer values_;
};

}  // namespace sugi::render::data
