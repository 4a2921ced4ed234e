#include "scene/builder.hpp"

#include "base/trig.hpp"

namespace sugi::scene {
namespace {

constexpr double kFocusReach = 0.8;  // of a radial gradient at an angle, from the centre to the side

std::uint64_t packed(Colour colour) {
  return std::uint64_t{colour.red} << 24U | std::uint64_t{colour.green} << 16U |
         std::uint64_t{colour.blue} << 8U | colour.alpha;
}

}  // namespace

int PaintTable::find(const Paint& paint, std::vector<Paint>& paints) {
  const auto [entry, isNew] =
      indices_.try_emplace({packed(paint.colour) << 32U | packed(paint.dark), paint.name}, sizeOf(paints));
  if (isNew) paints.push_back(paint);
  return entry->second;
}

int Builder::paint(int ink) {
  int& known = paintByInk_[ink];
  const measure::Ink& stated = measured.inks[ink];
  if (known == kNone) known = paints_.find({stated.colour, stated.colour, stated.name}, scene.paints);
  return known;
}

int Builder::paint(const measure::Fill& fill, const Box& box) {
  if (fill.inks.count <= 1) return fill.inks.count == 0 ? kNone : paint(fill.inks.first);
  return fill.blend == measure::Blend::Linear || fill.blend == measure::Blend::Radial ? gradient(fill, box)
                                                                                      : kNone;
}

int Builder::gradient(const measure::Fill& fill, const Box& box) {
  Gradient blend;
  blend.radial = fill.blend == measure::Blend::Radial;
  blend.from = paint(fill.inks.first);
  blend.to = paint(fill.inks.first + 1);
  const measure::Ink& first = measured.inks[fill.inks.first];
  if (first.weighted) blend.fromOffset = blend.toOffset = first.share;

  const double angle = fill.angle * kPi / 180;
  const Point half{width(box) / 2, height(box) / 2};
  const Point reach{half.x * cosine(angle), -half.y * sine(angle)};
  if (blend.radial) {
    blend.start = centre(box) + reach * (fill.angle == 0 ? 0 : kFocusReach);
    blend.end = centre(box);
    blend.radius = length(half);
  } else {
    blend.start = centre(box) - reach;
    blend.end = centre(box) + reach;
  }
  scene.paints.push_back({first.colour, first.colour, {}, sizeOf(scene.gradients)});
  scene.gradients.push_back(blend);
  return sizeOf(scene.paints) - 1;
}

Brush Builder::brush(const measure::Pen& pen) {
  return {kNone, pen.inks.count > 0 ? paint(pen.inks.first) : kNone, pen.width, pen.dash};
}

int Builder::openLink(int link, Region region, Range points) {
  if (link == kNone) return kNone;
  const measure::Link& stated = measured.links[link];
  mark(MarkKind::OpenLink, {}, {}, sizeOf(scene.links));
  scene.links.push_back({stated.id, stated.href, stated.tooltip, stated.target, region, points});
  return sizeOf(scene.links) - 1;
}

int Builder::openLink(int link, const Box& box) {
  if (link == kNone) return kNone;
  return openLink(link, Region::Rectangle, keep({{box.left, box.top}, {box.right, box.bottom}}));
}

void Builder::closeLink(int opened) {
  if (opened != kNone) mark(MarkKind::CloseLink, {}, {}, opened);
}

}  // namespace sugi::scene
