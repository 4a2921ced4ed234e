#include "render/map/map.hpp"

#include "base/bounds.hpp"
#include "base/url.hpp"
#include "render/frame.hpp"
#include "render/xml.hpp"
#include "scene/areas.hpp"

namespace sugi::render {
namespace {

using scene::AreaShape;

// An area whose points are still the drawing's.
struct MapArea {
  AreaShape shape;
  std::span<const Point> points;
};

std::string_view keywordOf(AreaShape shape) {
  if (shape == AreaShape::Rectangle) return "rect";
  return shape == AreaShape::Circle ? "circle" : "poly";
}

MapArea mapAreaOf(const scene::Areas& all, const scene::Area& area) {
  return {area.shape, {all.points.data() + area.points.first, static_cast<std::size_t>(area.points.count)}};
}

Box boundsOf(MapArea area) {
  if (area.shape == AreaShape::Circle) return grown(united(kNoBox, area.points[0]), area.points[1].x);
  return spanned(area.points);
}

void writePixel(Buffer& out, Point pixel, char after) {
  out.put(nearest(pixel.x), ',', nearest(pixel.y), after);
}

void writeCoordinates(Buffer& out, const Frame& frame, MapArea area, char separator) {
  if (area.shape == AreaShape::Circle) {
    writePixel(out, frame.place(area.points[0]), ',');
    out << nearest(area.points[1].x * frame.scale());
    return;
  }
  if (area.shape == AreaShape::Rectangle) {  // a rotated page swaps the corners
    const Box box = spanned(frame.place(area.points[0]), frame.place(area.points[1]));
    writePixel(out, {box.left, box.top}, separator);
    writePixel(out, {box.right, box.bottom}, separator);
  } else {
    for (const Point point : area.points) writePixel(out, frame.place(point), separator);
  }
  if (!area.points.empty()) out.truncate(out.size() - 1);
}

void writeAreaElement(Buffer& out, const Frame& frame, const scene::Link& link, MapArea area) {
  out.put("<area shape=\"", keywordOf(area.shape), '"');
  optionalAttribute(out, "id", {link.id, XmlSpelling::Exact});
  optionalAttribute(out, "href", {link.href, XmlSpelling::Exact});
  optionalAttribute(out, "target", {link.target});
  optionalAttribute(out, "title", {link.tooltip});
  out.put(" alt=\"\" coords=\"");
  writeCoordinates(out, frame, area, ',');
  out.put("\"/>\n");
}

void writeClientMap(const scene::Scene& scene, const Context& context, Buffer& out, bool rectanglesOnly) {
  constexpr std::size_t kTypicalArea = 140;
  const Frame frame = pixelFrame(scene.page);
  const scene::Areas all = scene::areasOf(scene, context.cancellation);
  const Xml name{graphName(scene.name)};
  out.expect(out.size() + all.areas.size() * kTypicalArea);
  out << "<map id=\"" << name << "\" name=\"" << name << "\">\n";
  for (const scene::Area& area : all.areas) {
    context.cancellation.count(kStepsPerElement + area.points.count);
    const scene::Link& link = scene.links[area.link];
    if (!rectanglesOnly) {
      writeAreaElement(out, frame, link, mapAreaOf(all, area));
    } else if (link.region != scene::Region::Curve) {
      const Box box = boundsOf(mapAreaOf(all, area));
      const Point corners[] = {{box.left, box.top}, {box.right, box.bottom}};
      writeAreaElement(out, frame, link, {AreaShape::Rectangle, corners});
    }
  }
  out << "</map>\n";
}

// The format has no quoting, so what would end the field or the line is percent-encoded.
void writeUrlField(Buffer& out, std::string_view url) {
  out << percentEncoded(
      url, [](unsigned char byte) { return byte <= ' ' || byte == '"' || byte == 0x7f; }, HexCase::Lower);
}

int linkOfGraph(const scene::Scene& scene) {
  for (const scene::Mark& mark : scene.marksOf(scene.groups.front())) {
    if (mark.kind == scene::MarkKind::OpenLink && scene.links[mark.item].id == scene.groups.front().id)
      return mark.item;
  }
  return kNone;
}

}  // namespace

void writeCmapx(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeClientMap(scene, context, out, false);
}

void writeCmapxRectangles(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeClientMap(scene, context, out, true);
}

void writeImap(const scene::Scene& scene, const Context& context, Buffer& out) {
  const Frame frame = pixelFrame(scene.page);
  const scene::Areas all = scene::areasOf(scene, context.cancellation);
  const int fallback = linkOfGraph(scene);
  out << "base referer\n";
  if (fallback != kNone && !scene.links[fallback].href.empty()) {
    writeUrlField(out << "default ", scene.links[fallback].href);
    out << '\n';
  }
  for (const scene::Area& area : all.areas) {
    context.cancellation.count(kStepsPerElement + area.points.count);
    const std::string_view url = scene.links[area.link].href;
    if (url.empty() || area.link == fallback) continue;
    writeUrlField(out << keywordOf(area.shape) << ' ', url);
    writeCoordinates(out << ' ', frame, mapAreaOf(all, area), ' ');
    out << '\n';
  }
}

}  // namespace sugi::render
