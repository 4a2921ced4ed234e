// The C API: the geometry of a drawing.
#include "api/c_handles.hpp"

using sugi::Geometry;

// The C structs point into `geometry`, and into the two lists after it.
struct sugi_geometry {
  Geometry geometry;
  std::vector<sugi_point> points;
  std::vector<sugi_field> fields;

  sugi_page page;
  std::vector<sugi_node> nodes;
  std::vector<sugi_edge> edges;
  std::vector<sugi_cluster> clusters;
};

namespace {

sugi_point inC(sugi::Point point) { return {point.x, point.y}; }

sugi_box inC(const sugi::Box& box) { return {box.left, box.top, box.right, box.bottom}; }

sugi_object inC(const Geometry::Object& object) {
  const sugi::SourceRange& source = object.source;
  return {object.id.c_str(), object.order, source.line, source.column, source.endLine, source.endColumn};
}

void addNodes(sugi_geometry& made) {
  std::size_t count = 0;
  for (const Geometry::Node& node : made.geometry.nodes) count += node.fields.size();
  made.fields = std::vector<sugi_field>(count);
  made.nodes = std::vector<sugi_node>(made.geometry.nodes.size());
  sugi_field* nextField = made.fields.data();
  sugi_node* next = made.nodes.data();
  for (const Geometry::Node& node : made.geometry.nodes) {
    *next++ = {inC(node),          node.name.c_str(), node.cluster,        nextField,
               node.fields.size(), inC(node.box),     inC(node.outerLabel)};
    for (const Geometry::Field& field : node.fields) *nextField++ = {inC(field.box), field.port.c_str()};
  }
}

void addEdges(sugi_geometry& made) {
  std::size_t count = 0;
  for (const Geometry::Edge& edge : made.geometry.edges) count += edge.curve.size();
  made.points = std::vector<sugi_point>(count);
  made.edges = std::vector<sugi_edge>(made.geometry.edges.size());
  sugi_point* nextPoint = made.points.data();
  sugi_edge* next = made.edges.data();
  for (const Geometry::Edge& edge : made.geometry.edges) {
    *next++ = {inC(edge),           edge.tail,          edge.head,
               nextPoint,           edge.curve.size(),  inC(edge.tailTip),
               inC(edge.headTip),   inC(edge.label),    inC(edge.outerLabel),
               inC(edge.tailLabel), inC(edge.headLabel)};
    for (const sugi::Point point : edge.curve) *nextPoint++ = inC(point);
  }
}

void addClusters(sugi_geometry& made) {
  made.clusters = std::vector<sugi_cluster>(made.geometry.clusters.size());
  sugi_cluster* next = made.clusters.data();
  for (const Geometry::Cluster& cluster : made.geometry.clusters)
    *next++ = {inC(cluster), cluster.name.c_str(), cluster.parent, inC(cluster.box), inC(cluster.title)};
}

template <class Part>
const Part* partAt(const sugi_geometry* geometry, std::vector<Part> sugi_geometry::*parts,
                   std::size_t index) {
  return geometry != nullptr && index < (geometry->*parts).size() ? &(geometry->*parts)[index] : nullptr;
}

template <class Part, class Found>
const Part* twinOf(const Found* found, const std::vector<Found>& among, const std::vector<Part>& twins) {
  return found != nullptr ? &twins[found - among.data()] : nullptr;
}

}  // namespace

sugi_geometry* sugi_drawing_geometry(const sugi_drawing* drawing) {
  if (drawing == nullptr) return nullptr;
  return sugi::api::contained([&] {
    auto made = std::make_unique<sugi_geometry>();
    const Geometry& geometry = made->geometry = drawing->drawing.geometry();
    const auto [a, b, c, d, e, f] = geometry.toPixels;
    made->page = {geometry.size.width,    geometry.size.height, geometry.pixels.width,
                  geometry.pixels.height, {a, b, c, d, e, f},   static_cast<int>(geometry.direction)};
    addNodes(*made);
    addEdges(*made);
    addClusters(*made);
    return made.release();
  });
}

void sugi_geometry_free(sugi_geometry* geometry) { delete geometry; }

const sugi_page* sugi_geometry_page(const sugi_geometry* geometry) {
  return geometry != nullptr ? &geometry->page : nullptr;
}

const sugi_node* sugi_geometry_node(const sugi_geometry* geometry, size_t index) {
  return partAt(geometry, &sugi_geometry::nodes, index);
}

const sugi_edge* sugi_geometry_edge(const sugi_geometry* geometry, size_t index) {
  return partAt(geometry, &sugi_geometry::edges, index);
}

const sugi_cluster* sugi_geometry_cluster(const sugi_geometry* geometry, size_t index) {
  return partAt(geometry, &sugi_geometry::clusters, index);
}

const sugi_node* sugi_geometry_find_node(const sugi_geometry* geometry, const char* name) {
  if (geometry == nullptr || name == nullptr) return nullptr;
  return twinOf(geometry->geometry.node(name), geometry->geometry.nodes, geometry->nodes);
}

const sugi_edge* sugi_geometry_find_edge(const sugi_geometry* geometry, const char* tail, const char* head) {
  if (geometry == nullptr || tail == nullptr || head == nullptr) return nullptr;
  return twinOf(geometry->geometry.edge(tail, head), geometry->geometry.edges, geometry->edges);
}

const sugi_cluster* sugi_geometry_find_cluster(const sugi_geometry* geometry, const char* name) {
  if (geometry == nullptr || name == nullptr) return nullptr;
  return twinOf(geometry->geometry.cluster(name), geometry->geometry.clusters, geometry->clusters);
}
