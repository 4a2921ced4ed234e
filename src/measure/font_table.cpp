#include "measure/font_table.hpp"

#include <bit>

#include "base/index.hpp"

namespace sugi::measure {

int FontTable::find(const Typeface& typeface) {
  budget_.spendBytes(typeface.name.size());
  std::uint64_t scope = sizes_.number(std::bit_cast<std::uint64_t>(typeface.size), {});
  for (const bool flag :
       {typeface.bold, typeface.italic, typeface.underline, typeface.overline, typeface.strikethrough}) {
    scope = scope * 2 + (flag ? 1 : 0);
  }
  return knownFonts_.get(scope, typeface.name, [&] { return add(typeface); });
}

int FontTable::add(const Typeface& typeface) {
  const text::Font face =
      knownFaces_.get((typeface.bold ? 2 : 0) + (typeface.italic ? 1 : 0), typeface.name,
                      [&] { return fontSet_.find(typeface.name, typeface.bold, typeface.italic); });
  fonts_.push_back({face, typeface.size, typeface.underline, typeface.overline, typeface.strikethrough});
  return sizeOf(fonts_) - 1;
}

}  // namespace sugi::measure
