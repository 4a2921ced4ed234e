#include "measure/labels.hpp"

#include "measure/html_label.hpp"
#include "parse/label/entities.hpp"

namespace sugi::measure {
namespace {

struct PlainLine {
  std::string_view text;
  Anchor justification = Anchor::Middle;
};

// A backslash before any other character only protects it.
std::string_view withoutBackslashes(std::string_view text, Arena& arena) {
  char* plain = arena.allocate(text.size());
  std::size_t size = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && ++at == text.size()) break;
    plain[size++] = text[at];
  }
  return {plain, size};
}

// Removes a line and its end from the text.
PlainLine takeLine(std::string_view& text, Arena& arena) {
  PlainLine line;
  bool escaped = false;
  std::size_t end = 0;
  std::size_t endLength = 1;
  for (; end < text.size() && text[end] != '\n'; ++end) {
    if (text[end] != '\\' || end + 1 == text.size()) continue;
    const char letter = text[end + 1];
    if (letter == 'n' || letter == 'l' || letter == 'r') {
      if (letter != 'n') line.justification = letter == 'l' ? Anchor::Start : Anchor::End;
      endLength = 2;
      break;
    }
    escaped = true;
    ++end;
  }
  line.text = text.substr(0, end);
  text.remove_prefix(std::min(end + endLength, text.size()));
  if (line.text.ends_with('\r')) line.text.remove_suffix(1);
  if (escaped) line.text = withoutBackslashes(line.text, arena);
  return line;
}

Label measureLines(Workshop& shop, std::string_view text, const LabelOwner& owner, bool decode) {
  MeasuredGraph& diagram = shop.diagram;
  Label label{{}, {sizeOf(diagram.pieces), 0}};
  if (text.empty()) return label;

  const int font = shop.font(owner.typeface);
  const double size = owner.typeface.size;
  while (!text.empty()) {
    PlainLine line = takeLine(text, diagram.arena);
    if (line.text.empty()) {
      shop.spendMarks(1);
      label.size.height += emptyLineHeight(size);
      continue;
    }
    shop.spendBytes(owner.typeface.name.size());  // writers repeat it for each line
    if (decode) line.text = parse::decodeEntities(line.text, diagram.arena);
    const double width = diagram.fontSet->lineWidth(line.text, diagram.fonts[font].face, size);
    const double left = lineStart(line.justification, width);
    const double top = label.size.height;
    shop.add({PieceKind::Text, sizeOf(diagram.runs), {left, top, left + width, top + baselineDepth(size)}});
    diagram.runs.push_back({line.text, font, owner.ink, line.justification, line.justification});
    label.size = {std::max(label.size.width, width), top + lineHeight(size)};
    ++label.pieces.count;
  }
  // So far every line is anchored at 0, as if the label had no width.
  placeLabel(shop, {{}, label.pieces}, {0, -label.size.height / 2}, label.size.width);
  return label;
}

std::string describe(const Workshop& shop, const Subject& subject) {
  if (subject.node != nullptr) return "node " + quoted(subject.node->name);
  if (subject.edge == nullptr) return "graph " + quoted(subject.graph);
  return "the edge from " + quoted(shop.graph.nodes[subject.edge->tail].name) + " to " +
         quoted(shop.graph.nodes[subject.edge->head].name);
}

}  // namespace

LabelOwner readLabelOwner(const Values& values, const Subject& subject, std::string_view id) {
  LabelOwner owner{subject, &values, id, {}, values.inks({Attr::FontColor}, Workshop::kBlack).first};
  if (values.find(Attr::FontName) != nullptr) owner.typeface.name = values.text(Attr::FontName);
  owner.typeface.size = values.number(Attr::FontSize, kFontSizes).value_or(owner.typeface.size);
  return owner;
}

Label measureLabel(Workshop& shop, const model::Setting* setting, const LabelOwner& owner) {
  if (setting == nullptr) return {};
  return setting->html ? measureHtmlLabel(shop, *setting, owner)
                       : measurePlainLabel(shop, setting->value, owner);
}

Label measurePlainLabel(Workshop& shop, std::string_view text, const LabelOwner& owner) {
  return measureLines(shop, withNames(shop, text, owner.subject), owner, true);
}

Label measureFaultyLabel(Workshop& shop, const model::Setting& setting, const LabelOwner& owner,
                         const parse::LabelFault& fault) {
  if (fault.pastLimit) throw Refusal(fault.message, advanced(setting.at, fault.at));
  shop.context.reporter.flaw("the " + std::string(setting.name) + " of " + describe(shop, owner.subject) +
                                 " is shown as plain text: " + fault.message +
                                 (setting.html ? "; mend the markup, or put the label in double quotes" : ""),
                             advanced(setting.at, fault.at));
  return measureLines(shop, withNames(shop, setting.value, owner.subject), owner, !setting.html);
}

Box justified(const Box& box, Anchor justification, double slack) {
  if (justification == Anchor::Middle) return box;
  return moved(box, {justification == Anchor::Start ? -slack / 2 : slack / 2, 0});
}

void placeLabel(Workshop& shop, const Label& label, Point centre, double width) {
  const double slack = label.table ? 0 : width - label.size.width;
  for (int i = label.pieces.first; i < label.pieces.first + label.pieces.count; ++i) {
    Piece& piece = shop.diagram.pieces[i];
    piece.box = moved(piece.box, centre);
    if (piece.kind == PieceKind::Text && slack > 0)
      piece.box = justified(piece.box, shop.diagram.runs[piece.item].justification, slack);
  }
}

}  // namespace sugi::measure
