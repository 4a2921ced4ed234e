#include "api/kept_layout.hpp"

#include "layout/drivers/conflicts.hpp"
#include "layout/drivers/given.hpp"
#include "layout/labels/covers.hpp"
#include "layout/rank/previous_layout.hpp"

namespace sugi::api {
namespace {

constexpr double kRounding = 0.02;  // of lengths in the data formats
constexpr double kLargestPage = 1e8;
constexpr double kEndSlack = 12;  // an edge may end this far from its node's box

bool holds(const Box& box, Point point, double slack) { return contains(grown(box, slack), point); }

class LayoutKeeper {
 public:
  LayoutKeeper(const parse::EarlierDrawing& earlier, const measure::MeasuredGraph& measured)
      : earlier_(earlier), whole_(*earlier.whole), measured_(measured), problem_(measured.problem) {}

  std::optional<layout::Result> run(Cancellation& cancellation) && {
    keepPage();
    recallConflicts();
    for (int at = 0; at < sizeOf(problem_.clusters); ++at) keepCluster(at);
    for (int at = 0; at < sizeOf(problem_.nodes); ++at) keepNode(at);
    for (int at = 0; fits_ && at < sizeOf(problem_.edges); ++at) keepEdge(at);
    if (!fits_) return std::nullopt;
    layout::findCovers(problem_, result_, cancellation);
    return std::move(result_);
  }

 private:
  void require(bool condition) { fits_ = fits_ && condition; }

  // Control points may lie off the page, but not far.
  Point place(std::optional<Point> point) {
    if (!point) return {};
    const Size page = whole_.size;
    require(holds({0, 0, page.width, page.height}, *point, page.width + page.height));
    return *point - origin_;
  }

  Point label(Size size, std::optional<Point> centre) {
    require(isEmpty(size) || centre.has_value());
    return place(centre);
  }

  // The graph's label has a band of its own beside the layout.
  void keepPage() {
    const Size text = measured_.look.label.size;
    const double band = isEmpty(text) ? 0 : text.height + 2 * measure::kLabelMargin.height;
    origin_.y = measured_.look.labelAtTop ? band : 0;
    result_.size = {whole_.size.width, whole_.size.height - band};
    require(result_.size.height >= 0 && whole_.size.width + whole_.size.height < kLargestPage &&
            !problem_.nodes.empty());
    const layout::Settings& settings = problem_.settings;
    result_.direction =
        settings.maxWidth > 0 && fits_ ? layout::PreviousLayout(problem_).direction() : settings.direction;
    result_.tooWide = settings.maxWidth > 0 && result_.size.width > settings.maxWidth + kRounding;
  }

  // What layout had to leave out is still left out, and still reported.
  void recallConflicts() {
    layout::Problem heeded = problem_;
    heeded.settings.direction = result_.direction;
    layout::dropUnfitParts(heeded, result_.concessions);
    for (const int scope : layout::dropUnfitBands(heeded))
      result_.concessions.push_back({layout::Conflict::BandsAndRanks, scope, kNone});
    result_.clusters = layout::unplacedClusters(heeded);
  }

  void requireWithin(int cluster, Point point) {
    require(cluster == kNone ||
            (result_.clusters[cluster].drawn && holds(result_.clusters[cluster].box, point, kRounding)));
  }

  void keepCluster(int at) {
    const parse::DrawnObject& drawn = whole_.subgraphs[measured_.clusters[at].subgraph];
    layout::PlacedCluster& cluster = result_.clusters[at];
    if (!drawn.box) return;
    const Point low = place(Point{drawn.box->left, drawn.box->top});
    const Point high = place(Point{drawn.box->right, drawn.box->bottom});
    cluster.drawn = true;
    cluster.box = {low.x, low.y, high.x, high.y};
    cluster.title = label(problem_.clusters[at].title, drawn.label);
    requireWithin(problem_.clusters[at].parent, low);
  }

  void keepNode(int at) {
    const layout::Node& node = problem_.nodes[at];
    if (node.standIn) return result_.nodes.push_back({centre(result_.clusters[node.cluster].box), {}});
    const parse::DrawnObject& drawn = whole_.nodes[at];
    const Point middle = place(earlier_.places[at]);
    const Size caption = measured_.nodes[at].captionRoom;
    require(earlier_.places[at] &&
            holds({0, 0, result_.size.width, result_.size.height}, middle, kRounding) &&
            std::abs(drawn.size.width + caption.width - node.size.width) <= kRounding &&
            std::abs(drawn.size.height + caption.height - node.size.height) <= kRounding);
    requireWithin(node.cluster, middle);
    result_.nodes.push_back({middle, label(node.outerLabel, drawn.outerLabel)});
  }

  Point tip(const layout::End& end, std::optional<Point> arrowTip, Point curveEnd) {
    const Point tip = place(arrowTip.value_or(curveEnd));
    const layout::Node& node = problem_.nodes[end.node];
    const int cluster = node.standIn ? node.cluster : end.cluster;
    const Box target = cluster == kNone ? boxAround(result_.nodes[end.node].centre, node.size)
                                        : result_.clusters[cluster].box;
    require((end.arrow == 0 || arrowTip) && holds(target, tip, kEndSlack));
    return tip;
  }

  void keepEdge(int at) {
    const layout::Edge& edge = problem_.edges[at];
    const parse::DrawnObject& drawn = whole_.edges[at];
    const std::vector<Point>& route = earlier_.routes[at];
    layout::RoutedEdge& routed = result_.edges.emplace_back();
    require(route.empty() == (problem_.settings.routing == layout::Routing::None));
    routed.firstPoint = sizeOf(result_.points);
    routed.pointCount = sizeOf(route);
    for (const Point point : route) result_.points.push_back(place(point));
    if (!route.empty()) {
      routed.tailTip = tip(edge.tail, drawn.tailTip, route.front());
      routed.headTip = tip(edge.head, drawn.headTip, route.back());
    }
    routed.label = label(edge.label, drawn.label);
    // A floating label is placed as an outer one, and written as the main one.
    routed.outerLabel = label(edge.outerLabel, drawn.outerLabel ? drawn.outerLabel : drawn.label);
    routed.tailLabel = label(edge.tail.label, drawn.tailLabel);
    routed.headLabel = label(edge.head.label, drawn.headLabel);
  }

  const parse::EarlierDrawing& earlier_;
  const parse::WholeDrawing& whole_;
  const measure::MeasuredGraph& measured_;
  const layout::Problem& problem_;
  layout::Result result_;
  Point origin_;  // of the layout in the drawing
  bool fits_ = true;
};

}  // namespace

std::optional<layout::Result> keptLayout(const parse::EarlierDrawing& earlier,
                                         const measure::MeasuredGraph& measured, Cancellation cancellation) {
  if (!earlier.whole || measured.problem.given) return std::nullopt;
  return LayoutKeeper(earlier, measured).run(cancellation);
}

}  // namespace sugi::api
