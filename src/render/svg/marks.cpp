#include "render/svg/marks.hpp"

#include "render/svg/lean_path.hpp"
#include "render/xml.hpp"

namespace sugi::render::svg {
namespace {

using scene::MarkKind;

const scene::Font* commonestFont(const scene::Scene& scene) {
  if (scene.texts.empty()) return nullptr;
  std::vector<int> uses(scene.fonts.size());
  for (const scene::TextRun& run : scene.texts) ++uses[run.font];
  return &scene.fonts[std::max_element(uses.begin(), uses.end()) - uses.begin()];
}

void writeDecoration(Buffer& out, const scene::Font& font) {
  if (!font.underline && !font.overline && !font.strikethrough) return;
  out << " text-decoration=\"";
  if (font.underline) out << "underline ";
  if (font.overline) out << "overline ";
  if (font.strikethrough) out << "line-through ";
  out.data()[out.size() - 1] = '"';
}

}  // namespace

MarkWriter::MarkWriter(const scene::Scene& scene, Styles& styles, const EmbeddedImages* embedded, Buffer& out)
    : scene_(scene),
      styles_(styles),
      embedded_(embedded),
      out_(out),
      floor_(scene.page.size.height),
      compact_(scene.svg.compact) {
  if (compact_) inherited_ = commonestFont(scene);
  spellFonts();
}

void MarkWriter::spellFonts() {
  const std::size_t start = out_.size();  // the end of the output serves as scratch space
  fontAttributes_.reserve(scene_.fonts.size());
  for (const scene::Font& font : scene_.fonts) {
    if (inherited_ == nullptr || font.face.svgFamily != inherited_->face.svgFamily) {
      optionalAttribute(out_, "font-family", {font.face.svgFamily, XmlSpelling::Exact});
    }
    if (font.face.bold) out_ << " font-weight=\"bold\"";
    if (font.face.condensed) out_ << " font-stretch=\"condensed\"";
    if (font.face.italic) out_ << " font-style=\"italic\"";
    writeDecoration(out_, font);
    if (inherited_ == nullptr) {
      out_ << " font-size=\"" << Fixed{font.size, 2} << '"';
    } else if (font.size != inherited_->size) {
      out_ << " font-size=\"" << font.size << '"';
    }
    fontAttributes_.emplace_back(out_.view().substr(start));
    out_.truncate(start);
  }
}

void MarkWriter::writeInheritedFont() {
  if (inherited_ == nullptr) return;
  optionalAttribute(out_, "font-family", {inherited_->face.svgFamily, XmlSpelling::Exact});
  out_ << " font-size=\"" << inherited_->size << '"';
}

void MarkWriter::writePaint(std::string_view attribute, int paint) {
  out_.put(' ', attribute, "=\"");
  styles_.writePaint(out_, paint);
  out_.put('"');
}

void MarkWriter::writeOpacity(std::string_view attribute, int paint) {
  if (paint == kNone) return;
  const scene::Paint& value = scene_.paints[paint];
  if (value.colour.alpha == 255 || value.gradient != kNone || value.name == "transparent") return;
  out_ << ' ' << attribute << "-opacity=\"" << opacityOf(value.colour) << '"';
}

// PlantUML finds a shape by its colour and takes the next geometry, so the order of attributes is fixed.
void MarkWriter::openShape(std::string_view element, const scene::Mark& mark) {
  out_.put('<', element);
  styles_.writeClass(out_, mark);
  if (compact_) return;
  writePaint("fill", mark.fill);
  writeOpacity("fill", mark.fill);
  if (mark.stroke == kNone) {
    out_ << (mark.part == scene::Part::Background ? " stroke=\"transparent\"" : " stroke=\"none\"");
    return;
  }
  writePaint("stroke", mark.stroke);
  if (mark.penWidth != 1) out_ << " stroke-width=\"" << mark.penWidth << '"';
  if (mark.dash != scene::Dash::Solid) out_ << " stroke-dasharray=\"" << dashPattern(mark.dash) << '"';
  writeOpacity("stroke", mark.stroke);
}

void MarkWriter::writeEllipse(const scene::Mark& mark) {
  const std::span<const Point> points = scene_.pointsOf(mark.points);
  openShape("ellipse", mark);
  out_ << " cx=\"" << points[0].x << "\" cy=\"" << lifted(points[0]).y;
  out_ << "\" rx=\"" << points[1].x << "\" ry=\"" << points[1].y << "\"/>";
}

// Each is followed by a space.
void MarkWriter::writePoints(std::span<const Point> points) {
  const double floor = floor_;
  char* at = out_.room(points.size() * (kPointRoom + 1));
  for (const Point point : points) at = print(print(at, Point{point.x, point.y - floor}), ' ');
  out_.commit(at);
}

void MarkWriter::writeShape(const scene::Mark& mark) {
  const std::span<const Point> points = scene_.pointsOf(mark.points);
  if (points.empty()) return;
  if (compact_) {
    openShape("path", mark);
    out_.put(" d=\"");
    writeLeanPath(out_, mark.kind, points, floor_);
  } else if (mark.kind == MarkKind::Curve) {
    openShape("path", mark);
    out_.put(" d=\"M", lifted(points.front()), 'C');
    writePoints(points.subspan(1));
    out_.truncate(out_.size() - 1);
  } else {
    const bool closed = mark.kind == MarkKind::Polygon;
    openShape(closed ? "polygon" : "polyline", mark);
    out_.put(" points=\"");
    writePoints(points);
    if (closed) writePoints(points.first(1));
    out_.truncate(out_.size() - 1);
  }
  out_.put("\"/>");
}

void MarkWriter::writeRunStyle(const scene::Mark& mark) {
  out_.put(fontAttributes_[scene_.texts[mark.item].font]);
  if (!compact_ && mark.fill != kNone && scene_.paints[mark.fill].colour != scene::Colour{}) {
    writePaint("fill", mark.fill);
    writeOpacity("fill", mark.fill);
  }
}

// The viewer's fonts are not those that were measured, so it is left to place each run after the one before.
void MarkWriter::writeMixedLine(std::span<const scene::Mark> marks) {
  const scene::TextRun& first = scene_.texts[marks.front().item];
  const scene::TextRun& last = scene_.texts[marks.back().item];
  const double share = static_cast<int>(first.justification) / 2.0;
  const double x = first.left() + share * (last.left() + last.width - first.left());
  out_.put("<text");
  if (!compact_) out_ << " text-anchor=\"" << keywordOf(first.justification) << '"';
  out_ << " x=\"" << x << "\" y=\"" << lifted(first.at).y << R"(" xml:space="preserve">)";
  double baseline = first.at.y;
  for (const scene::Mark& mark : marks) {
    const scene::TextRun& run = scene_.texts[mark.item];
    out_ << "<tspan";
    styles_.writeClass(out_, mark);
    if (run.at.y != baseline) out_ << " dy=\"" << run.at.y - baseline << '"';
    baseline = run.at.y;
    writeRunStyle(mark);
    out_ << '>' << Xml{run.text, compact_ ? XmlSpelling::Lean : XmlSpelling::Dot} << "</tspan>";
  }
  out_.put("</text>");
}

void MarkWriter::writeText(const scene::Mark& mark) {
  std::size_t end = mark.item + 1;
  while (end < scene_.texts.size() && scene_.texts[end].continues) ++end;
  if (const std::size_t runs = end - mark.item; runs > 1) return writeMixedLine({&mark, runs});

  const scene::TextRun& run = scene_.texts[mark.item];
  out_.put("<text");
  styles_.writeClass(out_, mark);
  if (!compact_) out_.put(" text-anchor=\"", keywordOf(run.anchor), '"');
  out_.put(" x=\"", run.at.x, "\" y=\"", lifted(run.at).y, '"');
  writeRunStyle(mark);
  // Viewers would drop these spaces, and the words would run into their neighbours.
  if (run.text.starts_with(' ') || run.text.ends_with(' ')) out_ << " xml:space=\"preserve\"";
  out_.put('>');
  out_ << Xml{run.text, compact_ ? XmlSpelling::Lean : XmlSpelling::Dot};
  out_.put("</text>");
}

void MarkWriter::writeImage(int index) {
  const scene::Image& image = scene_.images[index];
  if (compact_) out_ << '\n';  // Doxygen rewrites one href in each line
  if (embedded_ != nullptr) return embedded_->writeUse(index, moved(image.box, {0, -floor_}), out_);
  out_ << "<image xlink:href=\"" << Xml{image.name, XmlSpelling::Exact};
  out_ << "\" width=\"" << width(image.box) << "px\" height=\"" << height(image.box);
  out_ << "px\" preserveAspectRatio=\"none\" x=\"" << image.box.left << "\" y=\"" << image.box.top - floor_
       << "\"/>";
}

void MarkWriter::write(const scene::Mark& mark) {
  if (mark.kind == MarkKind::Text && scene_.texts[mark.item].continues) return;
  styles_.defineGradientsOf(out_, mark);
  switch (mark.kind) {
    case MarkKind::Text: writeText(mark); break;
    case MarkKind::Image: writeImage(mark.item); break;
    case MarkKind::Ellipse: writeEllipse(mark); break;
    default: writeShape(mark); break;
  }
  if (!compact_) out_.put('\n');
}

}  // namespace sugi::render::svg
