// Node i has the class _ni, and its edges and neighbours have _ti ("touches i").
#include "render/svg/highlight.hpp"

#include "base/bezier.hpp"

namespace sugi::render::svg {

Highlight::Highlight(const scene::Scene& scene) : scene_(scene), neighbours_(scene.nodes.size()) {
  std::vector<std::vector<int>> unordered(scene.nodes.size());
  for (const scene::Group& group : scene.groups) {
    if (group.kind != scene::GroupKind::Edge || !group.visible) continue;
    const scene::Edge& edge = scene.edges[group.object];
    unordered[edge.tail].push_back(edge.head);
    unordered[edge.head].push_back(edge.tail);
  }
  // Transposing a symmetric relation sorts it.
  for (int node = 0; node < static_cast<int>(unordered.size()); ++node) {
    for (const int other : unordered[node]) {
      if (neighbours_[other].empty() || neighbours_[other].back() != node) neighbours_[other].push_back(node);
    }
  }
}

void Highlight::writeClasses(Buffer& out, const scene::Group& group) const {
  if (group.kind == scene::GroupKind::Edge) {
    const scene::Edge& edge = scene_.edges[group.object];
    out << " _t" << edge.tail << " _t" << edge.head;
  } else if (group.kind == scene::GroupKind::Node) {
    out << " _n" << group.object;
    for (const int other : neighbours_[group.object]) out << " _t" << other;
  }
}

void Highlight::writeBand(Buffer& out, const scene::Edge& edge) const {
  constexpr double kWidth = 8;
  constexpr double kTolerance = 2;
  const std::span<const Point> curve = scene_.pointsOf(edge.curve);
  if (curve.empty()) return;
  const auto corner = [&](Point point) {
    out << nearest(point.x) << ',' << nearest(point.y - scene_.page.size.height);
  };
  out << "<polyline fill=\"none\" stroke-width=\"" << kWidth << "\" pointer-events=\"stroke\" points=\"";
  corner(curve.front());
  for (std::size_t at = 0; at + 3 < curve.size(); at += 3) {
    // Wang's bound on the number of chords.
    const Cubic cubic = Cubic::of(&curve[at]);
    const double bend = std::max(length(cubic.from - cubic.fromHandle * 2 + cubic.toHandle),
                                 length(cubic.fromHandle - cubic.toHandle * 2 + cubic.to));
    const int chords = 1 + static_cast<int>(std::min(std::sqrt(0.75 * bend / kTolerance), 63.0));
    for (int chord = 1; chord <= chords; ++chord) {
      out << ' ';
      corner(cubic.at(static_cast<double>(chord) / chords));
    }
  }
  out << "\"/>";
}

void Highlight::writeRules(Buffer& out, std::string_view scope) const {
  constexpr std::string_view kActive = ":is(:hover,:focus-within)";
  out << '.' << scope << ">.node{pointer-events:visible}";
  out << '.' << scope << ":where(:has(>:is(.node,.edge)" << kActive << "))>:where(.node,.edge){opacity:.2}";
  for (std::size_t node = 0; node < neighbours_.size(); ++node) {
    if (neighbours_[node].empty()) continue;
    out << '.' << scope << ":has(>._n" << node << kActive << ")>._t" << node << ',';
    out << '.' << scope << ":has(>.edge._t" << node << kActive << ")>._n" << node << "{opacity:1}";
  }
  out << '.' << scope << '>' << kActive << "{opacity:1}";
}

}  // namespace sugi::render::svg
