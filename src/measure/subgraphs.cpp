#include "base/ascii.hpp"
#include "measure/steps.hpp"
#include "model/stand_ins.hpp"

#include <algorithm>
#include <tuple>

namespace sugi::measure {
namespace {

constexpr double kLaneMargin = 16;

// What holds within a subgraph.
struct Scope {
  int cluster = kNone;
  bool ranked = false;  // it is in a rank group
  layout::EdgeOrder ordering = layout::EdgeOrder::Free;
};

class SubgraphMeasurer {
 public:
  SubgraphMeasurer(MeasuredGraph& measured, Values& values, LabelMeasurer& labels, LinkTable& links,
                   Budget& budget)
      : measured_(measured),
        subgraphs_(measured.graph->subgraphs),
        problem_(measured.problem),
        values_(values),
        labels_(labels),
        links_(links),
        budget_(budget) {}

  ClusterNesting measure() {
    values_.reporter().setSubject({});
    values_.load(subgraphs_.front().settings);
    clustersAllowed_ = values_.choice(Attr::ClusterRank, {"local", "global", "none"}).value_or(0) == 0;
    clusterDirections_ = values_.flag(Attr::ClusterDir);
    newRank_ = values_.flag(Attr::NewRank);
    scopes_.push_back({kNone, false, readOrdering(values_)});
    if (scopes_.front().ordering != layout::EdgeOrder::Free) {
      for (layout::Node& node : problem_.nodes) node.ordering = scopes_.front().ordering;
    }
    for (int index = 1; index < sizeOf(subgraphs_); ++index) measureSubgraph(index);
    ClusterNesting nesting(problem_.clusters);
    for (int index = 1; index < sizeOf(subgraphs_); ++index) claimNodes(index, nesting);
    for (int node = measured_.graph->nodeCount(); const int subgraph : measured_.graph->standsFor)
      problem_.nodes[node++].cluster = scopes_[subgraph].cluster;
    return nesting;
  }

 private:
  [[nodiscard]] bool isCluster(int subgraph) const {
    if (clustersAllowed_ && values_.owns(Attr::Cluster))
      std::ignore = values_.flag(Attr::Cluster);  // for its warning
    return clustersAllowed_ && model::isCluster(*measured_.graph, subgraph);
  }

  // dot ignores the rank of a cluster. "same" has one clear meaning there, but programs write "source" and
  // the like on every cluster and expect nothing of it.
  [[nodiscard]] bool statesRank(bool cluster, const Scope& scope) const {
    if (cluster)
      return values_.owns(Attr::Rank) && (newRank_ || ascii::equals(values_.text(Attr::Rank), "same"));
    return values_.owns(Attr::Rank) || !scope.ranked;
  }

  void measureSubgraph(int index) {
    const model::Subgraph& subgraph = subgraphs_[index];
    budget_.turnTo(subgraph.settings, subgraph.at);
    values_.reporter().setSubject(subgraph.name.empty() ? "" : "subgraph", subgraph.name);
    values_.load(subgraph.settings);
    Scope scope = scopes_[subgraph.parent];
    const bool cluster = isCluster(index);
    if (cluster) {
      addCluster(index, scope.cluster);
      scope.cluster = sizeOf(problem_.clusters) - 1;
    }
    if (statesRank(cluster, scope)) scope.ranked |= addRankGroup(index, scopes_[subgraph.parent].cluster);
    if (scope.ordering == layout::EdgeOrder::Free) scope.ordering = readOrdering(values_);
    scopes_.push_back(scope);
  }

  void addCluster(int index, int parent) {
    const Subject subject{subgraphs_[index].name, nullptr, nullptr, values_.text(Attr::Label)};
    ClusterLook look;
    look.subgraph = index;
    look.identity = links_.readIdentity(values_, subject, "clust", index);
    readPaint(look);
    layout::Cluster& cluster = problem_.clusters.emplace_back();
    cluster.parent = parent;
    cluster.nodesBefore = subgraphs_[index].nodesBefore;
    readOwnAttributes(cluster);
    if (layout::laneKindOf(problem_, sizeOf(problem_.clusters) - 1) != layout::Lanes::None)
      cluster.margin = kLaneMargin;
    cluster.margin = std::floor(readMargin().value_or(cluster.margin));

    LabelOwner owner = readLabelOwner(values_, subject, look.identity.id);
    const double across =
        cluster.least.width > 0 ? std::max(cluster.least.width - 2 * kLabelMargin.width, 1.0) : kUsualLine;
    if (values_.owns(Attr::Wrap)) owner.wrapping = readWrapping(values_, {across, cluster.least.width > 0});
    look.label = labels_.measure(values_.find(Attr::Label), owner);
    look.link = links_.add(values_, subject, look.identity.id, look.label);
    measured_.clusters.push_back(look);
    cluster.title = look.label.size;
    cluster.titleSide = readLabelLocation(values_) == 'b' ? layout::kSouth : layout::kNorth;
    cluster.titleAlign = readLabelAlign(values_);
  }

  // These count only where they are stated.
  void readOwnAttributes(layout::Cluster& cluster) const {
    const auto points = [&](Attr key) {
      return values_.owns(key)
                 ? values_.number(key, values_.parser().inchBounds()).value_or(0) * kPointsPerInch
                 : 0;
    };
    cluster.least = {points(Attr::Width), points(Attr::Height)};
    if (values_.owns(Attr::Lanes)) cluster.lanes = readLanes(values_);
    if (values_.owns(Attr::Dock)) cluster.dock = readDock(values_);
    if (clusterDirections_ && values_.owns(Attr::RankDir)) cluster.direction = readDirection(values_);
  }

  // As in dot, clusters inherit the page's margin, which may well be a pair.
  [[nodiscard]] std::optional<double> readMargin() const {
    const Bounds bounds = values_.parser().pointBounds();
    const model::Setting* margin = values_.find(Attr::Margin);
    if (margin == nullptr || values_.owns(Attr::Margin)) return values_.number(Attr::Margin, bounds);
    std::string_view value = margin->value;
    return values_.parser().takeNumber(*margin, value, bounds);
  }

  void readPaint(ClusterLook& look) const {
    Style style = values_.style();
    if (style.blend == Blend::Wedges) style.blend = Blend::Linear;
    look.visible = !style.invisible;
    look.rounded = style.rounded;
    if (values_.number(Attr::Peripheries, {0, kFar}).value_or(1) >= 1) {
      look.pen = {values_.inks({Attr::PenColor, Attr::Color}, kBlack), style.penWidth, style.dash};
    }
    const Range inks = style.filled ? values_.inks({Attr::FillColor, Attr::Color, Attr::BgColor}, kLightGrey)
                                    : values_.inks({Attr::BgColor});
    look.fill = readFill(budget_, values_, style, inks);
  }

  bool addRankGroup(int index, int cluster) {
    const std::optional<int> kind = values_.choice(Attr::Rank, {"same", "min", "max", "source", "sink"});
    if (!kind) return false;
    layout::RankGroup group{static_cast<layout::RankKind>(*kind), cluster, {}};
    std::vector<int> pending{index};
    while (!pending.empty()) {
      const model::Subgraph& subgraph = subgraphs_[pending.back()];
      pending.pop_back();
      budget_.spendBytes((subgraph.nodes.size() + 1) * sizeof(int));
      group.nodes.insert(group.nodes.end(), subgraph.nodes.begin(), subgraph.nodes.end());
      pending.insert(pending.end(), subgraph.children.begin(), subgraph.children.end());
    }
    std::stable_sort(group.nodes.begin(), group.nodes.end());
    group.nodes.erase(std::unique(group.nodes.begin(), group.nodes.end()), group.nodes.end());
    if (!group.nodes.empty()) problem_.rankGroups.push_back(std::move(group));
    return true;
  }

  // A node that is mentioned in two clusters side by side stays in the first.
  void claimNodes(int index, const ClusterNesting& nesting) {
    const Scope& scope = scopes_[index];
    for (const int member : subgraphs_[index].nodes) {
      layout::Node& node = problem_.nodes[member];
      if (scope.ordering != layout::EdgeOrder::Free) node.ordering = scope.ordering;
      if (node.cluster == kNone || nesting.holds(node.cluster, scope.cluster)) node.cluster = scope.cluster;
    }
  }

  MeasuredGraph& measured_;
  const std::vector<model::Subgraph>& subgraphs_;
  layout::Problem& problem_;
  Values& values_;
  LabelMeasurer& labels_;
  LinkTable& links_;
  Budget& budget_;
  std::vector<Scope> scopes_;  // by subgraph
  bool clustersAllowed_ = true;
  bool clusterDirections_ = false;
  bool newRank_ = false;
};

}  // namespace

ClusterNesting measureSubgraphs(MeasuredGraph& measured, Values values, LabelMeasurer& labels,
                                LinkTable& links, Budget& budget) {
  return SubgraphMeasurer(measured, values, labels, links, budget).measure();
}

}  // namespace sugi::measure
