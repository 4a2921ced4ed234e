#include "api/fonts.hpp"

#include <algorithm>

#include "api/guard.hpp"
#include "text/font_loader.hpp"

namespace sugi {
namespace {

void addFaces(text::FontSet& set, const Fonts& fonts) {
  if (fonts.faces() == nullptr) return;
  for (const auto& face : fonts.faces()->faces) set.add(face);
}

bool lacksCharacter(std::string_view label, const text::FontSet& set) {
  // A numbered entity may stand for any.
  return label.find("&#") != std::string_view::npos || !set.covers(label);
}

// Doxygen puts its output folder on the font path, and listing that would cost more than drawing the graph.
bool mayNeedMoreFonts(const model::Graph& graph, const text::FontSet& set) {
  const auto settingDoes = [&](const model::Setting& setting) {
    if (setting.key == model::Attr::FontName || setting.key == model::Attr::LabelFontName) {
      return !set.knows(setting.value);
    }
    const auto holds = [&](std::string_view word) {
      return setting.value.find(word) != std::string_view::npos;
    };
    return (setting.html && (holds("face") || holds("FACE"))) || lacksCharacter(setting.value, set);
  };
  const auto nodeDoes = [&](const model::Node& node) { return lacksCharacter(node.name, set); };
  return std::any_of(graph.listed.begin(), graph.listed.end(), settingDoes) ||
         std::any_of(graph.nodes.begin(), graph.nodes.end(), nodeDoes);
}

void append(std::shared_ptr<const Fonts::Faces>& faces, const std::vector<text::SharedFace>& more) {
  auto all = faces ? std::make_shared<Fonts::Faces>(*faces) : std::make_shared<Fonts::Faces>();
  all->faces.insert(all->faces.end(), more.begin(), more.end());
  faces = std::move(all);
}

template <class Load>
std::optional<Diagnostic> addLoaded([[maybe_unused]] std::shared_ptr<const Fonts::Faces>& faces,
                                    [[maybe_unused]] std::string_view fileName, [[maybe_unused]] Load load) {
  Reporter reporter;
  const bool added = api::guarded(reporter, [&] {
#ifdef SUGI_BROWSER
    throw Refusal("the browser build reads no font files, such as " + quoted(fileName));
#else
    append(faces, load());
#endif
  });
  return added ? std::nullopt : std::optional(reporter.diagnostics().front());
}

}  // namespace

void Fonts::add(const Fonts& other) {
  if (other.faces_) append(faces_, other.faces_->faces);
}

std::optional<Diagnostic> Fonts::add(std::string bytes, std::string_view fileName) {
  return addLoaded(faces_, fileName, [&] { return text::loadFaces(std::move(bytes), fileName); });
}

std::optional<Diagnostic> Fonts::addFile(const FontFile& file, std::string_view fileName) {
  return addLoaded(faces_, fileName,
                   [&] { return text::loadFaces(file, fileName, text::GlyphCheck::OnUse); });
}

void api::detachFonts(text::FontSet& set) {
  set.setMeasure({});
  set.setFamilies({});
}

void api::setUpFonts(const model::Graph& graph, const Options& options, text::FontSet& set) {
  addFaces(set, options.fonts);
  if (options.findFonts) {
    const model::Setting* path = graph.find(graph.root().settings, model::Attr::FontPath);
    if (path != nullptr || mayNeedMoreFonts(graph, set)) {
      addFaces(set, options.findFonts(path != nullptr ? path->value : ""));
    }
  }
  if (options.measureText) {
    set.setMeasure([&options](std::string_view line, const text::Font& font, double size) {
      const double width =
          options.measureText({line, font.name, size, font.bold, font.italic, font.svgFamily}).value_or(-1);
      return width >= 0 ? std::min(width, static_cast<double>(options.limits.coordinate)) : -1;
    });
  }
}

}  // namespace sugi
