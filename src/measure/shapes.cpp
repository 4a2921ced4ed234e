// The sizes are fitted to measurements of dot's output.
#include "measure/shapes.hpp"

#include "base/ascii.hpp"
#include "base/trig.hpp"

namespace sugi::measure {
namespace {

constexpr double kRootTwo = 1.4142135623730951;
constexpr double kCylinderStretch = 1.375;  // room for the lid and the foot
constexpr double kLongestMitre = 20;        // in gaps between peripheries

// Of a regular five-pointed star, as shares of its width.
constexpr int kStarCorners = 10;
constexpr double kStarHeight = 0.9510565162951535;
constexpr Size kStarRoom{0.3819660112501051, 0.22451398828979266};

constexpr Shape polygonShape(std::string_view name, int sides, double orientation = 0, double distortion = 0,
                             double skew = 0) {
  return {name, Form::Polygon, 0, 1, sides, orientation, distortion, skew};
}

constexpr Shape standInShape(std::string_view name) { return {name, Form::Box, Shape::kStandIn}; }

// The commonest come first.
constexpr Shape kShapes[] = {
    {"box"},
    {"record", Form::Record},
    {"ellipse", Form::Ellipse},
    {"plain", Form::Box, Shape::kBare, 0},
    {"plaintext", Form::Box, 0, 0},
    {"none", Form::Box, 0, 0},
    {"rect"},
    {"rectangle"},
    {"mrecord", Form::Record, Shape::kRounded},
    {"oval", Form::Ellipse},
    {"circle", Form::Ellipse, Shape::kRegular},
    {"doublecircle", Form::Ellipse, Shape::kRegular, 2},
    {"point", Form::Dot, Shape::kRegular},
    {"square", Form::Box, Shape::kRegular},
    {"polygon", Form::Polygon, Shape::kCustom},
    polygonShape("diamond", 4, 45),
    polygonShape("triangle", 3),
    polygonShape("invtriangle", 3, 180),
    polygonShape("trapezium", 4, 0, -0.4),
    polygonShape("invtrapezium", 4, 180, -0.4),
    polygonShape("parallelogram", 4, 0, 0, 0.6),
    polygonShape("house", 5, 0, -0.64),
    polygonShape("invhouse", 5, 180, -0.64),
    polygonShape("pentagon", 5),
    polygonShape("hexagon", 6),
    polygonShape("septagon", 7),
    polygonShape("octagon", 8),
    polygonShape("egg", kSmoothSides, 0, -0.3),
    {"doubleoctagon", Form::Polygon, 0, 2, 8},
    {"tripleoctagon", Form::Polygon, 0, 3, 8},
    {"mdiamond", Form::Polygon, Shape::kDiagonals, 1, 4, 45},
    {"msquare", Form::Box, Shape::kRegular | Shape::kDiagonals},
    {"mcircle", Form::Ellipse, Shape::kRegular | Shape::kDiagonals},
    {"star", Form::Star},
    {"underline", Form::Underline},
    {"cylinder", Form::Cylinder},
    {"note", Form::Note},
    {"tab", Form::Tab},
    {"folder", Form::Folder},
    {"box3d", Form::Box3d},
    {"component", Form::Component},
    {"cds", Form::Cds},
    {"rarrow", Form::RightArrow},
    {"larrow", Form::LeftArrow},
    {"rpromoter", Form::RightPromoter},
    {"lpromoter", Form::LeftPromoter},
    {"custom"},
    {"epsf"},
    standInShape("promoter"),
    standInShape("terminator"),
    standInShape("utr"),
    standInShape("primersite"),
    standInShape("restrictionsite"),
    standInShape("fivepoverhang"),
    standInShape("threepoverhang"),
    standInShape("noverhang"),
    standInShape("assembly"),
    standInShape("signature"),
    standInShape("insulator"),
    standInShape("ribosite"),
    standInShape("rnastab"),
    standInShape("proteasesite"),
    standInShape("proteinstab"),
};

bool isRound(Form form) { return form == Form::Ellipse || form == Form::Polygon; }

// The radius of the circle inside a regular polygon, as a share of that round it.
double insideShare(const Shape& shape) { return shape.form == Form::Polygon ? cosine(kPi / shape.sides) : 1; }

Size starAround(double width) { return {width, width * kStarHeight}; }

Size sizeAround(const Shape& shape, const Demand& demand) {
  const auto [width, height] = demand.content;
  if (shape.form == Form::Cylinder) return {width, height * kCylinderStretch};
  if (shape.form == Form::Star)
    return starAround(std::max(width / kStarRoom.width, height / kStarRoom.height));
  if (!isRound(shape.form)) return demand.content;

  // An ellipse that is high anyway need not be so wide.
  Size ellipse{width * kRootTwo, height * kRootTwo};
  if (demand.least.height > ellipse.height && demand.centred) {
    const double share = height / demand.least.height;
    ellipse = {width / std::sqrt(1 - share * share), height};
  }
  const double inside = insideShare(shape);
  return {ellipse.width / inside, ellipse.height / inside};
}

Size roomWithin(const Shape& shape, Size size, Size content, Size needed) {
  const double down = content.height + std::max(size.height - needed.height, 0.0);
  if (shape.form == Form::Star) return {size.width * kStarRoom.width, content.height};
  if (!isRound(shape.form)) return {size.width, down};
  const double inside = insideShare(shape);
  const double share = std::min(content.height / (size.height * inside), 1.0);
  return {size.width * inside * std::sqrt(1 - share * share), down};
}

Point onUnitCircle(double radians) { return {cosine(radians), -sine(radians)}; }

Size extentOf(std::span<const Point> corners) {
  Size extent;
  for (const Point corner : corners)
    extent = {std::max(extent.width, 2 * std::abs(corner.x)),
              std::max(extent.height, 2 * std::abs(corner.y))};
  return extent;
}

// A regular polygon of diameter 1 on a flat base, then distorted, skewed and turned. The corners run
// anticlockwise.
void addUnitPolygon(const Shape& shape, std::vector<Point>& corners) {
  const double sector = 2 * kPi / shape.sides;
  const double lean = std::abs(shape.distortion) + std::abs(shape.skew);
  const double spread = std::sqrt(lean * lean + 1);
  const double taper = shape.distortion * kRootTwo / cosine(sector / 2);
  const Point turn = onUnitCircle(shape.orientation * kPi / 180);
  for (int i = 0; i < shape.sides; ++i) {
    const Point regular = onUnitCircle((sector - kPi) / 2 + sector * (i + 1)) * 0.5;
    const Point bent{regular.x * (spread - regular.y * taper) - regular.y * shape.skew / 2, regular.y};
    corners.push_back({bent.x * turn.x - bent.y * turn.y, bent.x * turn.y + bent.y * turn.x});
  }
}

// Returns the size, which a skewed polygon exceeds.
Size addPolygon(const Shape& shape, Size size, std::vector<Point>& corners) {
  const std::size_t first = corners.size();
  addUnitPolygon(shape, corners);
  const std::span<Point> added = std::span(corners).subspan(first);
  const Size extent = extentOf(added);
  const Size grownTo{size.width * std::max(extent.width, 1.0), size.height * std::max(extent.height, 1.0)};
  for (Point& corner : added)
    corner = {corner.x * grownTo.width / extent.width, corner.y * grownTo.height / extent.height};
  return grownTo;
}

void addStar(Size size, std::vector<Point>& corners) {
  const double radius = size.width / 2 / kStarHeight;
  const Point middle{0, radius - size.height / 2};
  for (int i = 0; i < kStarCorners; ++i) {
    const double reach = i % 2 == 0 ? radius : radius * kStarRoom.width;
    corners.push_back(middle + onUnitCircle(kPi / 10 + i * kPi / 5) * reach);
  }
}

// Each further periphery has its sides one gap further out.
void addPeripheries(const Figure& figure, std::vector<Point>& corners) {
  const int first = figure.corners.first;
  const auto outwards = [&](int from, int to) {
    const Point along = unit(corners[first + to % figure.sides] - corners[first + from % figure.sides]);
    return Point{-along.y, along.x};
  };
  for (int periphery = 1; periphery < figure.peripheries; ++periphery) {
    for (int i = 0; i < figure.sides; ++i) {
      const Point before = outwards(i + figure.sides - 1, i);
      const Point after = outwards(i, i + 1);
      const double squared = std::max(1 + dot(before, after), 2 / (kLongestMitre * kLongestMitre));
      corners.push_back(corners[first + i] + (before + after) * (periphery * kPeripheryGap / squared));
    }
  }
}

}  // namespace

const Shape* findShape(std::string_view name) {
  for (const Shape& shape : kShapes) {
    if (ascii::equals(name, shape.name)) return &shape;
  }
  return nullptr;
}

Fitted fitShape(const Shape& shape, const Demand& demand, std::vector<Point>& corners) {
  const Size needed = sizeAround(shape, demand);
  Size size = demand.least;
  if (!demand.fixed) size = {std::max(size.width, needed.width), std::max(size.height, needed.height)};
  if ((shape.traits & Shape::kRegular) != 0) size.width = size.height = std::max(size.width, size.height);

  Figure figure{shape.form,
                (shape.traits & Shape::kRounded) != 0,
                (shape.traits & Shape::kDiagonals) != 0,
                shape.peripheries,
                size,
                0,
                {sizeOf(corners), 0}};
  if (shape.form == Form::Polygon) {
    figure.size = addPolygon(shape, size, corners);
  } else if (shape.form == Form::Star) {
    figure.size = size = starAround(std::max(size.width, size.height / kStarHeight));
    addStar(size, corners);
  }
  figure.sides = sizeOf(corners) - figure.corners.first;
  addPeripheries(figure, corners);
  figure.corners.count = sizeOf(corners) - figure.corners.first;

  const double rim = 2 * kPeripheryGap * std::max(shape.peripheries - 1, 0);
  const Size outer = figure.sides > 0 && rim > 0 ? extentOf(std::span(corners).last(figure.sides))
                                                 : Size{figure.size.width + rim, figure.size.height + rim};
  return {figure, outer, roomWithin(shape, size, demand.content, needed)};
}

// Slants and mitres have no simple inverse, so it closes in on the answer.
Size leastForOuter(const Shape& shape, Demand demand, Size outer) {
  constexpr int kSteps = 12;
  const double rim = 2 * kPeripheryGap * std::max(shape.peripheries - 1, 0);
  Size& least = demand.least = {std::max(outer.width - rim, 0.01), std::max(outer.height - rim, 0.01)};
  demand.fixed = true;
  std::vector<Point> corners;
  for (int step = 0; step < kSteps && (shape.form == Form::Polygon || shape.form == Form::Star); ++step) {
    corners.clear();
    const Size got = fitShape(shape, demand, corners).outer;
    if (std::abs(got.width - outer.width) + std::abs(got.height - outer.height) < 0.001) break;
    least = {least.width * outer.width / got.width + 1e-9, least.height * outer.height / got.height + 1e-9};
  }
  return least;
}

double contentWidthOf(const Shape& shape, double width) {
  if (shape.form == Form::Star) return width * kStarRoom.width;
  return isRound(shape.form) ? width * insideShare(shape) / kRootTwo : width;
}

}  // namespace sugi::measure
