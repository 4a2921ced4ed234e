#include "measure/images.hpp"

#include "base/ascii.hpp"

namespace sugi::measure {

Size scaledImage(Size natural, Size room, std::string_view scale) {
  room = {std::max(room.width, 0.0), std::max(room.height, 0.0)};
  const bool both = ascii::equals(scale, "both");
  const bool wide = both || ascii::equals(scale, "width");
  const bool high = both || ascii::equals(scale, "height");
  if (wide || high) {
    return {wide ? room.width : std::min(natural.width, room.width),
            high ? room.height : std::min(natural.height, room.height)};
  }
  const double fitting = std::min(room.width / natural.width, room.height / natural.height);
  const double factor = ascii::isOneOf(scale, {"true", "yes", "1"}) ? fitting : std::min(fitting, 1.0);
  return {natural.width * factor, natural.height * factor};
}

double captionHeight(const MeasuredGraph& measured, const Label& label, bool atBottom) {
  constexpr double kDescent = 0.3;  // of a text's box, which ends at its baseline
  if (label.table) return label.size.height;
  double reach = 0;
  for (const Piece& piece : slice(measured.pieces, label.pieces)) {
    if (piece.kind != PieceKind::Text || ascii::trimmed(measured.runs[piece.item].text).empty()) continue;
    const double far = atBottom ? -piece.box.top : piece.box.bottom + kDescent * height(piece.box);
    reach = std::max(reach, label.size.height / 2 + far);
  }
  return std::min(reach, label.size.height);
}

Box alignedBox(Size size, const Box& room, Point side) {
  const Point shift{side.x * (width(room) - size.width) / 2, side.y * (height(room) - size.height) / 2};
  return boxAround(centre(room) + shift, size);
}

}  // namespace sugi::measure
