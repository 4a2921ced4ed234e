#include "render/print/syntax.hpp"

#include "base/url.hpp"
#include "render/raster/pixel.hpp"

namespace sugi::render {
namespace {

void appendRamp(scene::Colour from, scene::Colour to, Buffer& out) {
  out << "<</FunctionType 2/Domain[0 1]/N 1/C0[";
  appendRgb(from, out);
  out << "]/C1[";
  appendRgb(to, out);
  out << "]>>\n";
}

}  // namespace

void appendRgb(scene::Colour colour, Buffer& out) {
  // Rounded up, because some readers truncate on their way back to bytes.
  const auto share = [](int channel) {
    const int thousandths = (channel * 1000 + 254) / 255;
    return Decimal{thousandths * 0.001, 3};
  };
  out << share(colour.red) << ' ' << share(colour.green) << ' ' << share(colour.blue);
}

void appendArray(const Box& box, Buffer& out) {
  out.put('[', box.left, ' ', box.top, ' ', box.right, ' ', box.bottom, ']');
}

void appendUri(std::string_view href, Buffer& out) {
  const std::string uri = percentEncoded(
      href, [](unsigned char byte) { return byte <= ' ' || byte > '~'; }, HexCase::Lower);
  char* at = print(out.room(4 * uri.size() + 2), '(');
  for (const unsigned char byte : uri) at = printStringByte(at, byte);
  out.commit(print(at, ')'));
}

void appendShading(const scene::Gradient& gradient, scene::Colour from, scene::Colour to, Buffer& out) {
  out << "<</ShadingType " << (gradient.radial ? 3 : 2) << "/ColorSpace/DeviceRGB/Extend[true true]/Coords[";
  out << gradient.start.x << ' ' << gradient.start.y << (gradient.radial ? " 0 " : " ");
  out << gradient.end.x << ' ' << gradient.end.y;
  if (gradient.radial) out << ' ' << gradient.radius;

  // Flat, rising, flat. The bounds must differ from each other and from the ends.
  constexpr double kApart = 0.001;
  const double rise = std::clamp(gradient.fromOffset, kApart, 1 - 2 * kApart);
  const double end = std::min(std::max(gradient.toOffset, rise + kApart), 1 - kApart);
  out << "]\n/Function<</FunctionType 3/Domain[0 1]/Encode[0 1 0 1 0 1]/Bounds[" << Decimal{rise, 4} << ' '
      << Decimal{end, 4} << "]/Functions[\n";
  appendRamp(from, from, out);
  appendRamp(from, to, out);
  appendRamp(to, to, out);
  out << "]>>>>";
}

scene::Colour flattened(scene::Colour colour, scene::Colour below) {
  return colourOf(blended(pixelOf(below), pixelOf(colour), kFullCover));
}

}  // namespace sugi::render
