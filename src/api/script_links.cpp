#include "api/script_links.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/url.hpp"
#include "parse/label/entities.hpp"
#include "parse/label/html.hpp"

namespace sugi::api {
namespace {

bool isLink(model::Attr key) {
  using enum model::Attr;
  constexpr model::Attr kLinks[] = {Url,     Href,     EdgeUrl,  EdgeHref,  HeadUrl,   HeadHref,
                                    TailUrl, TailHref, LabelUrl, LabelHref, StyleSheet};
  return std::find(std::begin(kLinks), std::end(kLinks), key) != std::end(kLinks);
}

class LinkFilter {
 public:
  explicit LinkFilter(const render::Context& context) : context_(context) {}

  // Nothing if the value may stay.
  std::optional<std::string> filtered(const model::Setting& setting) {
    if (isLink(setting.key)) {
      if (drops(setting.value, setting.at)) return "";
    } else if (setting.html && setting.value.find_first_of(":&") != std::string_view::npos) {
      return filteredLabel(setting);
    }
    return std::nullopt;
  }

 private:
  bool drops(std::string_view stated, Offset at) {
    const std::string_view url = parse::decodeEntities(stated, arena_);
    if (!isScriptUrl(url)) return false;
    context_.reporter.warn(droppedLink(url), at);
    return true;
  }

  std::optional<std::string> filteredLabel(const model::Setting& setting) {
    const std::string_view label = setting.value;
    parse::parseHtml(label, context_.limits, arena_, context_.cancellation, html_);
    std::string kept;
    std::size_t copied = 0;
    for (const parse::HtmlAttribute& attribute : html_.attributes) {
      if (attribute.key != parse::HtmlKey::Href ||
          !drops(attribute.value, advanced(setting.at, attribute.at)))
        continue;
      const auto start = static_cast<std::size_t>(attribute.value.data() - label.data());
      const bool inQuotes = start > attribute.at;
      kept.append(label.substr(copied, start - copied)).append(inQuotes ? "" : R"("")");
      copied = start + attribute.value.size();
    }
    if (copied == 0) return std::nullopt;
    return kept.append(label.substr(copied));
  }

  const render::Context& context_;
  Arena arena_;
  parse::Html html_;
};

}  // namespace

render::Replacements withoutScriptLinks(const model::Graph& graph, const render::Context& context) {
  render::Replacements replacements;
  LinkFilter filter(context);
  for (const model::Setting& setting : graph.listed) {
    context.cancellation.count();
    if (std::optional<std::string> value = filter.filtered(setting))
      replacements.emplace(&setting, std::move(*value));
  }
  return replacements;
}

}  // namespace sugi::api
