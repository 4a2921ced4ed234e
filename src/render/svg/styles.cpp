#include "render/svg/styles.hpp"

#include <map>

#include "render/svg/fingerprint.hpp"

namespace sugi::render::svg {
namespace {

// Covers all that a rule or a gradient is made from, so drawings that share a scope also agree on those.
std::string scopeOf(const scene::Scene& scene) {
  Fingerprint print;
  print.add(static_cast<int>(scene.svg.theme) * 4 + (scene.svg.compact ? 2 : 0) +
            (scene.svg.highlight ? 1 : 0));
  print.add(Point{scene.page.size.width, scene.page.size.height});
  print.add(static_cast<std::int64_t>(scene.nodes.size()));
  for (const scene::Paint& paint : scene.paints) {
    print.add(paint.colour);
    print.add(paint.dark);
    print.add(paint.gradient);
    for (const char letter : paint.name) print.add(static_cast<unsigned char>(letter));
  }
  for (const scene::Gradient& gradient : scene.gradients) {
    print.add(gradient.from);
    print.add(gradient.to);
    print.add(gradient.start);
    print.add(gradient.end);
    print.add(Point{gradient.fromOffset, gradient.toOffset} * 100);
    print.add(nearest(gradient.radius * 100));
  }
  for (const scene::Mark& mark : scene.marks) {
    print.add(mark.fill);
    print.add(mark.stroke);
    print.add(nearest(mark.penWidth * 100) * 64 + static_cast<int>(mark.kind) * 4 +
              static_cast<int>(mark.dash));
  }
  for (const scene::Group& group : scene.groups)
    print.add(group.marks.count * 4 + static_cast<int>(group.kind));
  for (const scene::TextRun& run : scene.texts) print.add(static_cast<int>(run.justification));
  return print.name();
}

// In compact SVG, the commonest look in each of these places goes without a class.
enum Place : std::uint8_t { kInEdge, kInNode, kInText, kElsewhere };
constexpr std::string_view kSelectorOfPlace[] = {".edge", ".node", "text"};

Place placeOf(const scene::Group& group, const scene::Mark& mark) {
  if (mark.kind == scene::MarkKind::Text) return kInText;
  if (group.kind == scene::GroupKind::Edge) return kInEdge;
  return group.kind == scene::GroupKind::Node ? kInNode : kElsewhere;
}

// In three digits where that is the same.
void writeCssColour(Buffer& out, scene::Colour colour) {
  const std::size_t start = out.size();
  out << colour;
  char* digits = out.data() + start + 1;
  if (digits[0] != digits[1] || digits[2] != digits[3] || digits[4] != digits[5]) return;
  digits[1] = digits[2];
  digits[2] = digits[4];
  out.truncate(start + 4);
}

}  // namespace

Buffer& operator<<(Buffer& out, scene::Colour colour) {
  out.put('#', Hex{colour.red}, Hex{colour.green}, Hex{colour.blue});
  return out;
}

Styles::Styles(const scene::Scene& scene) : scene_(scene), defined_(scene.gradients.size()) {
  if (needed() || !scene.gradients.empty()) scope_ = scopeOf(scene);
  if (scene.svg.compact || scene.svg.theme == scene::Theme::Auto) classify();
}

bool Styles::needed() const {
  return scene_.svg.compact || scene_.svg.highlight || scene_.svg.theme == scene::Theme::Auto;
}

Styles::Look Styles::lookOf(const scene::Mark& mark) const {
  Look look{mark.fill, mark.stroke, 100, scene::Dash::Solid, scene::Anchor::Start, false};
  if (!scene_.svg.compact) return look;
  look.isText = mark.kind == scene::MarkKind::Text;
  if (look.isText) look.anchor = scene_.texts[mark.item].justification;
  if (mark.stroke != kNone) {
    look.penHundredths = nearest(mark.penWidth * 100);
    look.dash = mark.dash;
  }
  return look;
}

// Whether it sets nothing but what every class sets too, so that no other mark can inherit from it.
bool Styles::isPlain(const Look& look) const {
  const auto opaque = [&](int paint) { return paint == kNone || scene_.paints[paint].colour.alpha == 255; };
  return look.penHundredths == 100 && look.dash == scene::Dash::Solid && opaque(look.fill) &&
         opaque(look.stroke);
}

void Styles::classify() {
  struct Usage {
    int count[kElsewhere + 1] = {};
    int number = kNone;
  };
  using Usages = std::map<Look, Usage>;
  Usages usages;
  const auto forEachPainted = [&](const auto& visit) {
    for (const scene::Group& group : scene_.groups) {
      for (const scene::Mark& mark : scene_.marksOf(group)) {
        if (mark.kind <= scene::MarkKind::Text)
          visit(mark, placeOf(group, mark), *usages.try_emplace(lookOf(mark)).first);
      }
    }
  };

  const Usages::value_type* commonest[kElsewhere + 1] = {};
  forEachPainted([&](const scene::Mark&, Place place, Usages::value_type& entry) {
    if (!scene_.svg.compact || place == kElsewhere || !isPlain(entry.first)) return;
    const int count = ++entry.second.count[place];
    if (commonest[place] == nullptr || count > commonest[place]->second.count[place])
      commonest[place] = &entry;
  });
  for (const Place place : {kInEdge, kInNode, kInText}) {
    if (commonest[place] != nullptr)
      rules_.push_back({kSelectorOfPlace[place], kNone, commonest[place]->first});
  }

  int classCount = 0;
  classOfMark_.assign(scene_.marks.size(), kNone);
  forEachPainted([&](const scene::Mark& mark, Place place, Usages::value_type& entry) {
    if (&entry == commonest[place]) return;
    if (entry.second.number == kNone) {
      entry.second.number = classCount++;
      rules_.push_back({"._", entry.second.number, entry.first});
    }
    classOfMark_[&mark - scene_.marks.data()] = entry.second.number;
  });
}

void Styles::writePaint(Buffer& out, int paint) const {
  if (paint == kNone) return out.put("none");
  const scene::Paint& value = scene_.paints[paint];
  if (value.gradient != kNone) {
    out << "url(#" << scope_ << '_' << value.gradient << ')';
  } else if (value.name.empty()) {
    out << value.colour;
  } else {
    out.put(value.name);
  }
}

void Styles::define(Buffer& out, int paint) {
  const int number = paint == kNone ? kNone : scene_.paints[paint].gradient;
  if (number == kNone || defined_[number] != 0) return;
  defined_[number] = 1;
  const scene::Gradient& gradient = scene_.gradients[number];
  const std::string_view element = gradient.radial ? "radialGradient" : "linearGradient";
  const double floor = scene_.page.size.height;
  out << "<defs>\n<" << element << " id=\"" << scope_ << '_' << number
      << "\" gradientUnits=\"userSpaceOnUse\"";
  out << (gradient.radial ? " fx=\"" : " x1=\"") << gradient.start.x;
  out << (gradient.radial ? "\" fy=\"" : "\" y1=\"") << gradient.start.y - floor;
  out << (gradient.radial ? "\" cx=\"" : "\" x2=\"") << gradient.end.x;
  out << (gradient.radial ? "\" cy=\"" : "\" y2=\"") << gradient.end.y - floor;
  if (gradient.radial) out << "\" r=\"" << gradient.radius;
  out << "\">\n";
  writeStop(out, gradient.from, gradient.fromOffset);
  writeStop(out, gradient.to, gradient.toOffset);
  out << "</" << element << ">\n</defs>\n";
}

void Styles::writeStop(Buffer& out, int paint, double offset) const {
  const scene::Colour colour = scene_.paints[paint].colour;
  out << "<stop";
  if (darkens(paint)) out << " class=\"_s" << paint << '"';
  out << " offset=\"" << Decimal{offset, 4} << "\" stop-color=\"";
  if (colour.alpha == 255) {
    writePaint(out, paint);
  } else {
    out << colour << "\" stop-opacity=\"" << opacityOf(colour);
  }
  out << "\"/>\n";
}

void Styles::writeSelector(Buffer& out, std::string_view selector, int number) const {
  out << '.' << scope_ << ' ' << selector;
  if (number != kNone) out << number;
  out << '{';
}

void Styles::writeProperty(Buffer& out, std::string_view property, int paint) const {
  out << property << ':';
  // Names stay, since a few of them ("grey", "green") are other colours in SVG than in X11.
  if (paint == kNone || scene_.paints[paint].gradient != kNone || !scene_.paints[paint].name.empty())
    return writePaint(out, paint);
  const scene::Colour colour = scene_.paints[paint].colour;
  writeCssColour(out, colour);
  if (colour.alpha != 255) out << ';' << property << "-opacity:" << opacityOf(colour);
}

void Styles::writeLook(Buffer& out, const Look& look) const {
  writeProperty(out, "fill", look.fill);
  writeProperty(out << ';', "stroke", look.stroke);
  if (look.penHundredths != 100) out << ";stroke-width:" << static_cast<double>(look.penHundredths) / 100;
  if (look.dash != scene::Dash::Solid) out << ";stroke-dasharray:" << dashPattern(look.dash);
  if (look.isText) out << ";text-anchor:" << keywordOf(look.anchor);
}

bool Styles::darkens(int paint) const {
  if (paint == kNone || scene_.svg.theme != scene::Theme::Auto) return false;
  const scene::Paint& value = scene_.paints[paint];
  return value.gradient == kNone && value.dark != value.colour;
}

void Styles::writeDarkRules(Buffer& out) const {
  const auto repaint = [&](std::string_view property, std::string_view opacity, int paint) {
    if (!darkens(paint)) return;
    const scene::Paint& value = scene_.paints[paint];
    out << property << ":light-dark(";
    if (value.dark.alpha != value.colour.alpha) {
      out << value.colour << Hex{value.colour.alpha} << ',' << value.dark << Hex{value.dark.alpha};
      out << ");" << opacity << "-opacity:1;";
      return;
    }
    value.name.empty() ? writeCssColour(out, value.colour) : out.put(value.name);
    writeCssColour(out << ',', value.dark);
    out << ");";
  };
  // Inside a page the drawing inherits its scheme. As a document of its own it leaves the choice to the
  // system.
  out << "@supports (color:light-dark(red,red)){svg:root:has(." << scope_ << "){color-scheme:light dark}";
  for (const Rule& rule : rules_) {
    if (!darkens(rule.look.fill) && !darkens(rule.look.stroke)) continue;
    writeSelector(out, rule.selector, rule.number);
    repaint("fill", "fill", rule.look.fill);
    repaint("stroke", "stroke", rule.look.stroke);
    out << '}';
  }
  std::vector<std::uint8_t> isStop(scene_.paints.size());
  for (const scene::Gradient& gradient : scene_.gradients) isStop[gradient.from] = isStop[gradient.to] = 1;
  for (int paint = 0; paint < static_cast<int>(isStop.size()); ++paint) {
    if (isStop[paint] == 0 || !darkens(paint)) continue;
    writeSelector(out, "._s", paint);
    repaint("stop-color", "stop", paint);
    out << '}';
  }
  out << '}';
}

void Styles::writeRules(Buffer& out) const {
  if (scene_.svg.compact) {
    for (const Rule& rule : rules_) {
      writeSelector(out, rule.selector, rule.number);
      writeLook(out, rule.look);
      out << '}';
    }
  }
  if (scene_.svg.theme == scene::Theme::Auto) writeDarkRules(out);
}

}  // namespace sugi::render::svg
