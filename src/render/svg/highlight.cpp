// Node i has the class _ni, and its edges and neighbours have _ti ("touches i"). Two rules for each node ask
// with :has() whether it, or one of its edges, is active.
//
// A browser searches the drawing once for each distinct :has() that it reaches, which for all nodes is
// quadratic. So a rule narrows down: it asks for the kind, then for the octal digits of the node's number one
// by one (_dPD: digit D in place P), and only then for the node. That reaches about 8 log n searches.
// Chromium remembers the answers only for :has(x), not for :has(> x).
//
// Edges that are translucent one by one add up to black where they overlap. So a dimmed edge hides its
// shapes, and a copy of all edges (_dim), which is translucent as a whole, shows in their place.
#include "render/svg/highlight.hpp"

#include "base/bezier.hpp"

namespace sugi::render::svg {
namespace {

constexpr std::string_view kActive = ":is(:hover,:focus-within)";

constexpr int kBase = 8;

int digitsFor(std::size_t nodes) {
  constexpr std::size_t kFewNodes = 32;  // among so few, asking for each is fast enough
  int digits = 0;
  for (std::size_t left = nodes; nodes > kFewNodes && left > kBase; left /= kBase) ++digits;
  return digits;
}

}  // namespace

Highlight::Highlight(const scene::Scene& scene)
    : scene_(scene), neighbours_(scene.nodes.size()), digitCount_(digitsFor(scene.nodes.size())) {
  std::vector<std::vector<int>> unordered(scene.nodes.size());
  for (const scene::Group& group : scene.groups) {
    const bool isEdge = group.kind == scene::GroupKind::Edge;
    if (firstNodeOrEdge_ == nullptr && (isEdge || group.kind == scene::GroupKind::Node))
      firstNodeOrEdge_ = &group;
    if (!isEdge || !group.visible) continue;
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

void Highlight::writeDigits(Buffer& out, int node) const {
  for (int place = 0; place < digitCount_; ++place, node /= kBase) out << " _d" << place << node % kBase;
}

void Highlight::writeClasses(Buffer& out, const scene::Group& group) const {
  if (group.kind == scene::GroupKind::Edge) {
    const scene::Edge& edge = scene_.edges[group.object];
    out << " _t" << edge.tail << " _t" << edge.head;
    writeDigits(out, edge.tail);
    writeDigits(out, edge.head);
  } else if (group.kind == scene::GroupKind::Node) {
    out << " _n" << group.object;
    writeDigits(out, group.object);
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
  out << "<polyline fill=\"none\" stroke=\"none\" stroke-width=\"" << kWidth
      << "\" pointer-events=\"stroke\" points=\"";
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

void Highlight::writeCondition(Buffer& out, int node, std::string_view kind, std::string_view role) const {
  if (digitCount_ > 0) out << ":has(" << kind << kActive << ')';
  for (int place = 0, rest = node; place < digitCount_; ++place, rest /= kBase) {
    out << ":has(._d" << place << rest % kBase << kActive << ')';
  }
  out << ":has(" << kind << role << node << kActive << ')';
}

void Highlight::writeRules(Buffer& out, std::string_view scope) const {
  constexpr std::string_view kLit = "{opacity:1;--_lit:1}";
  out << '.' << scope << ">.node{pointer-events:visible}." << scope
      << ">.edge:focus:not(:focus-visible){outline:none}";
  out << '.' << scope << ">.edge :is(path,polygon,polyline,ellipse){opacity:var(--_lit,1)}";
  // :where() keeps this rule weaker than those that light.
  out << '.' << scope << ":where(:has(:is(.node,.edge)" << kActive
      << "))>:where(.node,.edge){opacity:.2;--_lit:0}";
  out << '.' << scope << ":has(:is(.node,.edge)" << kActive << ")>._dim{display:inline}";
  for (int node = 0; node < static_cast<int>(neighbours_.size()); ++node) {
    if (neighbours_[node].empty()) continue;
    writeCondition(out << '.' << scope, node, ".node", "._n");
    writeCondition(out << ">._t" << node << ",." << scope, node, ".edge", "._t");
    out << ">._n" << node << kLit;
  }
  out << '.' << scope << ">:is(.node,.edge)" << kActive << kLit;
}

}  // namespace sugi::render::svg
