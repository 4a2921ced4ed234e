#include "measure/links.hpp"

#include "base/url.hpp"

namespace sugi::measure {
namespace {

std::string_view wordsOf(MeasuredGraph& measured, const Label& label) {
  std::string words;
  const Piece* previous = nullptr;
  for (const Piece& piece : slice(measured.pieces, label.pieces)) {
    if (piece.kind != PieceKind::Text) continue;
    if (previous != nullptr && piece.box.left != previous->box.right) {
      words += piece.box.bottom == previous->box.bottom ? ' ' : '\n';
    }
    words += measured.runs[piece.item].text;
    previous = &piece;
  }
  return measured.arena.keep(words);
}

}  // namespace

LinkSettings linkSettingsOf(const Values& values) {
  return {values.find({Attr::Href, Attr::Url}), values.find(Attr::Tooltip), values.find(Attr::Target)};
}

std::string_view LinkTable::readHref(const model::Setting* setting, const Subject& subject) {
  if (setting == nullptr) return {};
  const std::string_view href = expander_.expanded(setting->value, subject);
  if (!dropScriptUrls_ || !isScriptUrl(href)) return href;
  reporter_.warn(droppedLink(href), setting->at);
  return {};
}

int LinkTable::add(const LinkSettings& settings, const Subject& subject, std::string_view id,
                   const Label& label) {
  Link link{id, readHref(settings.href, subject), {}, {}};
  if (settings.tooltip != nullptr) link.tooltip = expander_.expandedLines(settings.tooltip->value, subject);
  if (link.href.empty() && link.tooltip.empty()) return kNone;
  if (settings.tooltip == nullptr) link.tooltip = wordsOf(measured_, label);
  if (settings.target != nullptr) link.target = expander_.expanded(settings.target->value, subject);
  measured_.links.push_back(link);
  return sizeOf(measured_.links) - 1;
}

int LinkTable::add(const Values& values, const Subject& subject, std::string_view id, const Label& label) {
  return add(linkSettingsOf(values), subject, id, label);
}

std::string_view LinkTable::defaultId(std::string_view stem, int number) {
  return expander_.numbered(idPrefix_.empty() ? stem : expander_.joined(idPrefix_, stem), number);
}

Identity LinkTable::readIdentity(const Values& values, const Subject& subject, std::string_view stem,
                                 int number) {
  // A cluster inherits the id of the graph round it, and ids must differ.
  const bool mayInherit = subject.node != nullptr || subject.edge != nullptr || number == 0;
  const bool stated = values.find(Attr::Id) != nullptr && (mayInherit || values.owns(Attr::Id));
  return {stated ? expander_.expanded(values.text(Attr::Id), subject) : defaultId(stem, number),
          values.text(Attr::Class), values.text(Attr::Comment)};
}

}  // namespace sugi::measure
