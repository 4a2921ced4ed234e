// Runs the stages in order: model, measure, layout, scene, and then any writer.
#include <algorithm>
#include <utility>

#include "api/fonts.hpp"
#include "api/formats.hpp"
#include "api/guard.hpp"
#include "api/statements.hpp"
#include "base/version.hpp"
#include "layout/pipeline.hpp"
#include "measure/measure.hpp"
#include "parse/dot/parser.hpp"
#include "parse/like/positions.hpp"
#include "scene/compose.hpp"
#include "sugi/sugi.hpp"

namespace sugi {

// Later members hold views into earlier ones.
struct Drawing::Contents {
  model::Graph graph;
  text::FontSet fonts;
  parse::EarlierDrawing earlier;
  measure::MeasuredGraph diagram;
  scene::Scene scene;

  Diagnostics diagnostics;
  Limits limits;
  Workers workers;
  bool drawn = false;
  bool laidOut = false;
  bool invertY = false;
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

bool needLayout(const std::vector<std::string>& formats) {
  return formats.empty() || std::any_of(formats.begin(), formats.end(), [](const std::string& name) {
           const api::Format* format = api::lookUpFormat(name);
           return format == nullptr || format->needsLayout;
         });
}

model::Presets presetsOf(const Options& options) {
  return {{options.graphAttributes, options.nodeAttributes, options.edgeAttributes},
          options.overrideAttributes,
          options.limits};
}

void checkSize(std::string_view text, const Limits& limits) {
  // Offsets have 32 bits, and decoding may treble the size.
  const std::int64_t most = std::min<std::int64_t>(limits.inputBytes, 1 << 30);
  if (std::cmp_greater(text.size(), most)) throw Refusal(beyondLimit(most, "bytes of input", "inputBytes"));
}

void checkEngine(const model::Graph& graph) {
  const model::Setting* engine = graph.find(graph.root().settings, model::Attr::Layout);
  if (engine == nullptr || engine->value.empty() || engine->value == "dot") return;
  throw Refusal(
      "the graph asks for layout=" + quoted(engine->value) +
          ", but sugi draws layered layouts only; --layered (or layout=dot) draws it in layers anyway",
      engine->at);
}

void recallEarlier(Drawing::Contents& made, const Options& options) {
  checkSize(options.like, options.limits);
  made.earlier = parse::readEarlier(options.like, made.graph, options.limits);
  layout::Problem& problem = made.diagram.problem;
  for (std::size_t at = 0; at < problem.nodes.size(); ++at)
    problem.nodes[at].earlier = made.earlier.places[at];
  for (std::size_t at = 0; at < problem.edges.size(); ++at)
    problem.edges[at].earlier = made.earlier.routes[at];
}

void runStages(Drawing::Contents& made, const Options& options, Reporter& reporter) {
  const auto phaseDone = [&](const char* phase) {
    if (options.phaseDone) options.phaseDone(phase);
  };
  phaseDone("parse");
  if (!made.laidOut) {
    made.scene = scene::outline(made.graph);
    return;
  }

  checkEngine(made.graph);
  made.fonts = api::fontsFor(made.graph, options);
  made.diagram = measure::measure(made.graph, {made.fonts,
                                               reporter,
                                               options.limits,
                                               options.readFile,
                                               options.dropScriptUrls,
                                               {},
                                               options.cancelled});
  if (!options.like.empty()) recallEarlier(made, options);
  phaseDone("measure");

  if (options.cancelled && options.cancelled()) throw Cancelled();
  layout::Hooks hooks{options.cancelled, {}, made.workers};
  if (options.phaseDone) hooks.phaseDone = phaseDone;
  const layout::Result result = layout::arrange(made.diagram.problem, hooks);

  made.scene = scene::compose(made.diagram, result, reporter);
  made.scene.page.mostPixels = static_cast<double>(std::max<std::int64_t>(options.limits.pixels, 1));
  made.fonts.setMeasure({});
  phaseDone("scene");
}

using GraphSupply = std::function<std::optional<model::Graph>(Reporter&)>;

// Nothing if the supply has no more graphs.
std::optional<Drawing> drawNext(const GraphSupply& supply, const Source& source, const Options& options,
                                bool layOut) {
  auto made = std::make_shared<Drawing::Contents>();
  made->limits = options.limits;
  made->workers = Workers(options.threads);
  made->invertY = options.invertY;
  made->laidOut = layOut && !options.skipLayout;

  Reporter reporter(&source);
  bool found = true;
  made->drawn = api::guarded(reporter, [&] {
    std::optional<model::Graph> graph = supply(reporter);
    found = graph.has_value();
    if (!found) return;
    made->graph = std::move(*graph);
    runStages(*made, options, reporter);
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

void drawText(std::string_view dot, const Options& options, bool layOut,
              const std::function<bool(const Drawing&)>& take) {
  const Source nameOnly{options.fileName, {}};
  Reporter reporter(&nameOnly);
  std::optional<parse::DotReader> reader;
  const auto open = [&] {
    checkSize(dot, options.limits);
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
    return graph;
  };
  while (parsed) {
    const std::optional<Drawing> drawing = drawNext(supply, *reader->source(), options, layOut);
    if (!drawing || !take(*drawing)) return;
  }
}

Drawing drawOne(std::string_view dot, const Options& options, bool layOut) {
  std::optional<Drawing> first;
  drawText(dot, options, layOut, [&](const Drawing& drawing) {
    first = drawing;
    return false;
  });
  if (first) return *first;
  const Source nameOnly{options.fileName, {}};
  Reporter reporter(&nameOnly);
  reporter.error("the input holds no graph");
  return refused(reporter);
}

Drawing drawOne(const Graph& graph, const Options& options, bool layOut) {
  const auto source = std::make_shared<const Source>(Source{options.fileName, {}});
  const GraphSupply supply = [&](Reporter&) {
    return api::replay(graph.statements(), source, presetsOf(options));
  };
  return *drawNext(supply, *source, options, layOut);
}

template <class Input>
Output renderOne(const Input& input, std::string_view format, const Options& options) {
  if (std::optional<Diagnostic> fault = checkFormat(format)) return {false, {}, {std::move(*fault)}};
  const Drawing drawing = drawOne(input, options, api::findFormat(format).needsLayout);
  if (!drawing.drawn()) return {false, {}, drawing.diagnostics()};
  Output output = drawing.render(format, options.cancelled);
  output.diagnostics = merged(drawing.diagnostics(), output.diagnostics);
  return output;
}

}  // namespace

bool Drawing::ok() const { return contents_->drawn && !hasError(contents_->diagnostics); }

bool Drawing::drawn() const { return contents_->drawn; }

const Diagnostics& Drawing::diagnostics() const { return contents_->diagnostics; }

Output Drawing::render(std::string_view format) const { return render(format, {}); }

Output Drawing::render(std::string_view format, const std::function<bool()>& cancelled) const {
  const Contents& drawn = *contents_;
  Reporter reporter(drawn.graph.source.get());
  render::Buffer out;
  const bool written = api::guarded(reporter, [&] {
    const api::Format& writer = api::findFormat(format);
    if (!drawn.drawn) throw Refusal("the graph was not drawn, so it cannot be rendered");
    if (writer.needsLayout && !drawn.laidOut) {
      throw Refusal("the format " + quoted(format) + " needs a layout, which was skipped");
    }
    if (cancelled && cancelled()) throw Cancelled();
    writer.write({drawn.scene, out, reporter, drawn.limits, drawn.invertY, drawn.workers});
  });
  if (!written) return {false, {}, reporter.take()};
  Diagnostics flaws;
  std::copy_if(drawn.diagnostics.begin(), drawn.diagnostics.end(), std::back_inserter(flaws), isError);
  Diagnostics diagnostics = merged(std::move(flaws), reporter.take());
  return {!hasError(diagnostics), out.take(), std::move(diagnostics)};
}

Output convert(std::string_view dot, std::string_view format, const Options& options) {
  return renderOne(dot, format, options);
}

Output convert(const Graph& graph, std::string_view format, const Options& options) {
  return renderOne(graph, format, options);
}

Drawing draw(std::string_view dot, const Options& options) {
  return drawOne(dot, options, needLayout(options.formats));
}

Drawing draw(const Graph& graph, const Options& options) {
  return drawOne(graph, options, needLayout(options.formats));
}

void drawEach(std::string_view dot, const Options& options, const std::function<bool(const Drawing&)>& take) {
  drawText(dot, options, needLayout(options.formats), take);
}

std::string_view version() { return SUGI_VERSION; }

}  // namespace sugi
