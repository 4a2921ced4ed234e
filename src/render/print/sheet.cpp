#include "render/print/sheet.hpp"

#include "base/bezier.hpp"
#include "base/bounds.hpp"
#include "render/ellipse.hpp"
#include "render/image_placement.hpp"
#include "render/lettering.hpp"
#include "render/print/syntax.hpp"
#include "scene/areas.hpp"
#include "text/builtin_faces.hpp"

namespace sugi::render {
namespace {

using scene::Colour;
using scene::MarkKind;

constexpr Size kPrintMargin{36, 36};
constexpr Colour kWhitePaper{255, 255, 255};
constexpr std::size_t kGlyphsPerLine = 16;  // PostScript's lines should stay under 255 bytes

Frame printFrame(const scene::Page& page) {
  Frame frame = screenFrame(page, kPointsPerInch);
  frame.margin = page.margin.value_or(kPrintMargin);
  return frame;
}

Point onPaper(const Frame& frame, Point point) {
  const Point placed = frame.place(point);
  return {placed.x, frame.rows() - placed.y};
}

template <class Value>
int indexAmong(const Value& value, std::vector<Value>& values) {
  const auto index = std::find(values.begin(), values.end(), value) - values.begin();
  if (index == std::ssize(values)) values.push_back(value);
  return static_cast<int>(index);
}

bool isBox(std::span<const Point> p) {
  return p.size() == 4 && ((p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y) ||
                           (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x));
}

class ContentWriter {
 public:
  ContentWriter(const scene::Scene& scene, Dialect dialect, const Context& context, Sheet& sheet)
      : scene_(scene),
        dialect_(dialect),
        context_(context),
        lettering_(scene, context.reporter, dialect == Dialect::Pdf),
        subsets_(*scene.fontSet),
        sheet_(sheet),
        out_(sheet.content) {}

  void write() {
    constexpr std::size_t kBytesPerMark = 160;
    out_.expect(scene_.marks.size() * kBytesPerMark);
    const Point origin = onPaper(sheet_.frame, {0, 0});
    for (const Point axis : {Point{1, 0}, Point{0, 1}}) {
      const Point step = onPaper(sheet_.frame, axis) - origin;
      out_ << Decimal{step.x, 6} << ' ' << Decimal{step.y, 6} << ' ';
    }
    out_ << origin.x << ' ' << origin.y << " cm\n4 M\n";
    for (const scene::Group& group : scene_.groups) {
      for (const scene::Mark& mark : scene_.marksOf(group)) draw(mark);
    }
    sheet_.fonts = subsets_.take();
  }

 private:
  void draw(const scene::Mark& mark) {
    context_.cancellation.count(kStepsPerElement + mark.points.count);
    if (mark.kind == MarkKind::OpenLink || mark.kind == MarkKind::CloseLink) return;
    if (mark.kind == MarkKind::Text) return drawText(scene_.texts[mark.item], mark.fill);
    if (mark.kind == MarkKind::Image) return drawImage(scene_.images[mark.item]);
    if (mark.points.count > 1) drawShape(mark);
  }

  [[nodiscard]] bool shows(int paint) const {
    return paint != kNone && scene_.paints[paint].colour.alpha > 0;
  }

  [[nodiscard]] Colour printed(int paint) const {
    const Colour colour = scene_.paints[paint].colour;
    return dialect_ == Dialect::Pdf || colour.alpha == 255 ? colour : flattened(colour, sheet_.paper);
  }

  void setAlpha(std::uint8_t alpha, Colour& current, char letter, std::vector<int>& used) {
    if (alpha == current.alpha) return;
    indexAmong(int{alpha}, used);
    out_ << '/' << letter << int{alpha} << " gs\n";
    current.alpha = alpha;
  }

  void setColour(Colour colour, Colour& current, std::string_view command) {
    if (colour == current) return;
    appendRgb(colour, out_);
    out_ << command;
    current = colour;
  }

  void setFillAlpha(std::uint8_t alpha) { setAlpha(alpha, fill_, 'A', sheet_.fillAlphas); }

  void setFill(int paint) {
    const Colour colour = printed(paint);
    setFillAlpha(colour.alpha);
    setColour(colour, fill_, " rg\n");
  }

  void setStroke(const scene::Mark& mark) {
    const Colour colour = printed(mark.stroke);
    setAlpha(colour.alpha, stroke_, 'B', sheet_.strokeAlphas);
    setColour(colour, stroke_, " RG\n");
    if (mark.penWidth != penWidth_) out_ << mark.penWidth << " w\n";
    if (mark.dash != dash_) {
      out_ << (mark.dash == scene::Dash::Solid    ? "[]"
               : mark.dash == scene::Dash::Dashed ? "[5 2]"
                                                  : "[1 5]")
           << "0 d\n";
    }
    penWidth_ = mark.penWidth;
    dash_ = mark.dash;
  }

  void traceBox(Point from, Point to) {
    out_.put(from.x, ' ', from.y, ' ', to.x - from.x, ' ', to.y - from.y, " re ");
  }

  void traceCurve(std::span<const Point> p) {
    out_.put(p[0].x, ' ', p[0].y, " m ");
    for (std::size_t i = 1; i + 2 < p.size(); i += 3) {
      out_.put(p[i].x, ' ', p[i].y, ' ', p[i + 1].x, ' ', p[i + 1].y, ' ', p[i + 2].x, ' ', p[i + 2].y,
               " c\n");
    }
    if (p.front() == p.back()) out_ << "h ";
  }

  void trace(const scene::Mark& mark) {
    const std::span<const Point> points = scene_.pointsOf(mark.points);
    if (mark.kind == MarkKind::Curve) return traceCurve(points);
    if (mark.kind == MarkKind::Ellipse) return traceCurve(ellipseCurve(points[0], points[1]));
    if (mark.kind == MarkKind::Polygon && mark.dash == scene::Dash::Solid && isBox(points))
      return traceBox(points[0], points[2]);
    out_.put(points[0].x, ' ', points[0].y, " m ");
    for (const Point point : points.subspan(1)) out_.put(point.x, ' ', point.y, " l\n");
    if (mark.kind == MarkKind::Polygon) out_ << "h ";
  }

  void drawGradient(const scene::Mark& mark) {
    const scene::Gradient& gradient = scene_.gradients[scene_.paints[mark.fill].gradient];
    const std::size_t index = sheet_.shadings.size();
    Shading& shading =
        sheet_.shadings.emplace_back(Shading{gradient, printed(gradient.from), printed(gradient.to)});
    setFillAlpha(shading.fades() ? 255 : shading.from.alpha);
    out_ << "q ";
    trace(mark);
    out_ << "W n ";
    if (shading.fades()) out_ << "/M" << index << " gs ";
    out_ << "/S" << index << " sh Q\n";
  }

  void drawShape(const scene::Mark& mark) {
    const bool shaded = mark.fill != kNone && scene_.paints[mark.fill].gradient != kNone;
    const bool filled = !shaded && shows(mark.fill);
    const bool stroked = shows(mark.stroke) && mark.penWidth > 0;
    if (shaded) drawGradient(mark);
    if (!filled && !stroked) return;
    if (filled) setFill(mark.fill);
    if (stroked) setStroke(mark);
    trace(mark);
    out_ << (!filled ? 'S' : stroked ? 'B' : 'f') << '\n';
  }

  void drawImage(const scene::Image& image) {
    const Bitmap* bitmap = sheet_.bitmaps.find(image, context_);
    if (bitmap == nullptr || std::min(width(image.box), height(image.box)) < 0.01) return;
    setFillAlpha(255);
    // An image fills the unit square, with its first row at y = 1.
    const ImagePlacement place(image.box, bitmap->orientation);
    out_ << "q ";
    for (const Point pair : {place.row, Point{} - place.column, place.origin + place.column})
      out_ << pair.x << ' ' << pair.y << ' ';
    out_ << "cm /I" << indexAmong(bitmap, sheet_.images) << " Do Q\n";
  }

  void drawText(const scene::TextRun& run, int paint) {
    if (!shows(paint)) return;
    const LetteredRun lettered = lettering_.letter(run);
    const double size = scene_.fonts[run.font].size;
    if (lettered.glyphs.empty() || std::min(size, lettered.squeeze) < 0.01) return;
    context_.cancellation.count(std::ssize(lettered.glyphs));
    setFill(paint);
    out_.put("BT ", Decimal{lettered.squeeze, 3}, " 0 0 -1 ", lettered.left, ' ', run.at.y, " Tm ");
    for (std::span<const text::DrawnGlyph> rest = lettered.glyphs; !rest.empty();)
      rest = rest.subspan(showSome(rest, size));
    out_ << " ET\n";
    for (const Box& rule : lettering_.rules(run, lettered)) {
      traceBox({rule.left, rule.top}, {rule.right, rule.bottom});
      out_ << "f\n";
    }
    // The glyph of an emoji is blank, and is there to be searched for.
    double x = lettered.left;
    for (const text::DrawnGlyph& glyph : lettered.glyphs) {
      if (glyph.face >= text::kBuiltinFaces) {
        if (const std::optional<scene::Image> image = lettering_.imageOf(glyph, run, x)) drawImage(*image);
      }
      x += glyph.advance * size * lettered.squeeze;
    }
  }

  // Shows the first glyphs that are in one subset, and returns their number.
  std::size_t showSome(std::span<const text::DrawnGlyph> glyphs, double size) {
    const int subset = subsets_.codeOf(glyphs[0]).subset;
    if (subset != subset_ || size != fontSize_) out_ << "/F" << subset << ' ' << size << " Tf ";
    subset_ = subset;
    fontSize_ = size;
    out_ << "[(";
    std::size_t shown = 0;
    for (; shown < glyphs.size(); ++shown) {
      const GlyphCode code = subsets_.codeOf(glyphs[shown]);
      if (code.subset != subset) break;
      if (dialect_ == Dialect::PostScript && shown % kGlyphsPerLine == kGlyphsPerLine - 1) out_ << ")\n(";
      out_.commit(printStringByte(out_.room(4), code.code));
      const double kerning =
          static_cast<double>(code.advance) / text::kOutlineUnitsPerEm - glyphs[shown].advance;
      if (nearest(kerning * 1000) != 0) out_.put(')', nearest(kerning * 1000), '(');
    }
    out_ << (shown < glyphs.size() ? ")]TJ\n" : ")]TJ");
    return shown;
  }

  const scene::Scene& scene_;
  Dialect dialect_;
  const Context& context_;
  Lettering lettering_;
  FontSubsets subsets_;
  Sheet& sheet_;
  Buffer& out_;

  // The graphics state, as the content has set it so far.
  Colour fill_;
  Colour stroke_;
  double penWidth_ = 1;
  scene::Dash dash_ = scene::Dash::Solid;
  int subset_ = kNone;
  double fontSize_ = 0;
};

// A link can only be a rectangle, so an edge gets a chain of small ones.
void addCurveLinks(std::span<const Point> controls, std::string_view href, Sheet& sheet) {
  constexpr double kPieceLength = 16, kMostPieces = 24, kReach = 2;
  for (std::size_t i = 0; i + 3 < controls.size(); i += 3) {
    const Cubic curve = Cubic::of(&controls[i]);
    const Box bounds = curve.bounds();
    const int pieces =
        1 + static_cast<int>(std::min(kMostPieces, std::min(width(bounds), height(bounds)) / kPieceLength));
    for (int piece = 0; piece < pieces; ++piece) {
      const Point from = onPaper(sheet.frame, curve.at(static_cast<double>(piece) / pieces));
      const Point to = onPaper(sheet.frame, curve.at(static_cast<double>(piece + 1) / pieces));
      sheet.links.push_back({grown(spanned(from, to), kReach), href});
    }
  }
}

void addLinks(const scene::Scene& scene, Cancellation& cancellation, Sheet& sheet) {
  const scene::Areas areas = scene::areasOf(scene, cancellation);
  int lastCurve = kNone;
  for (auto area = areas.areas.rbegin(); area != areas.areas.rend(); ++area) {
    const scene::Link& link = scene.links[area->link];
    cancellation.count(area->points.count);
    if (link.href.empty() || area->link == lastCurve) continue;
    if (link.region == scene::Region::Curve) {
      addCurveLinks(scene.pointsOf(link.points), link.href, sheet);
      lastCurve = area->link;
      continue;
    }
    const std::span<const Point> points(areas.points.data() + area->points.first, area->points.count);
    Box box = kNoBox;
    if (area->shape == scene::AreaShape::Circle) {
      box = spanned(onPaper(sheet.frame, points[0] - points[1]), onPaper(sheet.frame, points[0] + points[1]));
    } else {
      for (const Point point : points) box = united(box, onPaper(sheet.frame, point));
    }
    sheet.links.push_back({box, link.href});
  }
}

}  // namespace

Sheet::Sheet(const scene::Scene& scene, Dialect dialect, const Context& context)
    : frame(printFrame(scene.page)), paper(kWhitePaper), bitmaps(context.limits) {
  if (scene.page.background != kNone) paper = flattened(scene.paints[scene.page.background].colour, paper);
  ContentWriter(scene, dialect, context, *this).write();
  addLinks(scene, context.cancellation, *this);
}

}  // namespace sugi::render
