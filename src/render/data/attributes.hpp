// The model's settings as the data formats list them: sorted, and with the defaults filled in.
#pragma once

#include <string_view>
#include <vector>

#include "render/data/data.hpp"

namespace sugi::render::data {

struct Attribute {
  std::string_view name;
  std::string_view value;  // as in model::Setting
  bool html = false;
};

using Attributes = std::vector<Attribute>;  // sorted by name, each name once

// Null if there is none of that name.
const Attribute* find(const Attributes& attributes, std::string_view name);

// Adds or replaces, and keeps the order.
void set(Attributes& attributes, const Attribute& attribute);

// In the order of scene::Part, from its body on.
constexpr std::string_view kDrawings[] = {"_draw_", "_ldraw_", "_tdraw_", "_hdraw_", "_tldraw_", "_hldraw_"};

// Whether the attribute holds drawing operations.
bool isDrawing(std::string_view name);

// Unless the detail is Stated, the results of an earlier layout are left out.
class AttributeReader {
 public:
  AttributeReader(const DataInput& input, Detail detail, Cancellation& cancellation);

  [[nodiscard]] Attributes ofGraph(int subgraph);
  [[nodiscard]] Attributes ofNode(int node);
  [[nodiscard]] Attributes ofEdge(int edge);  // its ports appear as tailport and headport

  // What is in force after a `node [...]` or `edge [...]` statement.
  [[nodiscard]] Attributes overridden(const Attributes& defaults, model::ListId list);

  // Stated as dot does; otherwise a node that lacks a default label could not say so.
  void addDefaultLabel(Attributes& attributes) const;

 private:
  const Attributes& sorted(model::ListId list);

  const DataInput& input_;
  Detail detail_;
  Cancellation& cancellation_;
  std::vector<Attributes> sorted_;  // by list; empty until it is needed
};

}  // namespace sugi::render::data
