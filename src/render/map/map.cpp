#include "render/map/map.hpp"

#include "base/ascii.hpp"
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

void writeAreaElement(Buffer& out, const Frame& frame, const scene::Link& link, MapArea area, bool xml) {
  out.put("<area shape=\"", keywordOf(area.shape), '"');
  optionalAttribute(out, "id", {link.id, XmlSpelling::Exact});
  optionalAttribute(out, "href", {link.href, XmlSpelling::Exact});
  optionalAttribute(out, "target", {link.target});
  optionalAttribute(out, "title", {link.tooltip});
  out.put(" alt=\"\" coords=\"");
  writeCoordinates(out, frame, area, ',');
  out.put(xml ? "\"/>\n" : "\">\n");
}

enum class Shapes : bool { All, Rectangles };

// Calls visit(index of the link, area), in the order in which a map tries them. No rectangle suits a curve.
template <class Visit>
void forEachArea(const scene::Scene& scene, Shapes shapes, const Context& context, const Visit& visit) {
  const scene::Areas all = scene::areasOf(scene, context.cancellation);
  for (const scene::Area& area : all.areas) {
    context.cancellation.count(kStepsPerElement + area.points.count);
    if (shapes == Shapes::All) {
      visit(area.link, mapAreaOf(all, area));
    } else if (scene.links[area.link].region != scene::Region::Curve) {
      const Box box = boundsOf(mapAreaOf(all, area));
      const Point corners[] = {{box.left, box.top}, {box.right, box.bottom}};
      visit(area.link, MapArea{AreaShape::Rectangle, corners});
    }
  }
}

void writeAreaElements(const scene::Scene& scene, Shapes shapes, bool xml, const Context& context,
                       Buffer& out) {
  constexpr std::size_t kTypicalArea = 140;
  const Frame frame = pixelFrame(scene.page);
  out.expect(out.size() + scene.links.size() * kTypicalArea);
  forEachArea(scene, shapes, context,
              [&](int link, MapArea area) { writeAreaElement(out, frame, scene.links[link], area, xml); });
}

void writeClientMap(const scene::Scene& scene, Shapes shapes, const Context& context, Buffer& out) {
  const Xml name{graphName(scene.name)};
  out << "<map id=\"" << name << "\" name=\"" << name << "\">\n";
  writeAreaElements(scene, shapes, true, context, out);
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

// The rest of the line, so it cannot hold a line break.
void writeLastField(Buffer& out, std::string_view text) {
  if (!text.empty()) out << ' ';
  for (const char c : text) out << (ascii::isControl(c) ? ' ' : c);
}

void writeCernRectangle(Buffer& out, const Frame& frame, const scene::Link& link, MapArea area) {
  const Box box = spanned(frame.place(area.points[0]), frame.place(area.points[1]));
  writePixel(out << "rectangle (", {box.left, box.top}, ')');
  writePixel(out << " (", {box.right, box.bottom}, ')');
  writeUrlField(out << ' ', link.href);
  writeLastField(out, link.tooltip);
}

enum class Server : bool { Apache, Cern };

void writeServerMap(const scene::Scene& scene, Shapes shapes, Server server, const Context& context,
                    Buffer& out) {
  const Frame frame = pixelFrame(scene.page);
  const int fallback = linkOfGraph(scene);
  if (server == Server::Apache) out << "base referer\n";
  if (fallback != kNone && !scene.links[fallback].href.empty()) {
    writeUrlField(out << "default ", scene.links[fallback].href);
    if (server == Server::Cern) writeLastField(out, scene.name);
    out << '\n';
  }
  forEachArea(scene, shapes, context, [&](int index, MapArea area) {
    const scene::Link& link = scene.links[index];
    if (link.href.empty() || index == fallback) return;
    if (server == Server::Cern) {
      writeCernRectangle(out, frame, link, area);
    } else {
      writeUrlField(out << keywordOf(area.shape) << ' ', link.href);
      writeCoordinates(out << ' ', frame, area, ' ');
    }
    out << '\n';
  });
}

}  // namespace

void writeCmapx(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeClientMap(scene, Shapes::All, context, out);
}

void writeCmapxRectangles(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeClientMap(scene, Shapes::Rectangles, context, out);
}

void writeCmap(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeAreaElements(scene, Shapes::All, false, context, out);
}

void writeImap(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeServerMap(scene, Shapes::All, Server::Apache, context, out);
}

void writeImapRectangles(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeServerMap(scene, Shapes::Rectangles, Server::Apache, context, out);
}

void writeIsmap(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeServerMap(scene, Shapes::Rectangles, Server::Cern, context, out);
}

}  // namespace sugi::render
