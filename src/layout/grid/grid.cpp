#include "layout/grid/grid.hpp"

#include <algorithm>

#include "layout/attachment.hpp"
#include "layout/frame.hpp"

namespace sugi::layout {
namespace {

// In points of layer height, for each layer that a label is from the middle of its edge.
constexpr double kOffCentrePrice = 6;

class GridBuilder {
 public:
  GridBuilder(const Problem& problem, const Arrangement& arrangement, const Trunks* trunks)
      : problem_(problem), arrangement_(arrangement), trunks_(trunks) {}

  Grid build() {
    grid_.itemOf.resize(problem_.nodes.size());
    grid_.clusters.resize(problem_.clusters.size());
    if (trunks_ != nullptr) lastItemOf_.assign(trunks_->kinds.size(), kNone);
    planCourses();
    makeLayers();
    planSteps();
    grid_.items.reserve(arrangement_.slots.size());
    for (int part = 0; part + 1 < sizeOf(arrangement_.parts); ++part) addPart(part);
    grid_.partStarts.push_back(sizeOf(grid_.rows));
    linkSteps();
    return std::move(grid_);
  }

 private:
  struct Crosser {  // something that goes through a layer of labels
    double key;
    int serial;
    Slot slot;
  };

  [[nodiscard]] const End& end(int edge, int index) const {
    return endOf(problem_.edges[edge], grid_.edges[edge], index);
  }
  [[nodiscard]] int rankOf(int edge, int index) const { return arrangement_.layerOf[end(edge, index).node]; }
  [[nodiscard]] bool goesThrough(int edge) const { return grid_.edges[edge].course == Course::Through; }

  int& stepAt(int edge, int layer) {
    return grid_.steps[grid_.edges[edge].firstStep + layer - layerOfRank_[rankOf(edge, kUpper)]];
  }

  void planCourses() {
    grid_.edges.resize(problem_.edges.size());
    labelsAbove_.assign(arrangement_.steps.size(), false);
    for (int index = 0; index < sizeOf(problem_.edges); ++index) {
      const Edge& edge = problem_.edges[index];
      EdgePlan& plan = grid_.edges[index];
      const int span = arrangement_.layerOf[edge.head.node] - arrangement_.layerOf[edge.tail.node];
      plan.reversed = span < 0;
      plan.plain = isPlain(edge.tail) && isPlain(edge.head);
      if (span == 0) plan.course = edge.tail.node == edge.head.node ? Course::Loop : Course::Arch;
      if (arrangement_.bypasses[index]) plan.course = Course::Bypass;
      if (isEmpty(edge.label) || !goesThrough(index)) continue;
      if (std::abs(span) == 1 || inTrunk(index)) labelsAbove_[branchRank(index)] = hasLabelLayers_ = true;
    }
  }

  [[nodiscard]] Trunk trunkKind(int edge) const {
    return trunks_ == nullptr ? Trunk::None : trunks_->kinds[trunks_->ofEdge[edge]];
  }
  [[nodiscard]] bool inTrunk(int edge) const { return trunkKind(edge) != Trunk::None; }

  // The rank above which an edge runs on its own, and where its label cannot be taken for the trunk's.
  [[nodiscard]] int branchRank(int edge) const {
    return trunkKind(edge) == Trunk::ToLower ? rankOf(edge, kUpper) + 1 : rankOf(edge, kLower);
  }

  void makeLayers() {
    for (int rank = 0; rank < sizeOf(arrangement_.steps); ++rank) {
      Layer layer;
      layer.steps = arrangement_.steps[rank] / (labelsAbove_[rank] ? 2 : 1);
      if (labelsAbove_[rank]) grid_.layers.push_back(layer);
      layerOfRank_.push_back(sizeOf(grid_.layers));
      grid_.layers.push_back(layer);
    }
  }

  void planSteps() {
    heights_.assign(grid_.layers.size(), 0);
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      double& height = heights_[layerOfRank_[arrangement_.layerOf[node]]];
      height = std::max(height, problem_.nodes[node].size.height);
    }
    labelLayer_.assign(problem_.edges.size(), kNone);
    int stepCount = 0;
    for (int edge = 0; edge < sizeOf(problem_.edges); ++edge) {
      if (!goesThrough(edge)) continue;
      EdgePlan& plan = grid_.edges[edge];
      plan.firstStep = stepCount;
      plan.stepCount = layerOfRank_[rankOf(edge, kLower)] - layerOfRank_[rankOf(edge, kUpper)] + 1;
      stepCount += plan.stepCount;
      if (plan.stepCount == 3) chooseLabelLayer(edge);
    }
    for (int edge = 0; edge < sizeOf(problem_.edges); ++edge) {
      if (grid_.edges[edge].stepCount > 3) chooseLabelLayer(edge);
    }
    grid_.steps.resize(stepCount);
    if (hasLabelLayers_) {
      endingAt_ = Buckets(sizeOf(problem_.nodes), sizeOf(problem_.edges),
                          [&](int edge) { return goesThrough(edge) ? end(edge, kLower).node : kNone; });
    }
  }

  // Near the middle of the edge, where it makes the layer least taller.
  void chooseLabelLayer(int edge) {
    const Size label = problem_.edges[edge].label;
    if (isEmpty(label)) return;
    const int top = layerOfRank_[rankOf(edge, kUpper)];
    const int bottom = layerOfRank_[rankOf(edge, kLower)];
    double least = kFar;
    for (int layer = top + 1; layer < bottom; ++layer) {
      if (inTrunk(edge) && layer != layerOfRank_[branchRank(edge)] - 1) continue;
      const double price = std::max(0.0, label.height - heights_[layer]) +
                           kOffCentrePrice * std::abs(layer - (top + bottom) / 2.0);
      if (price >= least) continue;
      least = price;
      labelLayer_[edge] = layer;
    }
    heights_[labelLayer_[edge]] = std::max(heights_[labelLayer_[edge]], label.height);
  }

  void addPart(int part) {
    const auto [firstRank, firstRow] = arrangement_.parts[part];
    grid_.partStarts.push_back(sizeOf(grid_.rows));
    for (int row = firstRow; row < arrangement_.parts[part + 1].firstRow; ++row) {
      const int rank = firstRank + row - firstRow;
      const std::span<const Slot> slots(arrangement_.slots.data() + arrangement_.rowStarts[row],
                                        arrangement_.slots.data() + arrangement_.rowStarts[row + 1]);
      if (row > firstRow && labelsAbove_[rank]) addLabelRow(layerOfRank_[rank] - 1, slots);
      startRow(layerOfRank_[rank]);
      for (const Slot slot : slots) {
        if (slot.kind != SlotKind::Passage) {
          add(slot);
          continue;
        }
        for (int edge = slot.owner; edge != kNone; edge = arrangement_.nextParallel[edge]) addPassage(edge);
      }
    }
  }

  [[nodiscard]] double shareOf(const End& end) const {
    const Node& node = problem_.nodes[end.node];
    return portShare(portOffset(node, end), node.size.width);
  }

  // Edges and walls pass in the order of their midpoints, which adds no crossing. With trunks, whose
  // buses run right across, they keep the order of the row below, so that a label stays by its node.
  void addLabelRow(int layer, std::span<const Slot> below) {
    const ItemRow above = grid_.rows.back();
    crossers_.clear();
    const auto cross = [&](Slot slot, double upperPlace, double lowerPlace) {
      const double upper = (upperPlace - above.first + 0.5) / (above.end - above.first);
      const double lower = (lowerPlace + 0.5) / sizeOf(below);
      const double key = trunks_ != nullptr ? lower : upper + lower;
      crossers_.push_back({key, sizeOf(crossers_), slot});
    };
    const auto crossEdge = [&](int edge, double lowerPlace) {
      const End& upper = end(edge, kUpper);
      const bool starts = layerOfRank_[rankOf(edge, kUpper)] == above.layer;
      cross({SlotKind::Passage, edge},
            starts ? grid_.itemOf[upper.node] + shareOf(upper) : stepAt(edge, above.layer), lowerPlace);
    };
    for (int at = 0; at < sizeOf(below); ++at) {
      const Slot slot = below[at];
      if (slot.kind == SlotKind::Node) {
        for (const int edge : endingAt_[slot.owner]) crossEdge(edge, at + shareOf(end(edge, kLower)));
      } else if (slot.kind == SlotKind::Passage) {
        for (int edge = slot.owner; edge != kNone; edge = arrangement_.nextParallel[edge])
          crossEdge(edge, at);
      } else if (grid_.clusters[slot.owner].isDrawn()) {
        cross(slot,
              grid_.clusters[slot.owner].walls[kLower][slot.kind == SlotKind::LeftWall ? kLeft : kRight], at);
      }
    }
    std::stable_sort(crossers_.begin(), crossers_.end(), [](const Crosser& a, const Crosser& b) {
      return std::pair{a.key, a.serial} < std::pair{b.key, b.serial};
    });
    startRow(layer);
    for (const Crosser& crosser : crossers_) {
      if (crosser.slot.kind == SlotKind::Passage) {
        addPassage(crosser.slot.owner);
      } else {
        add(crosser.slot);
      }
    }
  }

  void startRow(int layer) { grid_.rows.push_back({layer, sizeOf(grid_.items), sizeOf(grid_.items)}); }

  int add(Slot slot) {
    const int index = grid_.rows.back().end++;
    if (slot.kind == SlotKind::RightWall) open_ = problem_.clusters[slot.owner].parent;
    Item& item =
        grid_.items.emplace_back(Item{slot.kind, Trunk::None, slot.owner, grid_.rows.back().layer, open_});
    if (slot.kind == SlotKind::LeftWall) open_ = slot.owner;
    Size size;
    if (slot.kind == SlotKind::Node) {
      grid_.itemOf[slot.owner] = index;
      size = problem_.nodes[slot.owner].size;
    } else if (slot.kind == SlotKind::Label) {
      grid_.edges[slot.owner].labelItem = index;
      size = problem_.edges[slot.owner].label;
    } else if (item.isWall()) {
      auto& walls = grid_.clusters[slot.owner].walls;
      const int side = slot.kind == SlotKind::LeftWall ? kLeft : kRight;
      walls[kLower][side] = index;
      if (walls[kUpper][side] == kNone) walls[kUpper][side] = index;
    }
    item.across.fill(static_cast<float>(size.width / 2));
    item.along.fill(static_cast<float>(size.height / 2));
    return index;
  }

  void addPassage(int edge) {
    const int layer = grid_.rows.back().layer;
    const bool labelled = labelLayer_[edge] == layer;
    if (!labelled && trunks_ != nullptr) return addToTrunk(edge, layer);
    if (!labelled && problem_.settings.concentrate && joinTrunk(edge, layer)) return;
    const bool labelFirst = outerSign(problem_.settings.direction) < 0;
    if (labelled && labelFirst) add({SlotKind::Label, edge});
    stepAt(edge, layer) = add({SlotKind::Passage, edge});
    if (labelled && !labelFirst) add({SlotKind::Label, edge});
  }

  void addToTrunk(int edge, int layer) {
    int& item = lastItemOf_[trunks_->ofEdge[edge]];
    if (item < grid_.rows.back().first) {
      item = add({SlotKind::Passage, edge});
      grid_.items[item].trunk = trunkKind(edge);
    }
    stepAt(edge, layer) = item;
  }

  // A trunk only branches or only gathers, so that no edge can be mistaken for one that does not exist.
  bool joinTrunk(int edge, int layer) {
    if (grid_.rows.back().first == grid_.rows.back().end) return false;
    Item& last = grid_.items.back();
    if (last.kind != SlotKind::Passage || labelLayer_[last.owner] == layer) return false;
    const int other = last.owner;
    if (grid_.edges[edge].reversed != grid_.edges[other].reversed) return false;
    if (problem_.edges[edge].visible != problem_.edges[other].visible) return false;
    const auto sameEnd = [&](int index) {
      return end(edge, index).node == end(other, index).node && isPlain(end(edge, index)) &&
             isPlain(end(other, index));
    };
    const auto gathered = [&](int which) {
      return layer - 1 > layerOfRank_[rankOf(which, kUpper)] &&
             grid_.items[stepAt(which, layer - 1)].trunk == Trunk::ToLower;
    };
    if (last.trunk != Trunk::ToLower && sameEnd(kUpper) && !gathered(edge) && !gathered(other)) {
      last.trunk = Trunk::FromUpper;
    } else if (last.trunk != Trunk::FromUpper && sameEnd(kLower)) {
      last.trunk = Trunk::ToLower;
    } else {
      return false;
    }
    stepAt(edge, layer) = sizeOf(grid_.items) - 1;
    return true;
  }

  void linkSteps() {
    grid_.edgeOfStep.resize(grid_.steps.size());
    std::vector<bool> isLast(grid_.steps.size(), false);
    for (int edge = 0; edge < sizeOf(problem_.edges); ++edge) {
      if (!goesThrough(edge)) continue;
      const EdgePlan& plan = grid_.edges[edge];
      std::fill_n(grid_.edgeOfStep.begin() + plan.firstStep, plan.stepCount, edge);
      grid_.steps[plan.firstStep] = grid_.itemOf[end(edge, kUpper).node];
      grid_.steps[plan.firstStep + plan.stepCount - 1] = grid_.itemOf[end(edge, kLower).node];
      isLast[plan.firstStep + plan.stepCount - 1] = true;
    }
    for (const int side : {kUpper, kLower}) {
      grid_.pieces[side] = Buckets(sizeOf(grid_.items), sizeOf(grid_.steps), [&](int piece) {
        return isLast[piece] ? kNone : grid_.farItem(piece, 1 - side);
      });
    }
  }

  const Problem& problem_;
  const Arrangement& arrangement_;
  const Trunks* trunks_;
  std::vector<int> lastItemOf_;  // for each trunk
  Grid grid_;
  std::vector<bool> labelsAbove_;  // for each rank, which is a layer of the arrangement
  bool hasLabelLayers_ = false;
  std::vector<int> layerOfRank_;
  std::vector<double> heights_;  // for each layer
  std::vector<int> labelLayer_;  // for each edge
  Buckets endingAt_;             // for each node, the edges from above
  std::vector<Crosser> crossers_;
  int open_ = kNone;  // the cluster that the next item stands in
};

}  // namespace

Grid buildGrid(const Problem& problem, const Arrangement& arrangement, const Trunks* trunks) {
  return GridBuilder(problem, arrangement, trunks).build();
}

}  // namespace sugi::layout
