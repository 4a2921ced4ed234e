#include "layout/layered/layered_graph.hpp"

#include "layout/layered/label_rows.hpp"
#include "layout/layered/side_room.hpp"

namespace sugi::layout {
namespace {

// In points of layer height, for each layer that a label is from the middle of its edge.
constexpr double kOffCentrePrice = 6;

class LayeredBuilder {
 public:
  LayeredBuilder(const Problem& problem, const Ordering& ordering, const Bundles& bundles)
      : problem_(problem), ordering_(ordering), bundles_(bundles) {}

  LayeredGraph build(Cancellation& cancellation) {
    graph_.vertexOf.resize(problem_.nodes.size());
    graph_.clusters.resize(problem_.clusters.size());
    lastVertexOf_.assign(bundles_.hubs.size(), kNone);
    classifyEdges();
    makeLayers();
    planChains();
    graph_.vertices.reserve(problem_.nodes.size() + graph_.chains.size());
    for (const Ordering::Component& component : ordering_.components) addComponent(component, cancellation);
    linkChains();
    flattenOverlays();
    graph_.ofLayer = Buckets(sizeOf(graph_.layers), sizeOf(graph_.vertices),
                             [&](int vertex) { return graph_.vertices[vertex].layer; });
    reserveSideRoom(problem_, graph_, cancellation);
    return std::move(graph_);
  }

 private:
  [[nodiscard]] const End& end(int edge, Vertical side) const {
    return graph_.endOf(problem_, edge, endAt(side));
  }
  [[nodiscard]] int rankOf(int edge, Vertical side) const { return ordering_.layerOf[end(edge, side).node]; }
  [[nodiscard]] bool isNormal(int edge) const { return graph_.edges[edge].kind == EdgeKind::Normal; }

  int& chainAt(int edge, int layer) {
    return graph_.chains[graph_.edges[edge].firstSegment + layer - layerOfChain(edge, kUp)];
  }

  // Of the first or last vertex. A branch leaves its trunk as late as its label allows.
  [[nodiscard]] int layerOfChain(int edge, Vertical side) const {
    if (!bundles_.isBranch(edge) || side == bundles_.ownEndOf(edge)) return layerOfRank_[rankOf(edge, side)];
    return layerOfRank_[rankOf(edge, opposite(side))] +
           stepOf(side) * (isEmpty(problem_.edges[edge].label) ? 1 : 2);
  }

  void classifyEdges() {
    graph_.edges.resize(problem_.edges.size());
    labelsBeside_.resize(ordering_.separations.size());
    for (int index = 0; index < sizeOf(problem_.edges); ++index) {
      const Edge& edge = problem_.edges[index];
      LayeredEdge& layered = graph_.edges[index];
      const int span = ordering_.layerOf[edge.head.node] - ordering_.layerOf[edge.tail.node];
      layered.reversed = span < 0;
      layered.plain = isPlain(edge.tail) && isPlain(edge.head);
      if (span == 0) layered.kind = edge.isLoop() ? EdgeKind::SelfLoop : EdgeKind::Flat;
      if (ordering_.bypasses[index]) layered.kind = EdgeKind::Bypass;
      if (edge.isOverlay()) layered.kind = EdgeKind::Free;
      if (isNormal(index) && bundles_.buses && bundles_.hubOf(index) != Hub::None)
        layered.trunk = bundles_.trunkOf(index);
      if (isEmpty(edge.label) || !isNormal(index) || (std::abs(span) > 1 && !bundles_.buses)) continue;
      const Vertical own = bundles_.buses ? bundles_.ownEndOf(index) : kDown;
      labelsBeside_[rankOf(index, own)][opposite(own)] = true;
    }
  }

  void makeLayers() {
    for (int rank = 0; rank < sizeOf(ordering_.separations); ++rank) {
      const int count =
          (rank > 0 && labelsBeside_[rank - 1][kDown] ? 1 : 0) + (labelsBeside_[rank][kUp] ? 1 : 0);
      Layer layer;
      layer.separations = ordering_.separations[rank] / (count + 1);
      for (int done = 0; done < count; ++done) graph_.layers.emplace_back(layer).ofLabels = true;
      layerOfRank_.push_back(sizeOf(graph_.layers));
      graph_.layers.push_back(layer);
    }
  }

  void planChains() {
    heights_.assign(graph_.layers.size(), 0);
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      double& height = heights_[layerOfRank_[ordering_.layerOf[node]]];
      height = std::max(height, problem_.nodes[node].size.height);
    }
    labelLayer_.assign(problem_.edges.size(), kNone);
    int chainLength = 0;
    for (int edge = 0; edge < sizeOf(problem_.edges); ++edge) {
      if (!isNormal(edge)) continue;
      LayeredEdge& layered = graph_.edges[edge];
      layered.firstSegment = chainLength;
      layered.chainLength = layerOfChain(edge, kDown) - layerOfChain(edge, kUp) + 1;
      chainLength += layered.chainLength;
      if (layered.chainLength == 3) chooseLabelLayer(edge);
    }
    for (int edge = 0; edge < sizeOf(problem_.edges); ++edge) {
      if (graph_.edges[edge].chainLength > 3) chooseLabelLayer(edge);
    }
    graph_.chains.resize(chainLength);
    if (graph_.layers.size() > layerOfRank_.size()) labelRows_.emplace(problem_, ordering_, bundles_, graph_);
  }

  // Near the middle of the edge, where it makes the layer least taller. With buses it is next to a node,
  // whose room holds it, so that no column must give way.
  void chooseLabelLayer(int edge) {
    const Size label = problem_.edges[edge].label;
    if (isEmpty(label)) return;
    if (const Vertical own = bundles_.ownEndOf(edge); bundles_.buses) {
      labelLayer_[edge] = layerOfRank_[rankOf(edge, own)] - stepOf(own);
      return;
    }
    const int top = layerOfRank_[rankOf(edge, kUp)];
    const int bottom = layerOfRank_[rankOf(edge, kDown)];
    double least = kFar;
    for (int layer = top + 1; layer < bottom; ++layer) {
      const double price = std::max(0.0, label.height - heights_[layer]) +
                           kOffCentrePrice * std::abs(layer - (top + bottom) / 2.0);
      if (price >= least) continue;
      least = price;
      labelLayer_[edge] = layer;
    }
    heights_[labelLayer_[edge]] = std::max(heights_[labelLayer_[edge]], label.height);
  }

  void addComponent(const Ordering::Component& component, Cancellation& cancellation) {
    graph_.components.emplace_back();
    for (int at = 0; at < sizeOf(component.rows); ++at) {
      const int rank = component.firstLayer + at;
      const std::vector<LayerEntry>& entries = component.rows[at];
      cancellation.count(sizeOf(entries));
      if (at > 0 && labelsBeside_[rank - 1][kDown])
        addLabelRow(layerOfRank_[rank - 1] + 1, labelRows_->beside(component.rows[at - 1], kDown, entries));
      if (at > 0 && labelsBeside_[rank][kUp]) {
        addLabelRow(layerOfRank_[rank] - 1, bundles_.buses
                                                ? labelRows_->beside(entries, kUp, component.rows[at - 1])
                                                : labelRows_->between(row(), entries));
      }
      startRow(layerOfRank_[rank]);
      for (const auto [kind, owner] : entries) {
        for (int each = owner; each != kNone;
             each = kind == EntryKind::Dummy ? ordering_.nextParallel[each] : kNone)
          addEntry({kind, each});
      }
    }
  }

  void addLabelRow(int layer, std::span<const LayerEntry> entries) {
    startRow(layer);
    for (const LayerEntry entry : entries) addEntry(entry);
  }

  VertexRow& row() { return graph_.components.back().back(); }

  void startRow(int layer) {
    graph_.components.back().push_back({layer, sizeOf(graph_.vertices), sizeOf(graph_.vertices)});
  }

  int add(LayerEntry entry) {
    const int index = row().end++;
    if (entry.kind == EntryKind::RightBorder) open_ = problem_.clusters[entry.owner].parent;
    LayerVertex& vertex =
        graph_.vertices.emplace_back(LayerVertex{entry.kind, Hub::None, entry.owner, row().layer, open_});
    if (entry.kind == EntryKind::LeftBorder) open_ = entry.owner;
    Size size;
    if (entry.kind == EntryKind::Node) {
      graph_.vertexOf[entry.owner] = index;
      size = problem_.nodes[entry.owner].size;
    } else if (entry.kind == EntryKind::Label) {
      graph_.edges[entry.owner].labelVertex = index;
      size = problem_.edges[entry.owner].label;
    } else if (vertex.isBorder()) {
      auto& borders = graph_.clusters[entry.owner].borders;
      const Horizontal side = sideOfBorder(entry.kind);
      borders[kDown][side] = index;
      if (borders[kUp][side] == kNone) borders[kUp][side] = index;
    }
    vertex.across.fill(static_cast<float>(size.width / 2));
    vertex.along.fill(static_cast<float>(size.height / 2));
    if (const Horizontal side = problem_.settings.labelSide;
        vertex.isBorder() && sideOfBorder(entry.kind) == side)
      vertex.across[side] = static_cast<float>(problem_.clusters[entry.owner].loops.width);
    return index;
  }

  void addEntry(LayerEntry entry) {
    if (entry.kind != EntryKind::Dummy) return void(add(entry));
    const int edge = entry.owner;
    const int layer = row().layer;
    const bool labelled = labelLayer_[edge] == layer;
    if (!labelled && bundles_.hubOf(edge) != Hub::None) return addToBundle(edge, layer);
    const bool labelFirst = problem_.settings.labelSide == kLeft;
    if (labelled && labelFirst) add({EntryKind::Label, edge});
    chainAt(edge, layer) = add({EntryKind::Dummy, edge});
    if (labelled && !labelFirst) add({EntryKind::Label, edge});
  }

  void addToBundle(int edge, int layer) {
    int& vertex = lastVertexOf_[bundles_.ofEdge[edge]];
    const bool joins = vertex >= row().first && vertex + 1 == sizeOf(graph_.vertices);
    if (!joins) vertex = add({EntryKind::Dummy, edge});
    if (joins || bundles_.buses) graph_.vertices[vertex].bundle = bundles_.hubOf(edge);
    chainAt(edge, layer) = vertex;
  }

  // An overlay within one row gets room like any flat edge.
  void flattenOverlays() {
    const auto componentOf = [&](const End& end) {
      const auto startsBefore = [&](int at) {
        return graph_.components[at].front().first <= graph_.vertexOf[end.node];
      };
      return countWhile(sizeOf(graph_.components), startsBefore);
    };
    for (int index = 0; index < sizeOf(problem_.edges); ++index) {
      const Edge& edge = problem_.edges[index];
      if (edge.isOverlay() && edge.visible && rankOf(index, kUp) == rankOf(index, kDown) &&
          componentOf(edge.tail) == componentOf(edge.head))
        graph_.edges[index].kind = EdgeKind::Flat;
    }
  }

  // Between parallel edges there is no room for an end label.
  void putLabelledOutside(std::span<int> segments) const {
    const auto isBare = [&](int segment) {
      const Edge& edge = problem_.edges[graph_.edgeOfSegment[segment]];
      return isEmpty(edge.tail.label) && isEmpty(edge.head.label);
    };
    if (segments.size() < 3 || std::all_of(segments.begin() + 1, segments.end() - 1, isBare)) return;
    const auto labelled = std::stable_partition(segments.begin(), segments.end(), isBare);
    std::rotate(segments.begin(), segments.end() - (segments.end() - labelled) / 2, segments.end());
  }

  void linkChains() {
    graph_.edgeOfSegment.resize(graph_.chains.size());
    std::vector<bool> isLast(graph_.chains.size(), false);
    for (int edge = 0; edge < sizeOf(problem_.edges); ++edge) {
      if (!isNormal(edge)) continue;
      const LayeredEdge& layered = graph_.edges[edge];
      std::fill_n(graph_.edgeOfSegment.begin() + layered.firstSegment, layered.chainLength, edge);
      for (const Vertical side : {kUp, kDown}) {
        const int layer = layerOfChain(edge, side);
        chainAt(edge, layer) = layer == layerOfRank_[rankOf(edge, side)]
                                   ? graph_.vertexOf[end(edge, side).node]
                                   : chainAt(layered.trunk, layer);
      }
      isLast[layered.firstSegment + layered.chainLength - 1] = true;
    }
    for (const Vertical side : {kUp, kDown}) {
      graph_.segments[side] = Buckets(sizeOf(graph_.vertices), sizeOf(graph_.chains), [&](int segment) {
        return isLast[segment] ? kNone : graph_.farVertex(segment, opposite(side));
      });
      for (int vertex = 0; vertex < sizeOf(graph_.vertices); ++vertex) {
        const auto segments = graph_.segments[side].edit(vertex);
        if (segments.size() < 2) continue;
        std::sort(segments.begin(), segments.end(), [&](int a, int b) {
          return std::pair{graph_.farVertex(a, side), a} < std::pair{graph_.farVertex(b, side), b};
        });
        if (segments.size() > 2)
          forEachRun(
              segments, [&](int segment) { return graph_.farVertex(segment, side); },
              [&](std::span<int> parallel) { putLabelledOutside(parallel); });
      }
    }
  }

  const Problem& problem_;
  const Ordering& ordering_;
  const Bundles& bundles_;
  std::vector<int> lastVertexOf_;  // for each bundle
  LayeredGraph graph_;
  std::vector<Both<Vertical, bool>> labelsBeside_;  // for each rank, which is a layer of the ordering

  std::vector<int> layerOfRank_;
  std::vector<double> heights_;  // for each layer
  std::vector<int> labelLayer_;  // for each edge
  std::optional<LabelRows> labelRows_;
  int open_ = kNone;  // the cluster that the next vertex stands in
};

}  // namespace

LayeredGraph buildLayeredGraph(const Problem& problem, const Ordering& ordering, const Bundles& bundles,
                               Cancellation& cancellation) {
  return LayeredBuilder(problem, ordering, bundles).build(cancellation);
}

std::vector<Both<Horizontal, int>> boxesBeside(const LayeredGraph& graph) {
  std::vector<Both<Horizontal, int>> boxes(graph.vertices.size());
  for (int layer = 0; layer < sizeOf(graph.layers); ++layer) {
    const std::span<const int> row = graph.ofLayer[layer];
    for (const Horizontal side : {kLeft, kRight}) {
      for (int done = 0, last = kNone; done < sizeOf(row); ++done) {
        const int vertex = row[side == kLeft ? done : sizeOf(row) - 1 - done];
        boxes[vertex][side] = last;
        if (graph.vertices[vertex].kind != EntryKind::Dummy) last = vertex;
      }
    }
  }
  return boxes;
}

}  // namespace sugi::layout
