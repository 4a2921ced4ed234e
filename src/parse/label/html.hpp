// HTML-like labels. What is merely untidy is accepted: empty elements, white space round a table, <br>
// without its slash, a stray "&", values without quotes. So is all that dot accepts as XML: CDATA, processing
// instructions, and text between rows or cells, which is not shown.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/arena.hpp"
#include "base/cancellation.hpp"
#include "parse/label/fault.hpp"
#include "sugi/limits.hpp"

namespace sugi::parse {

enum class Tag : std::uint8_t { Root, Text, Table, Tr, Td, Hr, Vr, Br, Img, Font, B, I, U, O, S, Sub, Sup };

// clang-format off
enum class HtmlKey : std::uint8_t {
  Align, BAlign, BgColor, Border, CellBorder, CellPadding, CellSpacing, Color, ColSpan, Columns, Face, FixedSize,
  GradientAngle, Height, Href, Id, PointSize, Port, Rows, RowSpan, Scale, Sides, Src, Style, Target, Title, Tooltip,
  VAlign, Width,
};
// clang-format on

struct HtmlAttribute {
  HtmlKey key = HtmlKey::Align;
  std::string_view name;
  std::string_view value;  // entities are not yet replaced
  std::size_t at = 0;      // of the value
};

// What the root or a cell holds. Text beside a table or image is only white space.
enum class Holds : std::uint8_t { Nothing, Text, Table, Image };

struct Element {
  Tag tag = Tag::Root;
  Holds holds = Holds::Nothing;
  bool literal = false;  // the text is CDATA, which has no entities
  int parent = 0;
  int container = 0;  // the nearest root, table, row or cell round it
  int firstAttribute = 0;
  int attributeCount = 0;
  std::string_view text;  // of Tag::Text: without tabs and line ends; entities are not yet replaced
};

// Unless there is a fault, rows are in tables, cells in rows, and all else where the grammar allows it.
struct Html {
  std::vector<Element> elements;  // in order of their start; the first is the root
  std::vector<HtmlAttribute> attributes;
  std::vector<LabelFault> remarks;  // on what was skipped
  std::optional<LabelFault> fault;

  // Null if the element lacks it.
  [[nodiscard]] const HtmlAttribute* find(const Element& element, HtmlKey key) const {
    for (int i = element.firstAttribute; i < element.firstAttribute + element.attributeCount; ++i) {
      if (attributes[i].key == key) return &attributes[i];
    }
    return nullptr;
  }
};

// In bytes: the comment, CDATA section or processing instruction that starts the text; 0 if none does, and
// npos if it is not closed. What looks like a tag within them is none.
std::size_t leadingSection(std::string_view text);

// `html` is overwritten, and its storage reused. Its strings point into the label or the arena.
// Each tag, attribute and piece of text is a step for `cancellation`.
void parseHtml(std::string_view label, const Limits& limits, Arena& arena, Cancellation& cancellation,
               Html& html);

}  // namespace sugi::parse
