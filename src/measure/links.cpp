#include "measure/links.hpp"

#include "base/url.hpp"

namespace sugi::measure {
namespace {

std::string_view wordsOf(Workshop& shop, const Label& label) {
  std::string words;
  const Piece* previous = nullptr;
  for (const Piece& piece : slice(shop.diagram.pieces, label.pieces)) {
    if (piece.kind != PieceKind::Text) continue;
    if (previous != nullptr && piece.box.left != previous->box.right) {
      words += piece.box.bottom == previous->box.bottom ? ' ' : '\n';
    }
    words += shop.diagram.runs[piece.item].text;
    previous = &piece;
  }
  return shop.diagram.arena.keep(words);
}

}  // namespace

std::string_view readHref(Workshop& shop, const model::Setting* setting, const Subject& subject) {
  if (setting == nullptr) return {};
  const std::string_view href = expanded(shop, setting->value, subject);
  if (!shop.context.dropScriptUrls || !isScriptUrl(href)) return href;
  shop.warn(droppedLink(href), setting->at);
  return {};
}

int addLink(Workshop& shop, const LinkSettings& settings, const Subject& subject, std::string_view id,
            const Label& label) {
  Link link{id, readHref(shop, settings.href, subject), {}, {}};
  if (settings.tooltip != nullptr) link.tooltip = expandedLines(shop, settings.tooltip->value, subject);
  if (link.href.empty() && link.tooltip.empty()) return kNone;
  if (settings.tooltip == nullptr) link.tooltip = wordsOf(shop, label);
  if (settings.target != nullptr) link.target = expanded(shop, settings.target->value, subject);
  shop.diagram.links.push_back(link);
  return sizeOf(shop.diagram.links) - 1;
}

int addLink(Workshop& shop, const Values& values, const Subject& subject, std::string_view id,
            const Label& label) {
  const LinkSettings settings{values.find({Attr::Href, Attr::Url}), values.find(Attr::Tooltip),
                              values.find(Attr::Target)};
  return addLink(shop, settings, subject, id, label);
}

std::string_view defaultId(Workshop& shop, std::string_view stem, int number) {
  return shop.numbered(shop.idPrefix.empty() ? stem : shop.joined(shop.idPrefix, stem), number);
}

Identity readIdentity(Workshop& shop, const Values& values, const Subject& subject, std::string_view stem,
                      int number) {
  // A cluster inherits the id of the graph round it, and ids must differ.
  const bool mayInherit = subject.node != nullptr || subject.edge != nullptr || number == 0;
  const bool stated = values.find(Attr::Id) != nullptr && (mayInherit || values.owns(Attr::Id));
  return {stated ? expanded(shop, values.text(Attr::Id), subject) : defaultId(shop, stem, number),
          values.text(Attr::Class), values.text(Attr::Comment)};
}

}  // namespace sugi::measure
