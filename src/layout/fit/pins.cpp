#include "layout/fit/pins.hpp"

#include <algorithm>
#include <tuple>

#include "layout/attachment.hpp"
#include "layout/place/pooling.hpp"

namespace sugi::layout::fit {
namespace {

constexpr double kPinPitch = 11;
constexpr double kPinInset = 7;  // from a box's corner

class PinChooser {
 public:
  PinChooser(const Problem& problem, const Grid& grid, const Trunks& trunks)
      : problem_(problem), grid_(grid), trunks_(trunks), pins_(problem.edges.size()) {}

  // Upper ends come first, so that lower ones can line up with them.
  std::vector<std::array<double, 2>> run() {
    for (const int index : {kUpper, kLower}) {
      findTitles(index);
      for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
        gatherEnds(node, index);
        gatherPins(node);
        spreadPins(node, index);
      }
    }
    return std::move(pins_);
  }

 private:
  struct PinEnd {
    int pin;  // ends with the same number share one
    int edge;
    double toward;
    bool passes;  // it leads to a passage
  };

  struct Pin {
    double toward;
    int first;  // its range of the ends
    int end;
  };

  // A cluster's title may reach nearly to the middle of the nodes beside it.
  void findTitles(int index) {
    titleBeside_.assign(grid_.items.size(), {false, false});
    for (const ClusterPlan& plan : grid_.clusters) {
      if (plan.titlePosts[kLeft] == kNone) continue;
      const int layer = grid_.items[plan.titlePosts[kLeft]].layer;
      if (layer != grid_.items[plan.walls[1 - index][kLeft]].layer) continue;
      for (const int side : {kLeft, kRight}) titleBeside_[plan.titlePosts[side]][1 - side] = true;
    }
  }

  void gatherEnds(int node, int index) {
    ends_.clear();
    const int item = grid_.itemOf[node];
    const int edgeCount = sizeOf(problem_.edges);
    for (const int piece : grid_.pieces[1 - index][item]) {
      const int edge = grid_.edgeOfStep[piece];
      const End& end = endOf(problem_.edges[edge], grid_.edges[edge], index);
      pins_[edge][index] = grid_.items[item].x + portOffset(problem_.nodes[node], end);
      if (!isFree(end) || !problem_.edges[edge].visible) continue;
      const int trunk = trunks_.ofEdge[edge];
      const bool atHub = trunks_.kinds[trunk] == (index == kUpper ? Trunk::FromUpper : Trunk::ToLower);
      const int pin = end.shared != kNone ? ~end.shared : atHub ? edgeCount + trunk : edge;
      const Item& far = grid_.items[grid_.farItem(piece, 1 - index)];
      const bool passes = far.kind == SlotKind::Passage;
      ends_.push_back({pin, edge, passes || index == kUpper ? far.x : pins_[edge][kUpper], passes});
    }
    std::stable_sort(ends_.begin(), ends_.end(), [](const PinEnd& a, const PinEnd& b) {
      return std::tuple{a.pin, !a.passes, a.toward, a.edge} < std::tuple{b.pin, !b.passes, b.toward, b.edge};
    });
  }

  // A pin leads to its trunk's lane, or else to the middle of its branches.
  void gatherPins(int node) {
    ownPins_.clear();
    for (int first = 0, end = 0; first < sizeOf(ends_); first = end) {
      while (end < sizeOf(ends_) && ends_[end].pin == ends_[first].pin) ++end;
      const double toward =
          ends_[first].passes ? ends_[first].toward : (ends_[first].toward + ends_[end - 1].toward) / 2;
      ownPins_.push_back({toward - grid_.items[grid_.itemOf[node]].x, first, end});
    }
    std::stable_sort(ownPins_.begin(), ownPins_.end(), [](const Pin& a, const Pin& b) {
      return std::pair{a.toward, a.first} < std::pair{b.toward, b.first};
    });
  }

  [[nodiscard]] double reachOf(int node, int side) const {
    const Node& own = problem_.nodes[node];
    const double half = own.size.width / 2;
    const double reach = own.outline == Outline::Box ? std::max(half - kPinInset, half / 2) : half / 2;
    return titleBeside_[grid_.itemOf[node]][side] ? std::min(reach, kTitlePad / 2) : reach;
  }

  void spreadPins(int node, int index) {
    if (ownPins_.empty()) return;
    const double left = -reachOf(node, kLeft);
    const double right = reachOf(node, kRight);
    const int gaps = sizeOf(ownPins_) - 1;
    const double pitch = gaps * kPinPitch <= right - left ? kPinPitch : (right - left) / gaps;
    pooling_.clear();
    for (int at = 0; at <= gaps; ++at) {
      const double toward = ownPins_[at].toward;
      const bool inLine = toward >= left && toward <= right;
      pooling_.add((inLine ? toward : 0) - at * pitch, inLine ? 1e4 : 1);
    }
    pooling_.finish(left, right - gaps * pitch, [&](int at, double shift) {
      for (int end = ownPins_[at].first; end < ownPins_[at].end; ++end) {
        pins_[ends_[end].edge][index] = grid_.items[grid_.itemOf[node]].x + shift + at * pitch;
      }
    });
  }

  const Problem& problem_;
  const Grid& grid_;
  const Trunks& trunks_;
  std::vector<std::array<double, 2>> pins_;
  std::vector<std::array<bool, 2>> titleBeside_;  // for each item, on its left and right
  std::vector<PinEnd> ends_;
  std::vector<Pin> ownPins_;
  place::Pooling pooling_;
};

}  // namespace

std::vector<std::array<double, 2>> choosePins(const Problem& problem, const Grid& grid,
                                              const Trunks& trunks) {
  return PinChooser(problem, grid, trunks).run();
}

}  // namespace sugi::layout::fit
