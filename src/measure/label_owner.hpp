// What a label takes from outside its own text.
#pragma once

#include "measure/font_table.hpp"
#include "measure/image_table.hpp"
#include "measure/links.hpp"
#include "measure/wrapping.hpp"

namespace sugi::measure {

// From the object that it belongs to.
struct LabelOwner {
  Subject subject;
  const Values* values = nullptr;
  std::string_view id;
  Typeface typeface;
  int ink = 0;
  const LinkSettings* link = nullptr;  // of the label itself; null if it has that of its object
  Wrapping wrapping{};
};

// From the graph as a whole: where its colours, escapes, fonts, images and links are looked up.
struct LabelTables {
  ValueParser& parser;
  Expander& expander;
  FontTable& fonts;
  ImageTable& images;
  LinkTable& links;
};

}  // namespace sugi::measure
