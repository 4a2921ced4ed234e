#include "render/data/operations.hpp"

#include "render/data/quoting.hpp"

namespace sugi::render::data {
namespace {

using scene::MarkKind;

// An operation is a letter and arguments. JSON names each argument; xdot only lists them.
class Operations {
 public:
  Operations(Buffer& out, Syntax syntax, const scene::Scene& scene, Axes axes, int version)
      : out_(out), json_(syntax == Syntax::Json), version_(version), scene_(scene), axes_(axes) {}

  void draw(const scene::Mark& mark) {
    if (mark.kind == MarkKind::Text) {
      drawText(mark);
    } else if (mark.kind == MarkKind::Image) {
      drawImage(scene_.images[mark.item]);
    } else if (mark.kind < MarkKind::Text) {
      drawShape(mark);
    }
  }

  void finish() {
    if (json_ && started_) out_ << '}';
  }

 private:
  Buffer& emptyScratch() {
    scratch_.truncate(0);
    return scratch_;
  }

  void begin(char letter) {
    if (json_) {
      out_ << (started_ ? "}," : "") << "\n        {\"op\": \"" << letter << '"';
    } else {
      out_ << letter << ' ';
    }
    started_ = true;
  }

  void key(std::string_view name) {
    if (json_) out_ << ", \"" << name << "\": ";
  }

  void either(std::string_view json, std::string_view xdot) { out_ << (json_ ? json : xdot); }

  void number(std::string_view name, double value) {
    key(name);
    out_ << value;
    either("", " ");
  }

  void tuple(std::initializer_list<double> values) {
    either("[", "");
    for (const double value : values) out_ << value << (json_ ? ',' : ' ');
    if (json_) out_.data()[out_.size() - 1] = ']';
  }

  // xdot counts the bytes as a reader gets them, and DOT cannot hold a backslash before a quote or at a
  // line's end.
  void string(std::string_view name, std::string_view text) {
    key(name);
    if (json_) {
      out_ << JsonString{text};
      return;
    }
    std::string held;
    bool escaping = false;
    for (const char letter : text) {
      if (escaping && (letter == '"' || letter == '\n' || letter == '\r')) held += '\\';
      held += letter;
      escaping = letter == '\\' && !escaping;
    }
    out_ << held.size() << " -" << held << ' ';
  }

  void colour(scene::Colour value) {
    Buffer& hex = emptyScratch();
    hex << '#' << Hex{value.red} << Hex{value.green} << Hex{value.blue};
    if (value.alpha != 255) hex << Hex{value.alpha};
    string("color", hex.view());
  }

  void gradientEnd(std::string_view name, Point point, bool radial, double radius) {
    const Point at = axes_(point);
    key(name);
    radial ? tuple({at.x, at.y, radius}) : tuple({at.x, at.y});
  }

  void stop(double offset, int paint) {
    either("{\"frac\": ", "");
    out_ << Decimal{offset, 3};
    either("", " ");
    colour(scene_.paints[paint].colour);
    either("}", "");
  }

  void gradient(const scene::Gradient& value) {
    const std::size_t start = out_.size();
    either(value.radial ? R"(, "grad": "radial")" : R"(, "grad": "linear")", value.radial ? "(" : "[");
    gradientEnd("p0", value.start, value.radial, 0);
    gradientEnd("p1", value.end, value.radial, value.radius);
    either(", \"stops\": [", "2 ");
    stop(value.fromOffset, value.from);
    either(", ", "");
    stop(value.toOffset, value.to);
    either("]", "");
    if (json_) return;
    std::string text(out_.view().substr(start));
    text.back() = value.radial ? ')' : ']';
    out_.truncate(start);
    string("", text);
  }

  void setPaint(char letter, int paint) {
    constexpr scene::Colour kClear{255, 255, 254, 0};  // dot's value for "transparent"
    begin(letter);
    if (paint != kNone && scene_.paints[paint].gradient != kNone && version_ >= kXdotWithGradients)
      return gradient(scene_.gradients[scene_.paints[paint].gradient]);
    either(R"(, "grad": "none")", "");
    colour(paint == kNone ? kClear : scene_.paints[paint].colour);
  }

  void setPen(const scene::Mark& mark) {
    constexpr std::string_view kDashes[] = {"solid", "dashed", "dotted"};
    if (mark.penWidth != penWidth_) {
      Buffer& style = emptyScratch();
      style << "setlinewidth(" << mark.penWidth << ')';
      begin('S');
      string("style", style.view());
      penWidth_ = mark.penWidth;
    }
    if (mark.dash != dash_ ||
        (!started_ && (mark.part == scene::Part::HeadArrow || mark.part == scene::Part::TailArrow))) {
      begin('S');
      string("style", kDashes[static_cast<int>(mark.dash)]);
      dash_ = mark.dash;
    }
    setPaint('c', mark.stroke);
  }

  [[nodiscard]] char letterOf(const scene::Mark& mark) const {
    const bool filled = mark.fill != kNone;
    if (mark.kind == MarkKind::Polyline) return 'L';
    if (mark.kind == MarkKind::Polygon) return filled ? 'P' : 'p';
    if (mark.kind == MarkKind::Ellipse) return filled ? 'E' : 'e';
    return filled == json_ ? 'B' : 'b';  // dot's two syntaxes have these the other way round
  }

  void drawShape(const scene::Mark& mark) {
    const std::span<const Point> points = scene_.pointsOf(mark.points);
    if (points.empty()) return;
    setPen(mark);
    if (mark.fill != kNone) setPaint('C', mark.fill);
    begin(letterOf(mark));
    if (mark.kind == MarkKind::Ellipse) {
      key("rect");
      return tuple({points[0].x, axes_(points[0]).y, points[1].x, points[1].y});
    }
    key("points");
    if (!json_) out_ << points.size() << ' ';
    for (const Point& point : points) {
      either(&point == points.data() ? "[" : ",", "");
      tuple({point.x, axes_(point).y});
    }
    either("]", "");
  }

  [[nodiscard]] int flagsOf(const scene::Font& font, Script script) const {
    if (version_ < kXdotWithFontFlags) return 0;
    return (font.face.bold ? 1 : 0) + (font.face.italic ? 2 : 0) + (font.underline ? 4 : 0) +
           (script == Script::Super ? 8 : 0) + (script == Script::Sub ? 16 : 0) +
           (font.strikethrough && version_ > kXdotWithFontFlags ? 32 : 0) +
           (font.overline && version_ == kLatestXdot ? 64 : 0);
  }

  void setFont(const scene::Font& font, double size, int flags) {
    begin('F');
    number("size", size);
    string("face", font.face.name);
    if (flags == fontFlags_) return;
    begin('t');
    number("fontchar", flags);
    fontFlags_ = flags;
  }

  void drawText(const scene::Mark& mark) {
    const scene::TextRun& run = scene_.texts[mark.item];
    const auto anchor = static_cast<int>(run.anchor);
    const scene::Font& font = scene_.fonts[run.font];
    // A reader shrinks and shifts what is marked as a script, so it gets the size and baseline of the line.
    const Script script = version_ >= kXdotWithFontFlags ? run.script : Script::None;
    const double size = script == Script::None ? font.size : font.size / kScriptScale;
    setFont(font, size, flagsOf(font, script));
    setPaint('c', mark.fill);
    begin('T');
    key("pt");
    tuple({run.at.x, axes_(run.at - Point{0, size * dropOf(script)}).y});
    json_ ? string("align", std::string_view("lcr").substr(anchor, 1)) : number("align", anchor - 1);
    number("width", run.width);
    string("text", run.text);
  }

  void drawImage(const scene::Image& image) {
    const Box& box = image.box;
    begin('I');
    key("pos");
    tuple({box.left, std::min(axes_({0, box.top}).y, axes_({0, box.bottom}).y)});
    key("size");
    tuple({width(box), height(box)});
    string("name", image.name);
  }

  Buffer& out_;
  bool json_;
  int version_;
  const scene::Scene& scene_;
  Axes axes_;
  Buffer scratch_;
  bool started_ = false;

  // What a reader assumes until an operation changes it.
  double penWidth_ = 1;
  scene::Dash dash_ = scene::Dash::Solid;
  int fontFlags_ = 0;
};

}  // namespace

void writeOperations(Buffer& out, Syntax syntax, const scene::Scene& scene, const scene::Group& group,
                     scene::Part part, Axes axes, int version) {
  Operations operations(out, syntax, scene, axes, version);
  for (const scene::Mark& mark : scene.marksOf(group)) {
    if ((mark.part == scene::Part::Background ? scene::Part::Body : mark.part) == part) operations.draw(mark);
  }
  operations.finish();
}

}  // namespace sugi::render::data
