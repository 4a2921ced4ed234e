#include "render/raster/display_list.hpp"

#include "base/bezier.hpp"
#include "base/bounds.hpp"
#include "render/ellipse.hpp"
#include "render/lettering.hpp"
#include "text/builtin_faces.hpp"

namespace sugi::render {
namespace {

using scene::MarkKind;

constexpr double kSamePoint = 1e-3;         // pixels
constexpr double kFarthestPixel = 4e6;      // beyond every picture, yet within an int
constexpr double kLargestStamp = 100;       // pixels per em; larger glyphs are filled as shapes
constexpr double kShortestDashPeriod = 2;   // pixels; finer dashes become a thinner line
constexpr int kHairlinesPerItem = 8;        // so that a band need not look at all of a long edge
constexpr std::int64_t kStepsPerPart = 64;  // to make a point, stamp or span; so that the limit bounds memory

// A rectangle, or one line, with upright sides.
bool isUpright(std::span<const Point> points, bool closed) {
  if (points.size() != (closed ? 4 : 2)) return false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point side = points[(i + 1) % points.size()] - points[i];
    if (std::min(std::abs(side.x), std::abs(side.y)) > kSamePoint) return false;
  }
  return true;
}

// Moves two parallel sides so that their strokes begin on pixel boundaries, and so are sharp and all alike.
std::pair<double, double> sharpened(double low, double high, double penWidth) {
  const double half = penWidth / 2;
  const double sharpLow = roundOf(low - half) + half;
  return {sharpLow, high - low < 1 ? sharpLow + (high - low) : roundOf(high + half) - half};
}

void sharpen(std::span<Point> points, double penWidth) {
  const Box box = spanned(points);
  const bool isLine = points.size() == 2;  // its stroke does not reach beyond its ends
  const auto [left, right] = sharpened(box.left, box.right, isLine && width(box) >= 1 ? 0 : penWidth);
  const auto [top, bottom] = sharpened(box.top, box.bottom, isLine && height(box) >= 1 ? 0 : penWidth);
  const Point middle = centre(box);
  for (Point& point : points)
    point = {point.x <= middle.x ? left : right, point.y <= middle.y ? top : bottom};
}

class ListBuilder {
 public:
  ListBuilder(const scene::Scene& scene, const Context& context, PaintBudget& budget, DisplayList& list)
      : scene_(scene),
        fonts_(*scene.fontSet),
        frame_(pixelFrame(scene.page)),
        lettering_(scene, context.reporter),
        context_(context),
        budget_(budget),
        list_(list) {
    list.columns = frame_.columns();
    list.rows = frame_.rows();
    picture_ = {0, 0, list.columns, list.rows};
    list.items.reserve(scene.marks.size() * 2);
    for (const scene::Paint& paint : scene.paints) list.inks.push_back(inkOf(paint));
  }

  void add(const scene::Mark& mark) {
    if (mark.kind == MarkKind::OpenLink || mark.kind == MarkKind::CloseLink) return;
    if (mark.kind == MarkKind::Text) return addText(scene_.texts[mark.item], mark.fill);
    if (mark.kind == MarkKind::Image) return addImage(scene_.images[mark.item]);
    if (mark.part == scene::Part::Background && shows(mark.fill) && list_.inks[mark.fill].isFlat() &&
        isEmpty(frame_.margin)) {
      list_.background = list_.inks[mark.fill].colour;
      return;
    }
    addShape(mark);
  }

 private:
  [[nodiscard]] Point place(Point point) const {
    const auto tamed = [](double value) {
      return value > -kFarthestPixel ? std::min(value, kFarthestPixel) : -kFarthestPixel;
    };
    const Point placed = frame_.place(point);
    return {tamed(placed.x), tamed(placed.y)};
  }

  [[nodiscard]] bool shows(int paint) const {
    return paint != kNone && (list_.inks[paint].colour != kClearPixel || list_.inks[paint].isGradient);
  }

  [[nodiscard]] Ink inkOf(const scene::Paint& paint) const {
    Ink ink;
    ink.colour = pixelOf(paint.colour);
    if (paint.gradient == kNone) return ink;
    ink.isGradient = true;
    ink.gradient = scene_.gradients[paint.gradient];
    ink.colour = pixelOf(scene_.paints[ink.gradient.from].colour);
    ink.secondColour = pixelOf(scene_.paints[ink.gradient.to].colour);
    ink.gradient.start = place(ink.gradient.start);
    ink.gradient.end = place(ink.gradient.end);
    ink.gradient.radius *= frame_.scale();
    return ink;
  }

  [[nodiscard]] Pen penOf(const scene::Mark& mark) const {
    const double scale = frame_.scale();
    const double width = std::min(mark.penWidth * scale, kFarthestPixel);
    if (mark.dash == scene::Dash::Solid) return {width};
    const Pen pen =
        mark.dash == scene::Dash::Dashed ? Pen{width, 5 * scale, 2 * scale} : Pen{width, scale, 5 * scale};
    const double period = pen.dash + pen.gap;
    return period >= kShortestDashPeriod ? pen : Pen{width * pen.dash / period};
  }

  // Sets line_ to the mark's outline, without repeated points. Returns whether it is closed.
  bool trace(const scene::Mark& mark) {
    line_.clear();
    const auto traceCurve = [&](std::span<const Point> controls) {
      line_.push_back(place(controls[0]));
      for (std::size_t i = 1; i + 2 < controls.size(); i += 3) {
        flatten({line_.back(), place(controls[i]), place(controls[i + 1]), place(controls[i + 2])}, kFlatness,
                line_);
      }
    };
    const std::span<const Point> points = scene_.pointsOf(mark.points);
    if (points.empty()) return false;
    if (mark.kind == MarkKind::Curve) {
      traceCurve(points);
    } else if (mark.kind == MarkKind::Ellipse) {
      traceCurve(ellipseCurve(points[0], points[1]));
    } else {
      for (const Point point : points) line_.push_back(place(point));
    }
    const bool closed =
        mark.kind == MarkKind::Curve ? points.front() == points.back() : mark.kind != MarkKind::Polyline;
    dropRepeats(closed);
    return closed;
  }

  void dropRepeats(bool closed) {
    const auto same = [](Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y) < kSamePoint; };
    line_.erase(std::unique(line_.begin(), line_.end(), same), line_.end());
    while (closed && line_.size() > 1 && same(line_.front(), line_.back())) line_.pop_back();
  }

  void addItem(Item::Kind kind, int ink, scene::Range parts, const Box& box, bool closed = false,
               Pen pen = {}) {
    const PixelBox bounds = pixelsOf(box, picture_);
    if (bounds.left < bounds.right && bounds.top < bounds.bottom) {
      list_.items.push_back({kind, closed, ink, parts, bounds, pen});
    }
  }

  // Of line_.
  void addOutlined(Item::Kind kind, int ink, bool closed = true, Pen pen = {0}) {
    const scene::Range points{static_cast<int>(list_.points.size()), static_cast<int>(line_.size())};
    budget_.spend(points.count * kStepsPerPart);
    list_.points.insert(list_.points.end(), line_.begin(), line_.end());
    addItem(kind, ink, points, grown(spanned(line_), pen.width * kMitreLimit / 2), closed, pen);
  }

  void addHairlines(int ink, double width) {
    const std::vector<Hairline>& all = list_.hairlines.pieces();
    auto first = static_cast<int>(all.size());
    budget_.spend(std::ssize(line_) * kStepsPerPart);
    list_.hairlines.add(line_, width);
    for (const auto end = static_cast<int>(all.size()); first < end; first += kHairlinesPerItem) {
      const scene::Range pieces{first, std::min(kHairlinesPerItem, end - first)};
      PixelBox rows{0, picture_.bottom, picture_.right, 0};
      for (int piece = first; piece < first + pieces.count; ++piece) {
        rows.top = std::min(rows.top, all[piece].top);
        rows.bottom = std::max(rows.bottom, all[piece].bottom);
      }
      list_.items.push_back({Item::Kind::Hairlines, false, ink, pieces, rows, {}});
    }
  }

  void addShape(const scene::Mark& mark) {
    const Pen pen = shows(mark.stroke) && mark.penWidth > 0 ? penOf(mark) : Pen{0};
    const bool closed = trace(mark);
    const bool isArrow = mark.part == scene::Part::HeadArrow || mark.part == scene::Part::TailArrow;
    if (mark.kind != MarkKind::Curve && !isArrow && isUpright(line_, closed)) {
      sharpen(line_, pen.width);
      dropRepeats(closed);
    }
    if (line_.size() < 2) return;

    const bool solid = pen.width > 0 && pen.dash == 0 && list_.inks[mark.stroke].isFlat();
    if (solid && closed && line_.size() == 3 && mark.fill == mark.stroke &&
        alphaOf(list_.inks[mark.fill].colour) == 255) {
      return addOutlined(Item::Kind::GrownTriangle, mark.fill, true, pen);
    }
    if (shows(mark.fill)) addOutlined(Item::Kind::Fill, mark.fill);
    if (solid && !closed && mark.kind == MarkKind::Curve && pen.width <= kWidestHairline &&
        Hairlines::suit(line_, picture_)) {
      addHairlines(mark.stroke, pen.width);
    } else if (pen.width > 0) {
      addOutlined(Item::Kind::Stroke, mark.stroke, closed, pen);
    }
  }

  void traceSharpBox(const Box& box) {
    line_ = {place({box.left, box.top}), place({box.right, box.top}), place({box.right, box.bottom}),
             place({box.left, box.bottom})};
    sharpen(line_, 0);
  }

  void addImage(const scene::Image& image) {
    Ink ink;
    ink.bitmap = list_.bitmaps.find(image, context_);
    traceSharpBox(image.box);
    ink.bitmapBox = spanned(line_);
    ink.rotated = scene_.page.rotated;
    if (ink.bitmap == nullptr || width(ink.bitmapBox) <= 0 || height(ink.bitmapBox) <= 0) return;
    list_.inks.push_back(ink);
    addOutlined(Item::Kind::Fill, static_cast<int>(list_.inks.size()) - 1);
  }

  void addText(const scene::TextRun& run, int ink) {
    if (!shows(ink)) return;
    LetteredRun lettered = lettering_.letter(run);
    const GlyphScale scale{std::min(scene_.fonts[run.font].size * frame_.scale(), kFarthestPixel),
                           scene_.page.rotated};
    const bool onGrid = fitsGrid(run, lettered, scale);
    if (onGrid) {
      lettered.left = run.left();
      lettered.width = run.width;
    }
    budget_.spend(std::ssize(lettered.glyphs) * kStepsPerPart);
    const std::size_t spansBefore = list_.glyphs.spanCount();
    addGlyphs(run, lettered, scale, onGrid, ink);
    budget_.spend(static_cast<std::int64_t>(list_.glyphs.spanCount() - spansBefore) * kStepsPerPart);
    for (const Box& rule : lettering_.rules(run, lettered)) {
      traceSharpBox(rule);
      addOutlined(Item::Kind::Fill, ink);
    }
  }

  // At 96 dpi text was measured in whole pixels a glyph. Drawn so, every instance of a letter looks the same.
  [[nodiscard]] bool fitsGrid(const scene::TextRun& run, const LetteredRun& lettered,
                              GlyphScale scale) const {
    if (frame_.scale() != kScreenDpi / kPointsPerInch) return false;
    std::int64_t pixels = 0;
    for (const text::DrawnGlyph& glyph : lettered.glyphs)
      pixels += text::wholePixels(glyph.advance, scale.pixelsPerEm);
    return std::abs(run.width * frame_.scale() - static_cast<double>(pixels)) < 2;
  }

  void addGlyphs(const scene::TextRun& run, const LetteredRun& lettered, GlyphScale scale, bool onGrid,
                 int ink) {
    // The line is walked as if it were upright.
    const auto turned = [&](Point p) { return scale.rotated ? Point{p.y, -p.x} : p; };
    const Point start = place({lettered.left, run.at.y});
    Point pen = scale.rotated ? Point{-start.y, start.x} : start;
    pen = {onGrid ? ceilingOf(pen.x) : pen.x, static_cast<double>(roundOf(pen.y))};

    const double firstX = pen.x;
    const auto firstStamp = static_cast<int>(list_.stamps.size());
    Box box = kNoBox;
    for (const text::DrawnGlyph& glyph : lettered.glyphs) {
      if (pen.x > kFarthestPixel) break;
      const std::optional<scene::Image> image =
          glyph.face < text::kBuiltinFaces
              ? std::nullopt
              : lettering_.imageOf(glyph, run, lettered.left + (pen.x - firstX) / frame_.scale());
      if (image) {
        addImage(*image);
      } else if (scale.pixelsPerEm > kLargestStamp) {
        line_.clear();
        appendGlyphPolygon(text::outlineOf(glyph, fonts_), scale, turned(pen), line_);
        addOutlined(Item::Kind::Fill, ink);
      } else {
        const int quarters = roundOf(pen.x * kGlyphPhases);
        const int phase = quarters & (kGlyphPhases - 1);
        const Point at = turned({static_cast<double>(quarters - phase) / kGlyphPhases, pen.y});
        const Stamp& stamp = list_.glyphs.find(glyph, run.font, scale, phase);
        list_.stamps.push_back({&stamp, static_cast<int>(at.x), static_cast<int>(at.y)});
        box = united(box, {at.x + stamp.bounds.left, at.y + stamp.bounds.top, at.x + stamp.bounds.right,
                           at.y + stamp.bounds.bottom});
      }
      pen.x += onGrid ? static_cast<double>(text::wholePixels(glyph.advance, scale.pixelsPerEm))
                      : glyph.advance * scale.pixelsPerEm * lettered.squeeze;
    }
    addItem(Item::Kind::Stamps, ink, {firstStamp, static_cast<int>(list_.stamps.size()) - firstStamp}, box);
  }

  const scene::Scene& scene_;
  const text::FontSet& fonts_;
  Frame frame_;
  Lettering lettering_;
  const Context& context_;
  PaintBudget& budget_;
  DisplayList& list_;
  PixelBox picture_;
  std::vector<Point> line_;
};

}  // namespace

DisplayList::DisplayList(const scene::Scene& scene, const Context& context, PaintBudget& budget)
    : glyphs(*scene.fontSet), bitmaps(context.limits) {
  ListBuilder builder(scene, context, budget, *this);
  if (shrinkage(scene.page) < 1) {
    context.reporter.warn("the picture is scaled down to " + std::to_string(columns) + " by " +
                          std::to_string(rows) + " pixels (limit: pixels); its image map is scaled to match");
  }
  for (const scene::Group& group : scene.groups) {
    for (const scene::Mark& mark : scene.marksOf(group)) builder.add(mark);
  }
}

void DisplayList::requireSides(int longest, std::string_view format) const {
  if (std::max(columns, rows) <= longest) return;
  throw Refusal("the picture has " + std::to_string(columns) + " by " + std::to_string(rows) +
                " pixels, but " + std::string(format) + " allows " + std::to_string(longest) +
                " a side; use png or svg, or set the attribute size or dpi");
}

}  // namespace sugi::render
