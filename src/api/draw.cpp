// Runs the stages in order: model, measure, layout, scene, and then any writer.
#include <algorithm>
#include <new>
#include <span>
#include <utility>

#include "api/fonts.hpp"
#include "api/formats.hpp"
#include "api/geometry.hpp"
#include "api/guard.hpp"
#include "api/installed_fonts.hpp"
#include "api/kept_layout.hpp"
#include "api/statements.hpp"
#include "base/version.hpp"
#include "layout/arrange.hpp"
#include "measure/measure.hpp"
#include "parse/dot/parser.hpp"
#include "parse/like/positions.hpp"
#include "render/bitmap.hpp"
#include "scene/compose.hpp"
#include "sugi/sugi.hpp"

namespace sugi {

// Later members hold views into earlier ones.
struct Drawing::Contents {
  model::Graph graph;
  text::FontSet fonts;
  parse::EarlierDrawing earlier;
  measure::MeasuredGraph diagram;
  std::optional<render::Bitmaps> bitmaps;
  std::optional<scene::Scene> scene;
  layout::Direction direction{};

  Diagnostics diagnostics;
  Limits limits;
  Workers workers;
  bool drawn = false;
  bool invertY = false;
  bool dropScriptUrls = true;
};

namespace {

bool isError(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; }

bool hasError(const Diagnostics& diagnostics) {
  return std::any_of(diagnostics.begin(), diagnostics.end(), isError);
}

// A writer may repeat what was said in drawing.
Diagnostics merged(Diagnostics first, const Diagnostics& second) {
  for (const Diagnostic& later : second) {
    const auto same = [&](const Diagnostic& earlier) { return earlier.message == later.message; };
    if (std::none_of(first.begin(), first.end(), same)) first.push_back(later);
  }
  return first;
}

// Those in which a drawing will be rendered; empty if they are not known.
using Formats = std::span<const std::string>;

bool needLayout(Formats formats) {
  return formats.empty() || std::any_of(formats.begin(), formats.end(), [](const std::string& name) {
           const api::Format* format = api::lookUpFormat(name);
           return format == nullptr || format->needsLayout;
         });
}

bool anyUses(Formats formats, api::ImageUse use) {
  return std::any_of(formats.begin(), formats.end(), [use](const std::string& name) {
    const api::Format* format = api::lookUpFormat(name);
    return format != nullptr && format->images == use;
  });
}

// Images that are only embedded are decoded before they are measured, so that one that is left out does not
// size its node.
std::function<std::string(std::string_view)> imageCheck([[maybe_unused]] Drawing::Contents& made,
                                                        [[maybe_unused]] const Options& options,
                                                        Formats formats) {
  if (!anyUses(formats, api::ImageUse::Embeds) || anyUses(formats, api::ImageUse::Names)) return {};
#ifdef SUGI_BROWSER  // no format embeds them there
  return {};
#else
  return [&bitmaps = made.bitmaps.emplace(options.limits), &options](std::string_view file) {
    Cancellation(options.cancelled).poll();
    return bitmaps.decode(file).fault;
  };
#endif
}

model::Presets presetsOf(const Options& options) {
  return {{options.graphAttributes, options.nodeAttributes, options.edgeAttributes},
          options.overrideAttributes,
          options.limits};
}

void recallEarlier(Drawing::Contents& made, const Options& options) {
  api::checkSize(options.like, options.limits);
  made.earlier = parse::readEarlier(options.like, made.graph, options.limits, Cancellation(options.cancelled),
                                    options.likeName);
  layout::Problem& problem = made.diagram.problem;
  for (std::size_t at = 0; at < problem.nodes.size(); ++at)
    problem.nodes[at].earlier = made.earlier.places[at];
  for (std::size_t at = 0; at < problem.edges.size(); ++at)
    problem.edges[at].earlier = made.earlier.routes[at];
}

void runStages(Drawing::Contents& made, const Options& options, Formats formats, Reporter& reporter) {
  const auto phaseDone = [&](const char* phase) {
    if (options.phaseDone) options.phaseDone(phase);
  };
  phaseDone("parse");
  if (options.skipLayout || !needLayout(formats)) return;

  const measure::Positions positions = measure::positionsAskedFor(made.graph, options.engine);
  api::setUpFonts(made.graph, options, made.fonts);
#ifndef SUGI_BROWSER
  if (options.useInstalledFamilies) api::offerFamilies(options.installedFonts, made.fonts);
#endif
  made.diagram = measure::measure(
      made.graph, {made.fonts, reporter, options.limits, options.readFile, options.dropScriptUrls,
                   imageCheck(made, options, formats), options.cancelled, positions});
  if (!options.like.empty()) recallEarlier(made, options);
  phaseDone("measure");

  if (options.cancelled && options.cancelled()) throw Cancelled();
  const auto passDone = [&](layout::Pass pass, const layout::State&) {
    if (pass == layout::Pass::Rank) phaseDone("rank");
    if (pass == layout::Pass::Order) phaseDone("order");
    if (pass == layout::Pass::Place) phaseDone("place");
    if (pass == layout::Pass::Normalise) phaseDone("route");
  };
  std::optional<layout::Result> kept =
      api::keptLayout(made.earlier, made.diagram, Cancellation(options.cancelled));
  layout::Result result =
      kept ? std::move(*kept)
           : layout::arrange(made.diagram.problem, {Cancellation(options.cancelled), made.workers, passDone});

  made.direction = result.direction;
  made.scene = scene::compose(made.diagram, std::move(result), reporter, Cancellation(options.cancelled));
  made.scene->page.mostPixels = static_cast<double>(std::max<std::int64_t>(options.limits.pixels, 1));
  api::detachFonts(made.fonts);
#ifndef SUGI_BROWSER
  // The formats that embed images are those that draw their own glyphs.
  if (formats.empty() || anyUses(formats, api::ImageUse::Embeds))
    api::chooseSubstitutes(*made.scene, options.installedFonts, Cancellation(options.cancelled), made.fonts);
#endif
  phaseDone("scene");
}

using GraphSupply = std::function<std::optional<model::Graph>(Reporter&)>;

// Nothing if the supply has no more graphs.
std::optional<Drawing> drawNext(const GraphSupply& supply, const Source& source, const Options& options,
                                Formats formats) {
  auto made = std::make_shared<Drawing::Contents>();
  made->limits = options.limits;
  made->workers = Workers(options.threads);
  made->invertY = options.invertY;
  made->dropScriptUrls = options.dropScriptUrls;

  Reporter reporter(&source);
  bool found = true;
  made->drawn = api::guarded(reporter, [&] {
    std::optional<model::Graph> graph = supply(reporter);
    found = graph.has_value();
    if (!found) return;
    made->graph = std::move(*graph);
    runStages(*made, options, formats, reporter);
  });
  if (!found) return std::nullopt;
  made->diagnostics = reporter.take();
  return Drawing(std::move(made));
}

Drawing refused(Reporter& reporter) {
  auto made = std::make_shared<Drawing::Contents>();
  made->diagnostics = reporter.take();
  return Drawing(std::move(made));
}

// A brace too many would otherwise cut a graph short in silence.
void checkRest(parse::DotReader& reader, const model::Presets& presets, const Options& options,
               Reporter& reporter) {
  Reporter unheard;
  try {
    while (const auto later = reader.next(presets, unheard, Cancellation(options.cancelled))) {
      reporter.setSource(later->source.get());
      reporter.warn("only the first graph is drawn", later->root().at);
    }
  } catch (const Refusal& refusal) {
    reporter.setSource(reader.source().get());
    reporter.flaw(refusal.message + "; the first graph has ended before this, and is drawn", refusal.at);
  }
}

enum class Graphs : std::uint8_t { First, Each };

void drawText(std::string_view dot, const Options& options, Formats formats, Graphs wanted,
              const std::function<bool(const Drawing&)>& take) {
  const Source nameOnly{options.fileName, {}};
  Reporter reporter(&nameOnly);
  std::optional<parse::DotReader> reader;
  const auto open = [&] {
    api::checkSize(dot, options.limits);
    reader.emplace(dot, options.fileName);
  };
  if (!api::guarded(reporter, open)) {
    take(refused(reporter));
    return;
  }

  const model::Presets presets = presetsOf(options);
  bool parsed = true;  // after a syntax error there is no telling where the next graph starts
  const GraphSupply supply = [&](Reporter& sink) {
    parsed = false;
    std::optional<model::Graph> graph = reader->next(presets, sink, Cancellation(options.cancelled));
    parsed = true;
    if (graph && wanted == Graphs::First) {
      checkRest(*reader, presets, options, sink);
      sink.setSource(graph->source.get());
    }
    return graph;
  };
  while (parsed) {
    const std::optional<Drawing> drawing = drawNext(supply, *reader->source(), options, formats);
    if (!drawing || !take(*drawing)) return;
  }
}

Drawing drawOne(std::string_view dot, const Options& options, Formats formats) {
  std::optional<Drawing> first;
  drawText(dot, options, formats, Graphs::First, [&](const Drawing& drawing) {
    first = drawing;
    return false;
  });
  if (first) return *first;
  const Source nameOnly{options.fileName, {}};
  Reporter reporter(&nameOnly);
  reporter.error("the input holds no graph");
  return refused(reporter);
}

Drawing drawOne(const Graph& graph, const Options& options, Formats formats) {
  const auto source = std::make_shared<const Source>(Source{options.fileName, {}});
  const GraphSupply supply = [&](Reporter&) {
    return api::replay(graph.statements(), source, presetsOf(options));
  };
  return *drawNext(supply, *source, options, formats);
}

// For when memory runs out even for the diagnostics. What was being built is freed by now.
Output outOfMemory() noexcept {
  try {
    return {false, {}, {{Severity::Error, api::kOutOfMemory}}};
  } catch (const std::bad_alloc&) {
    return {};
  }
}

template <class Input>
Drawing drawOrFail(const Input& input, const Options& options) try {
  return drawOne(input, options, options.formats);
} catch (const std::bad_alloc&) {
  return Drawing(nullptr);
}

template <class Input>
Output renderOne(const Input& input, std::string_view format, const Options& options) try {
  if (std::optional<Diagnostic> fault = checkFormat(format)) return {false, {}, {std::move(*fault)}};
  const std::string formats[] = {std::string(format)};
  const Drawing drawing = drawOne(input, options, formats);
  if (!drawing.drawn()) return {false, {}, drawing.diagnostics()};
  Output output = drawing.render(format, options.cancelled);
  output.diagnostics = merged(drawing.diagnostics(), output.diagnostics);
  return output;
} catch (const std::bad_alloc&) {
  return outOfMemory();
}

}  // namespace

// A drawing has no contents if there was no memory for them.
bool Drawing::drawn() const { return contents_ != nullptr && contents_->drawn; }

bool Drawing::ok() const { return drawn() && !hasError(contents_->diagnostics); }

const Diagnostics& Drawing::diagnostics() const {
  if (contents_ != nullptr) return contents_->diagnostics;
  static const Diagnostics kNoMemory = outOfMemory().diagnostics;
  return kNoMemory;
}

Geometry Drawing::geometry() const {
  if (!drawn() || !contents_->scene) return {};
  return api::geometryOf(contents_->diagram, *contents_->scene, contents_->direction);
}

Output Drawing::render(std::string_view format) const { return render(format, {}); }

Output Drawing::render(std::string_view format, const std::function<bool()>& cancelled) const {
  return render(format, cancelled, {});
}

Output Drawing::render(std::string_view format, const std::function<bool()>& cancelled,
                       const std::function<void(std::string_view)>& take) const try {
  if (contents_ == nullptr) return outOfMemory();
  const Contents& drawn = *contents_;
  Reporter reporter(drawn.graph.source.get());
  render::Buffer out(take);
  const bool written = api::guarded(reporter, [&] {
    const api::Format& writer = api::findFormat(format);
    if (!drawn.drawn) throw Refusal("the graph was not drawn, so it cannot be rendered");
    if (writer.needsLayout && !drawn.scene) {
      throw Refusal("the format " + quoted(format) + " needs a layout, which was skipped");
    }
    Cancellation cancellation(cancelled);
    cancellation.poll();
    const render::Context context{reporter,
                                  cancellation,
                                  drawn.limits,
                                  drawn.workers,
                                  drawn.bitmaps ? &*drawn.bitmaps : nullptr,
                                  format.find(":cairo") != std::string_view::npos};
    writer.write({drawn.graph, drawn.scene ? &*drawn.scene : nullptr, context, out, drawn.invertY,
                  drawn.dropScriptUrls});
  });
  if (!written) return {false, {}, reporter.take()};
  Diagnostics flaws;
  std::copy_if(drawn.diagnostics.begin(), drawn.diagnostics.end(), std::back_inserter(flaws), isError);
  Diagnostics diagnostics = merged(std::move(flaws), reporter.take());
  return {!hasError(diagnostics), out.take(), std::move(diagnostics)};
} catch (const std::bad_alloc&) {
  return outOfMemory();
}

Output convert(std::string_view dot, std::string_view format, const Options& options) {
  return renderOne(dot, format, options);
}

Output convert(const Graph& graph, std::string_view format, const Options& options) {
  return renderOne(graph, format, options);
}

Drawing draw(std::string_view dot, const Options& options) { return drawOrFail(dot, options); }

Drawing draw(const Graph& graph, const Options& options) { return drawOrFail(graph, options); }

void drawEach(std::string_view dot, const Options& options, const std::function<bool(const Drawing&)>& take) {
  drawText(dot, options, options.formats, Graphs::Each, take);
}

std::string_view version() { return SUGI_VERSION; }

}  // namespace sugi
