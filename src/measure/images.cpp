#include "measure/images.hpp"

#include "base/ascii.hpp"

namespace sugi::measure {

Size scaledImage(Size natural, Size room, std::string_view scale) {
  room = {std::max(room.width, 0.0), std::max(room.height, 0.0)};
  if (ascii::isOneOf(scale, {"true", "yes", "1"})) {
    const double factor = std::min(room.width / natural.width, room.height / natural.height);
    return {natural.width * factor, natural.height * factor};
  }
  const bool both = ascii::equals(scale, "both");
  return {both || ascii::equals(scale, "width") ? room.width : std::min(natural.width, room.width),
          both || ascii::equals(scale, "height") ? room.height : std::min(natural.height, room.height)};
}

Box alignedBox(Size size, const Box& room, Point side) {
  const Point shift{side.x * (width(room) - size.width) / 2, side.y * (height(room) - size.height) / 2};
  return boxAround(centre(room) + shift, size);
}

}  // namespace sugi::measure
