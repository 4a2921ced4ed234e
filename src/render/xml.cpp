#include "render/xml.hpp"

#include <algorithm>

namespace sugi::render {

Buffer& operator<<(Buffer& out, Xml xml) {
  constexpr std::size_t kRun = 256;  // bytes for each check of room; bounds what long texts reserve in vain
  for (std::size_t next = 0; next < xml.text.size();) {
    const std::size_t end = std::min(xml.text.size(), next + kRun);
    out.commit(printMarkup(out.room((end - next) * kLongestMarkupEscape), xml.text, next, end, xml.spelling));
  }
  return out;
}

void optionalAttribute(Buffer& out, std::string_view name, Xml value) {
  if (value.text.empty()) return;
  out.put(' ', name, "=\"");
  (out << value).put('"');
}

}  // namespace sugi::render
