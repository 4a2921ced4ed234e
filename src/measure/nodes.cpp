#include "base/ascii.hpp"
#include "base/trig.hpp"
#include "measure/images.hpp"
#include "measure/shapes.hpp"
#include "measure/steps.hpp"
#include "model/stand_ins.hpp"

#include <algorithm>

namespace sugi::measure {
namespace {

constexpr Size kDefaultNodeSize{54, 36};
constexpr double kDefaultDotSize = 3.6;
constexpr double kLeastDotSize = 0.02;
constexpr int kListedSamples = 8;
constexpr double kImageRim = 1;     // on each side
constexpr double kCaptionGap = 3;   // between an image and the label below or above it
constexpr double kRecordExtra = 1;  // in height; dot's records have it
constexpr int kCornersInAMark = 4;
constexpr int kEllipseCorners = 24;

constexpr Bounds kPeripheries{0, 100};
constexpr Bounds kSides{0, 360};
constexpr Bounds kLeans{-100, 100};
constexpr Bounds kSamples{4, 60};

constexpr model::Setting kNameAsLabel{"label", "\\N"};

double wholePoints(double points) { return std::floor(points + 0.5); }

class NodeMeasurer {
 public:
  NodeMeasurer(MeasuredGraph& measured, Values& values, LabelMeasurer& labels, LinkTable& links,
               Budget& budget, const GraphRules& rules)
      : measured_(measured),
        graph_(*measured.graph),
        values_(values),
        labels_(labels),
        links_(links),
        budget_(budget),
        rules_(rules) {
    if (rules.clusterDirections) findFlows();
  }

  void measure(int index) {
    const model::Node& node = graph_.nodes[index];
    budget_.turnTo(node.settings, node.at);
    values_.load(node.settings);
    const model::Setting& label =
        values_.stated(Attr::Label) != nullptr ? *values_.stated(Attr::Label) : kNameAsLabel;
    const Subject subject{graph_.root().name, &node, nullptr, label.value};
    const Style style = values_.style();
    const Shape shape = readShape(style);

    NodeLook& look = measured_.nodes.emplace_back();
    layout::Node& box = measured_.problem.nodes.emplace_back();
    look.identity = links_.readIdentity(values_, subject, "node", index + 1);
    readPaint(style, shape, look);

    LabelOwner owner = readLabelOwner(values_, subject, look.identity.id);
    if (values_.find(Attr::Wrap) != nullptr) owner.wrapping = readWrapping(values_, usualWrapping(shape));
    if (shape.form == Form::Record) {
      measureRecord(shape, label, owner, look, box);
    } else {
      measureFigure(shape, label, owner, look, box);
    }
    look.outerLabel = labels_.measure(values_.find(Attr::XLabel), owner);
    look.link = links_.add(values_, subject, look.identity.id, look.label);
    if (look.link != kNone)
      look.samples = static_cast<int>(values_.number(Attr::SamplePoints, kSamples).value_or(look.samples));

    if (values_.stated(Attr::Vertices) != nullptr) {
      look.listedSamples =
          static_cast<int>(values_.number(Attr::SamplePoints, kSamples).value_or(kListedSamples));
      budget_.spendMarks(std::max(look.listedSamples, look.figure.sides) / kCornersInAMark);
    }

    box.outerLabel = look.outerLabel.size;
    box.ordering = readOrdering(values_);
    box.dock = readDock(values_);
    if (values_.find(Attr::Group) != nullptr) box.group = groups_.number(0, values_.text(Attr::Group));
  }

 private:
  // A record lies across the flow of the first cluster that holds it and has a direction, or of one within
  // that.
  void findFlows() {
    sideways_.resize(graph_.nodes.size());
    std::vector<int> depths(graph_.subgraphs.size(), 0);  // in clusters with a direction
    std::vector<bool> flows(depths.size(), false);
    std::vector<int> claimedAt(graph_.nodes.size(), 0);
    for (int index = 1; index < sizeOf(depths); ++index) {
      const model::Subgraph& subgraph = graph_.subgraphs[index];
      const model::Setting* stated = graph_.find(subgraph.settings.own, Attr::RankDir);
      const bool directs = stated != nullptr && !stated->value.empty() && model::isCluster(graph_, index);
      depths[index] = depths[subgraph.parent] + (directs ? 1 : 0);
      flows[index] =
          directs ? ascii::isOneOf(ascii::trimmed(stated->value), {"lr", "rl"}) : flows[subgraph.parent];
      for (const int node : subgraph.nodes) {
        if (depths[index] <= claimedAt[node]) continue;
        claimedAt[node] = depths[index];
        sideways_[node] = flows[index];
      }
    }
  }

  [[nodiscard]] bool flowsSideways(int node) const {
    const layout::Direction direction = measured_.problem.settings.direction;
    const bool usually =
        direction == layout::Direction::LeftToRight || direction == layout::Direction::RightToLeft;
    return sideways_.empty() ? usually : sideways_[node].value_or(usually);
  }

  [[nodiscard]] Wrapping usualWrapping(const Shape& shape) const {
    const double stated =
        values_.number(Attr::Width, values_.parser().inchBounds()).value_or(0) * kPointsPerInch;
    if (stated == 0) return {kUsualLine};
    const double across = (shape.traits & Shape::kBare) != 0 ? stated : leastSize(shape).width;
    return {std::max(contentWidthOf(shape, across) - 2 * margin(shape).width, 1.0), true};
  }

  // Whether `width` and `height` are those that an earlier drawing gave the whole outline.
  [[nodiscard]] bool hasDrawnSize() const {
    return rules_.drawnBefore && values_.find(Attr::Pos) != nullptr && values_.owns(Attr::Width) &&
           values_.owns(Attr::Height);
  }

  [[nodiscard]] Size drawnSize() const {
    const auto points = [&](Attr key) {
      return values_.number(key, values_.parser().inchBounds()).value_or(0) * kPointsPerInch;
    };
    return {points(Attr::Width), points(Attr::Height)};
  }

  const Shape& namedShape() {
    const model::Setting* setting = values_.find(Attr::Shape);
    if (values_.find(Attr::ShapeFile) != nullptr) return *findShape("box");
    const Shape* shape = findShape(setting != nullptr ? ascii::trimmed(setting->value) : "ellipse");
    if (shape == nullptr || (shape->traits & Shape::kStandIn) != 0) {
      values_.warn((shape == nullptr ? "unknown shape " : "the shape ") + quoted(setting->value) +
                       " is drawn as a box",
                   setting->at);
    }
    return shape != nullptr ? *shape : *findShape("box");
  }

  Shape readShape(const Style& style) {
    Shape shape = namedShape();
    if (style.rounded) shape.traits |= Shape::kRounded;
    if (style.diagonals) shape.traits |= Shape::kDiagonals;
    if (shape.form == Form::Record) return shape;

    if (values_.flag(Attr::Regular)) shape.traits |= Shape::kRegular;
    shape.peripheries =
        static_cast<int>(values_.number(Attr::Peripheries, kPeripheries).value_or(shape.peripheries));
    if ((shape.traits & Shape::kCustom) != 0) {
      shape.sides = static_cast<int>(values_.number(Attr::Sides, kSides).value_or(shape.sides));
      shape.skew = values_.number(Attr::Skew, kLeans).value_or(0);
      shape.distortion = values_.number(Attr::Distortion, kLeans).value_or(0);
    }
    if (shape.form == Form::Box || shape.form == Form::Polygon) {
      shape.orientation += values_.number(Attr::Orientation, kAngles).value_or(0);
      simplify(shape);
    }
    return shape;
  }

  // Whether four sides make a box or a polygon depends on their slant.
  static void simplify(Shape& shape) {
    const bool plain = shape.skew == 0 && shape.distortion == 0;
    const bool upright = static_cast<int>(wholePoints(shape.orientation)) % 90 == 0;
    shape.form = shape.sides == 4 && plain && upright ? Form::Box : Form::Polygon;
    if (shape.sides >= 3) return;
    shape.sides = kSmoothSides;
    if (plain) shape.form = Form::Ellipse;
  }

  void readPaint(const Style& style, const Shape& shape, NodeLook& look) const {
    look.visible = !style.invisible;
    look.pen = {values_.inks({Attr::Color}, kBlack), style.penWidth, style.dash};
    const bool isDot = shape.form == Form::Dot;
    if (!style.filled && !isDot) return;
    look.fill = readFill(budget_, values_, style,
                         values_.inks({Attr::FillColor, Attr::Color}, isDot ? kBlack : kLightGrey));
    const bool boxy = shape.form == Form::Box || shape.form == Form::Record;
    if ((style.blend == Blend::Stripes && !boxy) ||
        (style.blend == Blend::Wedges && shape.form != Form::Ellipse)) {
      look.fill.blend = Blend::Linear;
    }
  }

  [[nodiscard]] Size leastSize(const Shape& shape) const {
    if ((shape.traits & Shape::kBare) != 0) return {};
    const Bounds bounds = values_.parser().inchBounds();
    const std::optional<double> across = values_.number(Attr::Width, bounds);
    const std::optional<double> down = values_.number(Attr::Height, bounds);
    if (shape.form == Form::Dot) {
      const double stated = std::min(across.value_or(kFar), down.value_or(kFar)) * kPointsPerInch;
      const double side = across || down ? std::max(stated, kLeastDotSize) : kDefaultDotSize;
      return {side, side};
    }
    const auto points = [](double inches) { return std::max(wholePoints(inches * kPointsPerInch), 1.0); };
    if ((shape.traits & Shape::kRegular) != 0) {
      const double side =
          across || down ? points(std::max(across.value_or(0), down.value_or(0))) : kDefaultNodeSize.height;
      return {side, side};
    }
    return {across ? points(*across) : kDefaultNodeSize.width,
            down ? points(*down) : kDefaultNodeSize.height};
  }

  [[nodiscard]] Size margin(const Shape& shape) const {
    if ((shape.traits & Shape::kBare) != 0) return {};
    const Size stated = values_.inches(Attr::Margin).value_or(kLabelMargin);
    return {wholePoints(stated.width), wholePoints(stated.height)};
  }

  [[nodiscard]] bool fixesOnlyShape() const { return ascii::equals(values_.text(Attr::FixedSize), "shape"); }

  void measureRecord(const Shape& shape, const model::Setting& label, const LabelOwner& owner, NodeLook& look,
                     layout::Node& box) {
    const Size drawn = hasDrawnSize() ? drawnSize() : Size{};
    const RecordRoom room{hasDrawnSize() ? Size{drawn.width, drawn.height - kRecordExtra} : leastSize(shape),
                          !fixesOnlyShape() && values_.flag(Attr::FixedSize), margin(shape),
                          flowsSideways(sizeOf(measured_.nodes) - 1), !values_.flag(Attr::NoJustify)};
    look.label = labels_.measureRecord(label, owner, room);
    look.figure.form = Form::Record;
    look.figure.rounded = (shape.traits & Shape::kRounded) != 0;
    look.figure.diagonals = (shape.traits & Shape::kDiagonals) != 0;
    look.figure.size = look.label.size;
    box.size = {look.label.size.width, look.label.size.height + kRecordExtra};
  }

  [[nodiscard]] Size withMargin(Size text, Size margins) const {
    if (isEmpty(text)) return {};
    const double step = rules_.quantum;
    const auto quantised = [step](double extent) {
      return step >= kLeastDotSize ? std::ceil(extent / step) * step : extent;
    };
    return {quantised(text.width + 2 * margins.width), quantised(text.height + 2 * margins.height)};
  }

  // The image's piece comes before the label's; its box is set later.
  int addImage(const Shape& shape, Size& content) {
    const model::Setting* setting = values_.find({Attr::ShapeFile, Attr::Image});
    const int piece = setting != nullptr && shape.form != Form::Dot ? labels_.addImage(*setting) : kNone;
    if (piece == kNone) return kNone;
    const Size size = measured_.images[measured_.pieces[piece].item].size;
    content = {size.width + 2 * kImageRim, size.height + 2 * kImageRim};
    return piece;
  }

  // The height that a label at the bottom or top keeps free of the image, without the margin. An image that
  // is stretched to the node's height is a backdrop.
  [[nodiscard]] double captionRoom(const Label& label, double drop) const {
    if (drop == 0 || ascii::isOneOf(values_.text(Attr::ImageScale), {"both", "height"})) return 0;
    const double caption = captionHeight(measured_, label, drop > 0);
    return caption > 0 ? caption + kCaptionGap : 0;
  }

  // `taken` is the height of the room that the caption takes; positive at the bottom, negative at the top.
  void placeImage(Piece& piece, Size room, double taken) const {
    constexpr double kMostTaken = 0.75;  // of the room; beyond that the label lies on the image
    if (std::abs(taken) > kMostTaken * room.height) taken = 0;
    constexpr int kMiddle = 4;
    const int place = values_.choice(Attr::ImagePos, {"tl", "tc", "tr", "ml", "mc", "mr", "bl", "bc", "br"})
                          .value_or(kMiddle);
    const int row = place / 3;
    const int column = place % 3;
    const Size free{room.width, room.height - std::abs(taken)};
    const Size size = scaledImage(measured_.images[piece.item].size, free, values_.text(Attr::ImageScale));
    piece.box = alignedBox(size, boxAround({}, room), {column - 1.0, row - 1.0});
    const Box clear = boxAround({0, -taken / 2}, free);
    piece.box = moved(piece.box, {0, std::max(clear.top - piece.box.top, 0.0) -
                                         std::max(piece.box.bottom - clear.bottom, 0.0)});
  }

  void measureFigure(const Shape& shape, const model::Setting& setting, const LabelOwner& owner,
                     NodeLook& look, layout::Node& box) {
    Size image;
    const int imagePiece = addImage(shape, image);
    if (shape.form != Form::Dot) look.label = labels_.measure(&setting, owner);
    const char location = readLabelLocation(values_);
    const double drop = location == 'b' ? 1 : (location == 't' ? -1 : 0);
    const double caption = imagePiece != kNone ? captionRoom(look.label, drop) : 0;
    Size margins = margin(shape);
    // Icons with captions are sized for dot, which keeps no margin there; without an outline none is missed.
    if (caption > 0 && shape.peripheries == 0 && values_.find(Attr::Margin) == nullptr) margins.height = 0;
    if (caption > 0) image.height += caption + margins.height;
    const Size text = withMargin(look.label.size, margins);
    const bool fixed =
        (shape.traits & Shape::kBare) == 0 && (fixesOnlyShape() || values_.flag(Attr::FixedSize));
    Demand demand{{std::max(text.width, image.width), std::max(text.height, image.height)},
                  leastSize(shape),
                  fixed,
                  drop == 0};
    if (hasDrawnSize() && (shape.traits & Shape::kBare) == 0)
      demand.least = leastForOuter(shape, demand, drawnSize());

    const Fitted fitted = fitShape(shape, demand, measured_.problem.corners);
    budget_.spendMarks(std::max(shape.peripheries - 1, 0) + fitted.figure.corners.count / kCornersInAMark);
    look.figure = fitted.figure;
    setOutline(fitted, box);
    if (fixed) checkFixedSize(look, owner, text, box);

    const double spare =
        std::max((fixed ? fitted.figure.size.height : fitted.room.height) - text.height, 0.0);
    const double width = values_.flag(Attr::NoJustify) ? 0 : fitted.room.width - 2 * margins.width;
    const Point middle{0, drop * spare / 2};
    placeLabel(measured_, look.label, middle, width);
    if (look.label.table) box.table = boxAround(middle, look.label.size);
    if (imagePiece == kNone) return;
    const double belowLabel = (fitted.figure.size.height - spare - look.label.size.height) / 2;
    placeImage(measured_.pieces[imagePiece], fitted.figure.size,
               caption > 0 ? drop * (belowLabel + caption) : 0);
    look.label.pieces = {imagePiece, look.label.pieces.count + 1};
    look.label.startsWithNodeImage = true;
  }

  static void setOutline(const Fitted& fitted, layout::Node& box) {
    const Figure& figure = fitted.figure;
    box.size = fitted.outer;
    if (figure.form == Form::Ellipse || figure.form == Form::Dot) box.outline = layout::Outline::Ellipse;
    if (figure.sides == 0) return;
    box.outline = layout::Outline::Polygon;
    box.firstCorner = figure.corners.first + figure.corners.count - figure.sides;
    box.cornerCount = figure.sides;
  }

  void checkFixedSize(NodeLook& look, const LabelOwner& owner, Size text, layout::Node& box) {
    if (fixesOnlyShape()) {
      keepOutline(box);
      box.size = {std::max(box.size.width, text.width), std::max(box.size.height, text.height)};
    } else if (look.visible && measured_.hasWords(look.label) &&
               (look.label.size.width > look.figure.size.width ||
                look.label.size.height > look.figure.size.height)) {
      values_.warn("the label of node " + quoted(owner.subject.node->name) + " is larger than its fixed size",
                   owner.subject.node->at);
      keepOutline(box);  // the shape stays as it is, and the words get room round it
      look.captionRoom = {std::max(0.0, look.label.size.width - box.size.width),
                          std::max(0.0, look.label.size.height - box.size.height)};
      box.size = {box.size.width + look.captionRoom.width, box.size.height + look.captionRoom.height};
    }
  }

  // As a polygon, the outline no longer follows the node's size.
  void keepOutline(layout::Node& box) {
    if (box.outline == layout::Outline::Polygon) return;
    std::vector<Point>& corners = measured_.problem.corners;
    const Point half{box.size.width / 2, box.size.height / 2};
    box.firstCorner = sizeOf(corners);
    if (box.outline == layout::Outline::Box) {
      corners.insert(corners.end(), {{half.x, -half.y}, {-half.x, -half.y}, {-half.x, half.y}, half});
    } else {
      for (int i = 0; i < kEllipseCorners; ++i) {
        const double angle = 2 * kPi * i / kEllipseCorners;
        corners.push_back({half.x * cosine(angle), -half.y * sine(angle)});
      }
    }
    box.outline = layout::Outline::Polygon;
    box.cornerCount = sizeOf(corners) - box.firstCorner;
  }

  MeasuredGraph& measured_;
  const model::Graph& graph_;
  Values& values_;
  LabelMeasurer& labels_;
  LinkTable& links_;
  Budget& budget_;
  GraphRules rules_;
  std::vector<std::optional<bool>> sideways_;  // for each node, if clusters have their own directions
  model::NameTable groups_;
};

}  // namespace

PortTable measureNodes(MeasuredGraph& measured, Values values, LabelMeasurer& labels, LinkTable& links,
                       Budget& budget, const GraphRules& rules) {
  const std::size_t count = measured.graph->nodes.size();
  measured.nodes.reserve(count);
  measured.problem.nodes.reserve(count);
  measured.runs.reserve(2 * count);
  measured.pieces.reserve(3 * count);
  NodeMeasurer measurer(measured, values, labels, links, budget, rules);
  PortTable ports(measured);
  for (int node = 0; node < measured.graph->nodeCount(); ++node) {
    values.reporter().setSubject("node", measured.graph->nodes[node].name);
    measurer.measure(node);
    ports.add(node, measured.nodes[node].label);
  }
  while (measured.nodes.size() < count) {
    measured.nodes.emplace_back().visible = false;
    measured.problem.nodes.emplace_back().standIn = true;
  }
  return ports;
}

}  // namespace sugi::measure
