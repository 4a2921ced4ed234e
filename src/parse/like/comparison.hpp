// Finds out whether an earlier drawing is of the very graph in hand, and if so reads the rest of its layout.
// Colours, links and the like may differ, but not what layout depends on, nor the order of nodes and edges.
#pragma once

#include <array>
#include <optional>

#include "base/cancellation.hpp"
#include "base/geometry.hpp"
#include "model/graph.hpp"
#include "model/name_table.hpp"

namespace sugi::parse {

// What a drawing says of one object, beside its place or route. Labels are given by their centre.
struct DrawnObject {
  std::optional<Box> box;  // of a cluster
  Size size;               // of a node
  std::optional<Point> label;
  std::optional<Point> outerLabel;
  std::optional<Point> tailLabel;
  std::optional<Point> headLabel;
  std::optional<Point> tailTip;
  std::optional<Point> headTip;
};

// The arrays match the graph's, without its stand-ins for clusters.
struct WholeDrawing {
  Size size;
  std::vector<DrawnObject> subgraphs;
  std::vector<DrawnObject> nodes;
  std::vector<DrawnObject> edges;
};

// The attributes of one object, with its defaults filled in.
class AttributeValues {
 public:
  void set(model::Attr key, std::string_view value);
  void assign(const model::Graph& graph, model::Settings settings);
  void assign(const model::Graph& graph, const model::Edge& edge);
  void clear();

  // Empty if it is not set.
  [[nodiscard]] std::string_view operator[](model::Attr key) const {
    return values_[static_cast<std::size_t>(key)];
  }
  [[nodiscard]] std::span<const model::Attr> keys() const { return keys_; }

 private:
  std::array<std::string_view, model::kAttrCount> values_{};
  std::vector<model::Attr> keys_;
};

// Takes the earlier drawing's objects: the root first, and nodes and edges each in their order.
class Comparison {
 public:
  Comparison(const model::Graph& graph, Cancellation& cancellation);

  void addRoot(const AttributeValues& values);
  // `nodes` includes those of its descendants, each once.
  void addSubgraph(std::string_view name, std::span<const int> nodes, const AttributeValues& values);
  void addNode(std::string_view name, const AttributeValues& values);
  void addEdge(int tail, int head, const AttributeValues& values);
  // All of the above, from DOT.
  void addGraph(const model::Graph& earlier);

  std::optional<WholeDrawing> finish() &&;

 private:
  void compare(const AttributeValues& earlier, model::Owner owner);
  [[nodiscard]] std::optional<Point> pointAt(std::string_view text) const;
  [[nodiscard]] DrawnObject read(const AttributeValues& values) const;

  const model::Graph& graph_;
  Cancellation& cancellation_;
  bool same_ = false;  // so far
  std::array<double, 4> bounds_{};
  model::NameTable subgraphs_;  // those that layout heeds, by their nodes and name
  int unmatchedSubgraphs_ = 0;
  AttributeValues current_;
  WholeDrawing drawing_;
};

}  // namespace sugi::parse
