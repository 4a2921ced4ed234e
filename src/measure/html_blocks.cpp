#include "measure/html_blocks.hpp"

#include <forward_list>

#include "base/ascii.hpp"
#include "measure/pieces.hpp"
#include "parse/label/entities.hpp"

namespace sugi::measure {
namespace {

using parse::Element;
using parse::Holds;
using parse::HtmlKey;
using parse::Tag;

constexpr Bounds kBorders{0, 255};
constexpr Bounds kSpans{1, 1000};  // as in HTML

// What an element hands down to those within it.
struct Inherited {
  Typeface typeface;
  int ink = 0;
  double drop = 0;  // of the baseline
  Script script = Script::None;
  Range borderInks;
  int block = 0;
  LinkSettings link;
  double lineLength = 0;  // at which text wraps; 0: none
};

// The text being set. A block with text has no blocks within it, so one is enough.
struct Paragraph {
  int block = kNone;
  int lineFirst = 0;  // of Blocks::text
  double lineWidth = 0;
  double fontSize = 0;  // the largest in the line
  double lineLength = 0;
};

// The row being read in a table.
struct RowState {
  bool ruleAbove = false;
  bool ruleLeft = false;  // of the next cell
  bool ruleBelow = false;
};

class BlockReader {
 public:
  BlockReader(const parse::Html& html, const model::Setting& setting, const LabelOwner& owner,
              const LabelTables& tables, MeasuredGraph& measured, Budget& budget)
      : html_(html), label_(setting), owner_(owner), tables_(tables), measured_(measured), budget_(budget) {}

  Blocks read() {
    const Range border = owner_.values->inks({Attr::PenColor, Attr::Color}, kBlack);
    inherited_.reserve(html_.elements.size());
    const auto blockCount =
        1 + std::count_if(html_.elements.begin(), html_.elements.end(), [](const Element& element) {
          return element.tag == Tag::Table || element.tag == Tag::Td;
        });
    result_.blocks.reserve(blockCount);
    parents_.reserve(blockCount);
    rows_.reserve(blockCount);
    inherited_.push_back({owner_.typeface, owner_.ink, 0, Script::None, border, 0,
                          owner_.link != nullptr ? *owner_.link : linkSettingsOf(*owner_.values),
                          owner_.wrapping.length});
    if (owner_.wrapping.length > 0) countColumns();
    open(html_.elements.front(), Block{});
    for (const Element& element : std::span(html_.elements).subspan(1)) {
      budget_.cancellation().count(1 + element.attributeCount);
      inherited_.push_back(inherited_[element.parent]);
      visit(element, inherited_.back());
    }
    endParagraph();

    std::vector<Block>& blocks = result_.blocks;
    for (int i = sizeOf(blocks) - 1; i > 0; --i) {
      blocks[parents_[i]].end = std::max(blocks[parents_[i]].end, blocks[i].end);
    }
    return std::move(result_);
  }

 private:
  void countColumns() {
    columns_.assign(html_.elements.size(), 0);
    for (const Element& element : html_.elements) {
      if (element.tag == Tag::Td) columns_[element.container] += number(element, HtmlKey::ColSpan, kSpans, 1);
    }
  }

  // A cell wraps at its own width, or else takes its share of the row's.
  [[nodiscard]] double lineLengthOf(const Element& element, const Block& cell, const Block& table,
                                    double outer) const {
    const double frame = 2 * (cell.padding + cell.panel.pen.width);
    if (cell.least.width > 0) return std::max(cell.least.width - frame, 1.0);
    if (!owner_.wrapping.shared && table.least.width == 0) return outer;
    const double row =
        (table.least.width > 0 ? table.least.width : outer) - 2 * table.panel.pen.width - table.spacing;
    return std::max(row * cell.columnSpan / columns_[element.container] - table.spacing - frame, 1.0);
  }

  void visit(const Element& element, Inherited& state) {
    Typeface& typeface = state.typeface;
    switch (element.tag) {
      case Tag::Root: break;
      case Tag::Text: return addText(element, state);
      case Tag::Br: return addBreak(element, state);
      case Tag::Img: return addImage(element, result_.blocks[state.block]);
      case Tag::Table: return addTable(element, state);
      case Tag::Tr: return addRow(state.block);
      case Tag::Td: return addCell(element, state);
      case Tag::Hr: rows_[state.block].ruleBelow = true; break;
      case Tag::Vr: rows_[state.block].ruleLeft = true; break;
      case Tag::Font: return changeFont(element, state);
      case Tag::B: typeface.bold = true; break;
      case Tag::I: typeface.italic = true; break;
      case Tag::U: typeface.underline = true; break;
      case Tag::O: typeface.overline = true; break;
      case Tag::S: typeface.strikethrough = true; break;
      case Tag::Sub:
      case Tag::Sup:
        state.script = element.tag == Tag::Sub ? Script::Sub : Script::Super;
        state.drop += typeface.size * dropOf(state.script);
        typeface.size = std::max(typeface.size * kScriptScale, kFontSizes.least);
        break;
    }
  }

  // Attributes of elements are read as those of objects are.
  [[nodiscard]] std::optional<model::Setting> find(const Element& element, HtmlKey key) const {
    const parse::HtmlAttribute* found = html_.find(element, key);
    if (found == nullptr || found->value.empty()) return std::nullopt;
    return model::Setting{found->name, found->value, advanced(label_.at, found->at)};
  }

  std::string_view text(const Element& element, HtmlKey key) {
    const parse::HtmlAttribute* found = html_.find(element, key);
    return found != nullptr ? parse::decodeEntities(found->value, measured_.arena) : std::string_view();
  }

  double number(const Element& element, HtmlKey key, Bounds bounds, double otherwise) {
    const std::optional<model::Setting> setting = find(element, key);
    if (!setting) return otherwise;
    return tables_.parser.number(*setting, bounds).value_or(otherwise);
  }

  double whole(const Element& element, HtmlKey key, Bounds bounds, double otherwise) {
    return std::floor(number(element, key, bounds, otherwise));
  }

  Range inks(const Element& element, HtmlKey key, Range otherwise) {
    const std::optional<model::Setting> setting = find(element, key);
    const Range found =
        setting ? tables_.parser.inks(*setting, owner_.values->text(Attr::ColorScheme)) : Range{};
    return found.count > 0 ? found : otherwise;
  }

  Anchor anchor(const Element& element, HtmlKey key, Anchor otherwise) {
    const std::string_view value = text(element, key);
    if (ascii::isOneOf(value, {"left", "top"})) return Anchor::Start;
    if (ascii::isOneOf(value, {"right", "bottom"})) return Anchor::End;
    if (ascii::equals(value, "center")) return Anchor::Middle;
    if (!value.empty() && !ascii::isOneOf(value, {"middle", "text"}))
      tables_.parser.reject(*find(element, key),
                            key == HtmlKey::VAlign ? "top, middle or bottom" : "left, center or right");
    return otherwise;
  }

  double side(const Element& element, HtmlKey key) {
    return static_cast<int>(anchor(element, key, Anchor::Middle)) - 1;
  }

  void changeFont(const Element& element, Inherited& state) {
    const std::string_view face = text(element, HtmlKey::Face);
    if (!face.empty()) state.typeface.name = face;
    state.typeface.size = number(element, HtmlKey::PointSize, kFontSizes, state.typeface.size);
    state.ink = inks(element, HtmlKey::Color, {state.ink, 1}).first;
  }

  // Returns the new block's index.
  int open(const Element& element, Block block) {
    const int index = sizeOf(result_.blocks);
    block.tag = element.tag;
    block.holds = element.holds;
    block.end = index + 1;
    result_.blocks.push_back(block);
    parents_.push_back(inherited_[element.parent].block);
    rows_.emplace_back();
    return index;
  }

  Panel readPanel(const Element& element, Inherited& state, double border, bool& visible) {
    const std::optional<model::Setting> setting = find(element, HtmlKey::Style);
    const Style style = tables_.parser.style(setting ? &*setting : nullptr);
    visible = !style.invisible;
    state.borderInks = inks(element, HtmlKey::Color, state.borderInks);

    unsigned sides = 0;
    std::string unread;
    for (const char letter : text(element, HtmlKey::Sides)) {
      const std::size_t bit = std::string_view("ltrb").find(ascii::lower(letter));
      if (bit != std::string_view::npos) sides |= 1U << bit;
      if (bit == std::string_view::npos && letter != ',') unread += letter;
    }
    if (!unread.empty()) tables_.parser.checkAllRead(*find(element, HtmlKey::Sides), unread);
    return {
        {inks(element, HtmlKey::BgColor, {}), style.blend == Blend::Radial ? Blend::Radial : Blend::Linear,
         number(element, HtmlKey::GradientAngle, kAngles, 0)},
        {state.borderInks, whole(element, HtmlKey::Border, kBorders, border), style.dash},
        sides != 0 ? sides : Panel::kAllSides,
        style.rounded};
  }

  // A link covers the one around it, and so takes from it what it does not state itself.
  int readLink(const Element& element, LinkSettings& link) {
    const std::optional<model::Setting> href = find(element, HtmlKey::Href);
    std::optional<model::Setting> tooltip = find(element, HtmlKey::Tooltip);
    if (!tooltip) tooltip = find(element, HtmlKey::Title);
    if (!href && !tooltip) return kNone;

    const std::optional<model::Setting> target = find(element, HtmlKey::Target);
    const std::optional<model::Setting> stated = find(element, HtmlKey::Id);
    const std::string_view id = stated ? tables_.expander.expanded(stated->value, owner_.subject)
                                       : tables_.links.nextCellId(owner_.id);
    if (href) link.href = &linkParts_.emplace_front(*href);
    if (tooltip) link.tooltip = &linkParts_.emplace_front(*tooltip);
    if (target) link.target = &linkParts_.emplace_front(*target);
    return tables_.links.add(link, owner_.subject, id, {});
  }

  // What tables and cells have in common.
  Block readBox(const Element& element, Inherited& state, double border, double padding) {
    const Bounds lengths = tables_.parser.pointBounds();
    Block block;
    block.panel = readPanel(element, state, border, block.visible);
    block.padding = whole(element, HtmlKey::CellPadding, kBorders, padding);
    block.least = {whole(element, HtmlKey::Width, lengths, 0), whole(element, HtmlKey::Height, lengths, 0)};
    block.fixed = ascii::equals(text(element, HtmlKey::FixedSize), "true") && block.least.width > 0 &&
                  block.least.height > 0;
    block.side = {side(element, HtmlKey::Align), side(element, HtmlKey::VAlign)};
    block.port = text(element, HtmlKey::Port);
    block.link = readLink(element, state.link);
    return block;
  }

  void addTable(const Element& element, Inherited& state) {
    const Block defaults;
    Block table = readBox(element, state, defaults.cellBorder, defaults.padding);
    table.cellBorder = whole(element, HtmlKey::CellBorder, kBorders, table.panel.pen.width);
    table.spacing = whole(element, HtmlKey::CellSpacing, {-kBorders.most, kBorders.most}, defaults.spacing);
    table.ruleAbove = text(element, HtmlKey::Rows) == "*";
    table.ruleLeft = text(element, HtmlKey::Columns) == "*";
    state.block = open(element, table);
  }

  void addRow(int table) {
    ++result_.blocks[table].row;
    rows_[table] = {rows_[table].ruleBelow, false, false};
  }

  void addCell(const Element& element, Inherited& state) {
    const Block& table = result_.blocks[state.block];
    RowState& row = rows_[state.block];
    Block cell = readBox(element, state, table.cellBorder, table.padding);
    cell.justify = ascii::equals(text(element, HtmlKey::Align), "text");
    cell.lineAnchor = anchor(element, HtmlKey::BAlign, Anchor::Middle);
    cell.row = table.row - 1;
    cell.rowSpan = static_cast<int>(number(element, HtmlKey::RowSpan, kSpans, 1));
    cell.columnSpan = static_cast<int>(number(element, HtmlKey::ColSpan, kSpans, 1));
    cell.ruleAbove = table.ruleAbove || row.ruleAbove;
    cell.ruleLeft = table.ruleLeft || row.ruleLeft;
    row.ruleLeft = false;
    if (state.lineLength > 0) state.lineLength = lineLengthOf(element, cell, table, state.lineLength);
    state.block = open(element, cell);
  }

  void addImage(const Element& element, Block& block) {
    const std::optional<model::Setting> source = find(element, HtmlKey::Src);
    if (!source) return owner_.values->warn("an <img> without src is ignored", label_.at);
    block.image = tables_.images.find(text(element, HtmlKey::Src), source->at);
    if (block.image != kNone) block.content = measured_.images[block.image].size;
    block.imageScale = text(element, HtmlKey::Scale);
    if (block.imageScale.empty()) block.imageScale = owner_.values->text(Attr::ImageScale);
  }

  void beginParagraph(int block) {
    if (paragraph_.block == block) return;
    endParagraph();
    paragraph_ = {block, sizeOf(result_.text), 0, 0};
    result_.blocks[block].text.first = paragraph_.lineFirst;
  }

  // Until its line ends, a piece starts from the left of the line, with the baseline at 0.
  void addText(const Element& element, const Inherited& state) {
    const Holds holds = result_.blocks[state.block].holds;
    if (holds == Holds::Table || holds == Holds::Image) return;
    beginParagraph(state.block);

    const std::string_view words = element.literal ? tables_.expander.withNames(element.text, owner_.subject)
                                                   : tables_.expander.expanded(element.text, owner_.subject);
    if (words.empty()) return;
    const int font = tables_.fonts.find(state.typeface);
    const double size = state.typeface.size;
    const double left = paragraph_.lineWidth;
    paragraph_.lineLength = state.lineLength;
    paragraph_.lineWidth += tables_.fonts.lineWidth(words, font);
    paragraph_.fontSize = std::max(paragraph_.fontSize, size);
    budget_.spendMarks(1);
    result_.text.push_back({PieceKind::Text,
                            sizeOf(measured_.runs),
                            {left, state.drop - baselineDepth(size), paragraph_.lineWidth, state.drop}});
    measured_.runs.push_back({words, font, state.ink, Anchor::Start, Anchor::Middle, state.script});
  }

  void addBreak(const Element& element, const Inherited& state) {
    beginParagraph(state.block);
    Block& block = result_.blocks[state.block];
    if (paragraph_.fontSize == 0) block.content.height += emptyLineHeight(state.typeface.size);
    endLine(anchor(element, HtmlKey::Align, block.lineAnchor));
  }

  // Sets the runs of the line again, in several.
  void wrap(Anchor justification) {
    const std::vector<Piece> pieces(result_.text.begin() + paragraph_.lineFirst, result_.text.end());
    const std::vector<Run> runs(measured_.runs.end() - sizeOf(pieces), measured_.runs.end());
    std::vector<Stretch> stretches;
    stretches.reserve(runs.size());
    for (const Run& run : runs) stretches.push_back({run.text, run.font});
    const std::vector<Fragment> fragments = wrapLine(stretches, paragraph_.lineLength, tables_.fonts);
    result_.text.resize(paragraph_.lineFirst);
    measured_.runs.resize(measured_.runs.size() - runs.size());
    paragraph_ = {paragraph_.block, paragraph_.lineFirst, 0, 0};
    for (const Fragment& fragment : fragments) {
      budget_.spendMarks(1);
      Piece& piece = result_.text.emplace_back(pieces[fragment.stretch]);
      piece.item = sizeOf(measured_.runs);
      Run& run = measured_.runs.emplace_back(runs[fragment.stretch]);
      run.text = fragment.text;
      piece.box.left = paragraph_.lineWidth;
      piece.box.right = paragraph_.lineWidth += tables_.fonts.lineWidth(run.text, run.font);
      paragraph_.fontSize = std::max(paragraph_.fontSize, measured_.fonts[run.font].size);
      if (fragment.endsLine) setLine(justification);
    }
  }

  void endLine(Anchor justification) {
    const bool tooLong = paragraph_.lineLength > 0 && paragraph_.lineWidth > paragraph_.lineLength;
    tooLong ? wrap(justification) : setLine(justification);
  }

  void setLine(Anchor justification) {
    Block& block = result_.blocks[paragraph_.block];
    const std::span<Piece> line = std::span(result_.text).subspan(paragraph_.lineFirst);
    const Point shift{lineStart(justification, paragraph_.lineWidth),
                      block.content.height + baselineDepth(paragraph_.fontSize)};
    for (Piece& piece : line) {
      piece.box = moved(piece.box, shift);
      Run& run = measured_.runs[piece.item];
      run.justification = justification;
      run.continues = &piece != line.data();
      if (line.size() == 1) run.anchor = justification;
    }
    block.content = {std::max(block.content.width, paragraph_.lineWidth),
                     block.content.height + lineHeight(paragraph_.fontSize)};
    paragraph_ = {paragraph_.block, sizeOf(result_.text), 0, 0};
  }

  void endParagraph() {
    if (paragraph_.block == kNone) return;
    Block& block = result_.blocks[paragraph_.block];
    endLine(block.lineAnchor);
    block.text.count = sizeOf(result_.text) - block.text.first;
    for (Piece& piece : std::span(result_.text).subspan(block.text.first)) {
      Run& run = measured_.runs[piece.item];
      piece.box =
          justified(moved(piece.box, {0, -block.content.height / 2}), run.justification, block.content.width);
      // A lone run keeps to the side of its cell also in a viewer's narrower font.
      if (block.text.count == 1 && !block.justify && block.tag == Tag::Td)
        run.anchor = static_cast<Anchor>(block.side.x + 1);
    }
  }

  const parse::Html& html_;
  const model::Setting& label_;
  const LabelOwner& owner_;
  const LabelTables& tables_;
  MeasuredGraph& measured_;
  Budget& budget_;
  Blocks result_;
  std::vector<Inherited> inherited_;  // by element
  std::vector<int> parents_;          // these two by block
  std::vector<RowState> rows_;
  std::vector<double> columns_;  // by element: how many a row has; only if text wraps
  Paragraph paragraph_;
  std::forward_list<model::Setting> linkParts_;  // to which inherited_ points
};

}  // namespace

Blocks readBlocks(const parse::Html& html, const model::Setting& setting, const LabelOwner& owner,
                  const LabelTables& tables, MeasuredGraph& measured, Budget& budget) {
  return BlockReader(html, setting, owner, tables, measured, budget).read();
}

}  // namespace sugi::measure
