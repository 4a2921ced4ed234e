#include "measure/labels.hpp"

#include "base/decimal.hpp"
#include "measure/html_layout.hpp"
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

std::string describe(const model::Graph& graph, const Subject& subject) {
  if (subject.node != nullptr) return "node " + quoted(subject.node->name);
  if (subject.edge == nullptr) return "graph " + quoted(subject.graph);
  return "the edge from " + quoted(graph.nodes[subject.edge->tail].name) + " to " +
         quoted(graph.nodes[subject.edge->head].name);
}

// For each field, how long its lines may be.
std::vector<double> lineLengths(std::span<const parse::Field> fields, Wrapping wrapping,
                                const RecordRoom& room) {
  std::vector<double> lengths(fields.size(), wrapping.length);
  std::vector<bool> stacked(fields.size(), room.stacked);
  const double margins = 2 * room.margin.width;
  for (int i = 0; wrapping.shared && i < sizeOf(fields); ++i) {
    int count = 0;
    for (int child = i + 1; child < fields[i].end; child = fields[child].end) ++count;
    for (int child = i + 1; child < fields[i].end; child = fields[child].end) {
      stacked[child] = !stacked[i];
      lengths[child] = stacked[i] ? lengths[i] : std::max((lengths[i] + margins) / count - margins, 1.0);
    }
  }
  return lengths;
}

}  // namespace

Wrapping readWrapping(const Values& values, Wrapping usual) {
  std::string_view text = ascii::trimmed(values.text(Attr::Wrap));
  if (text.empty() || ascii::isOneOf(text, {"false", "no"})) return {};
  if (ascii::isOneOf(text, {"true", "yes"})) return usual;
  if (takeDecimal(text))
    return {values.number(Attr::Wrap, values.parser().inchBounds()).value_or(0) * kPointsPerInch};
  values.reject(Attr::Wrap, "true, false or a length in inches");
  return {};
}

LabelOwner readLabelOwner(const Values& values, const Subject& subject, std::string_view id) {
  LabelOwner owner{subject, &values, id, {}, values.inks({Attr::FontColor}, kBlack).first};
  if (values.find(Attr::FontName) != nullptr) owner.typeface.name = values.text(Attr::FontName);
  owner.typeface.size = values.number(Attr::FontSize, kFontSizes).value_or(owner.typeface.size);
  return owner;
}

Label LabelMeasurer::measure(const model::Setting* setting, const LabelOwner& owner) {
  if (setting == nullptr) return {};
  return setting->html ? measureHtml(*setting, owner) : measurePlain(setting->value, owner);
}

Label LabelMeasurer::measureRecord(const model::Setting& setting, const LabelOwner& owner,
                                   const RecordRoom& room) {
  parse::parseRecord(setting.value, setting.html, budget_.limits(), measured_.arena, budget_.cancellation(),
                     record_);
  std::vector<parse::Field>& fields = record_.fields;
  if (record_.fault) {
    fields = {{2, true, {}, {}}, {2, false, {}, {}}};  // one field, for the source
  } else {
    warnOf(record_.remarks, setting);
  }
  const int firstPiece = sizeOf(measured_.pieces);
  slots_.assign(fields.size(), {});
  std::vector<double> lengths;
  if (owner.wrapping.length > 0) lengths = lineLengths(fields, owner.wrapping, room);
  LabelOwner ofField = owner;
  for (int i = 0; i < sizeOf(fields); ++i) {
    if (!lengths.empty()) ofField.wrapping.length = lengths[i];
    if (!fields[i].list) slots_[i].label = measureField(setting, fields[i], ofField);
  }
  const Size size = layOutRecord(fields, slots_, room, measured_, budget_);
  return {size, {firstPiece, sizeOf(measured_.pieces) - firstPiece}, true};
}

int LabelMeasurer::addImage(const model::Setting& setting) {
  const int image = tables_.images.find(setting.value, setting.at);
  if (image == kNone) return kNone;
  addPiece(measured_, budget_, {PieceKind::Image, image, {}});
  return sizeOf(measured_.pieces) - 1;
}

Label LabelMeasurer::measurePlain(std::string_view text, const LabelOwner& owner) {
  return measureLines(tables_.expander.withNames(text, owner.subject), owner, true);
}

// Lines end in \n, \l or \r.
Label LabelMeasurer::measureLines(std::string_view text, const LabelOwner& owner, bool decode) {
  Label label{{}, {sizeOf(measured_.pieces), 0}};
  if (text.empty()) return label;

  const int font = tables_.fonts.find(owner.typeface);
  const double size = owner.typeface.size;
  while (!text.empty()) {
    PlainLine line = takeLine(text, measured_.arena);
    if (line.text.empty()) {
      budget_.spendMarks(1);
      label.size.height += emptyLineHeight(size);
      continue;
    }
    if (decode) line.text = parse::decodeEntities(line.text, measured_.arena);
    if (owner.wrapping.length == 0) {
      addLine(label, line.text, line.justification, font, owner);
      continue;
    }
    const Stretch whole{line.text, font};
    for (const Fragment& part : wrapLine({&whole, 1}, owner.wrapping.length, tables_.fonts))
      addLine(label, part.text, line.justification, font, owner);
  }
  // So far every line is anchored at 0, as if the label had no width.
  placeLabel(measured_, {{}, label.pieces}, {0, -label.size.height / 2}, label.size.width);
  return label;
}

void LabelMeasurer::addLine(Label& label, std::string_view text, Anchor justification, int font,
                            const LabelOwner& owner) {
  budget_.spendBytes(owner.typeface.name.size());  // writers repeat it for each line
  const double size = owner.typeface.size;
  const double width = tables_.fonts.lineWidth(text, font);
  const double left = lineStart(justification, width);
  const double top = label.size.height;
  addPiece(measured_, budget_,
           {PieceKind::Text, sizeOf(measured_.runs), {left, top, left + width, top + baselineDepth(size)}});
  measured_.runs.push_back({text, font, owner.ink, justification, justification});
  label.size = {std::max(label.size.width, width), top + lineHeight(size)};
  ++label.pieces.count;
}

Label LabelMeasurer::measureHtml(const model::Setting& setting, const LabelOwner& owner) {
  parse::parseHtml(setting.value, budget_.limits(), measured_.arena, budget_.cancellation(), html_);
  if (html_.fault) return measureFaulty(setting, owner, *html_.fault);
  warnOf(html_.remarks, setting);
  budget_.spendMarks(std::ssize(html_.elements));
  return layOutBlocks(readBlocks(html_, setting, owner, tables_, measured_, budget_), setting.at, measured_,
                      budget_);
}

Label LabelMeasurer::measureField(const model::Setting& setting, const parse::Field& field,
                                  const LabelOwner& owner) {
  if (record_.fault) return measureFaulty(setting, owner, *record_.fault);
  if (field.text.empty()) return measurePlain(" ", owner);
  if (!setting.html) return measurePlain(field.text, owner);
  model::Setting part = setting;
  part.value = field.text;
  part.at = advanced(setting.at, field.at);
  return measureHtml(part, owner);
}

void LabelMeasurer::warnOf(const std::vector<parse::LabelFault>& remarks, const model::Setting& setting) {
  for (const parse::LabelFault& remark : remarks)
    reporter_.warn(remark.message, advanced(setting.at, remark.at));
}

Label LabelMeasurer::measureFaulty(const model::Setting& setting, const LabelOwner& owner,
                                   const parse::LabelFault& fault) {
  if (fault.pastLimit) throw Refusal(fault.message, advanced(setting.at, fault.at));
  reporter_.flaw("the " + std::string(setting.name) + " of " + describe(*measured_.graph, owner.subject) +
                     " is shown as plain text: " + fault.message +
                     (setting.html ? "; mend the markup, or put the label in double quotes" : ""),
                 advanced(setting.at, fault.at));
  return measureLines(tables_.expander.withNames(setting.value, owner.subject), owner, !setting.html);
}

}  // namespace sugi::measure
