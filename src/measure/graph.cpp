#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "measure/steps.hpp"

namespace sugi::measure {
namespace {

constexpr double kLeastSeparation = 0.02;  // inches
constexpr Bounds kResolutions{0, 100'000};
constexpr Bounds kAspects{0, 1'000};
constexpr Bounds kEfforts{0, 1'000};
constexpr double kCaptionLine = 432;  // for wrap=true
constexpr double kMostInARow = 1'000'000;
constexpr std::string_view kEqually = "equally";

double separation(double inches) {
  return std::floor(std::max(inches, kLeastSeparation) * kPointsPerInch + 0.5);
}

void readSeparations(const Values& values, Bounds inches, layout::Settings& settings) {
  if (const auto nodes = values.number(Attr::NodeSep, inches)) settings.nodeSeparation = separation(*nodes);
  const std::string_view ranksep = ascii::trimmed(values.text(Attr::RankSep));
  settings.equalRanks = ranksep.find(kEqually) != std::string_view::npos;
  if (ranksep.starts_with(kEqually))
    return values.parser().checkAllRead(*values.find(Attr::RankSep), ranksep.substr(kEqually.size()));
  if (const auto ranks = values.number(Attr::RankSep, inches, kEqually))
    settings.rankSeparation = separation(*ranks);
}

layout::Routing readRouting(const Values& values) {
  constexpr std::string_view kWords[] = {"spline", "polyline", "line", "curved", "ortho", "none"};
  if (values.stated(Attr::Splines) == nullptr) return layout::Routing::Spline;
  const std::string_view value = ascii::trimmed(values.text(Attr::Splines));
  if (value.empty()) return layout::Routing::None;
  for (const std::string_view& word : kWords) {
    if (ascii::equals(value, word)) return static_cast<layout::Routing>(&word - kWords);
  }
  if (ascii::isOneOf(value, {"false", "no", "0"})) return layout::Routing::Line;
  if (!ascii::isOneOf(value, {"true", "yes", "compound"}) &&
      !std::all_of(value.begin(), value.end(), ascii::isDigit)) {
    values.reject(Attr::Splines, "one of spline, polyline, line, curved, ortho, none, true, false");
  }
  return layout::Routing::Spline;
}

layout::Packing readPacking(const Values& values, Bounds points) {
  layout::Packing packing;
  std::string_view pack = values.text(Attr::Pack);
  if (const std::optional<double> margin = takeDecimal(pack)) {
    packing.enabled = *margin >= 0;
    packing.margin = values.number(Attr::Pack, points).value_or(packing.margin);
  } else {
    packing.enabled = values.flag(Attr::Pack);
  }

  std::string_view mode = values.text(Attr::PackMode);
  packing.enabled |= !mode.empty();
  if (!mode.starts_with("array")) {
    if (!mode.empty() && !ascii::isOneOf(mode, {"node", "clust", "cluster", "graph"}))
      values.warn("unknown packmode " + quoted(mode) + " is taken for \"graph\"",
                  values.find(Attr::PackMode)->at);
    return packing;
  }
  mode.remove_prefix(std::string_view("array").size());
  const std::string_view flags = mode.substr(0, mode.find_first_not_of("_ciutblr"));
  mode.remove_prefix(flags.size());
  packing.grid = true;
  packing.columnMajor = flags.find('c') != std::string_view::npos;
  packing.gridSize = static_cast<int>(std::clamp(takeDecimal(mode).value_or(0), 0.0, kMostInARow));
  values.parser().checkAllRead(*values.find(Attr::PackMode), mode);
  return packing;
}

// "compress" and "auto" ask for nothing that `size` does not do.
void readRatio(const Values& values, Size size, layout::Settings& settings) {
  const auto is = [&values](std::string_view word) { return ascii::equals(values.text(Attr::Ratio), word); };
  if (is("fill") || is("expand")) {
    if (isEmpty(size)) return;
    settings.stretchTo = size;
    settings.stretchEvenly = is("expand");
    if (is("fill")) settings.aspect = size.height / size.width;
  } else if (!is("compress") && !is("auto")) {
    settings.aspect = values.number(Attr::Ratio, kAspects).value_or(0);
  }
  if (settings.aspect > 0) settings.aspect = std::clamp(settings.aspect, 1 / kAspects.most, kAspects.most);
}

layout::Settings readLayoutSettings(const Values& values, const GraphLook& look) {
  layout::Settings settings;
  settings.direction = readDirection(values).value_or(settings.direction);
  settings.lanes = readLanes(values);
  settings.routing = readRouting(values);
  readSeparations(values, values.parser().inchBounds(), settings);
  settings.strictRanks = values.flag(Attr::NewRank);
  settings.concentrate = values.flag(Attr::Concentrate);
  settings.packing = readPacking(values, values.parser().pointBounds());
  settings.effort = values.number(Attr::Effort, kEfforts).value_or(settings.effort);
  readRatio(values, look.fitTo, settings);

  // The limit is that of the whole picture.
  const double maxWidth = values.number(Attr::MaxWidth, values.parser().pointBounds()).value_or(0);
  if (maxWidth > 0)
    settings.maxWidth = std::max(maxWidth - 2 * (look.pad.width + look.margin.value_or(Size{}).width), 1.0);
  return settings;
}

Wrapping usualWrapping(const Values& values) {
  const double limit = values.number(Attr::MaxWidth, values.parser().pointBounds()).value_or(0);
  return {limit > 0 ? std::clamp(limit - 4 * kLabelMargin.width, 1.0, kCaptionLine) : kCaptionLine, true};
}

bool readRotation(const Values& values) {
  if (const std::optional<double> rotate = values.number(Attr::Rotate, kAngles)) return *rotate == 90;
  if (values.find(Attr::Orientation) != nullptr)
    return values.initial(Attr::Orientation, {"portrait", "landscape"}) == 'l';
  return values.flag(Attr::Landscape);
}

void readPage(const Values& values, GraphLook& look) {
  look.pad = values.inches(Attr::Pad).value_or(look.pad);
  look.margin = values.inches(Attr::Margin);
  const Size size = values.inches(Attr::Size, "!").value_or(Size{});
  if (size.width > 0 && size.height > 0) look.fitTo = {std::max(size.width, 1.0), std::max(size.height, 1.0)};
  look.enlarge = ascii::trimmed(values.text(Attr::Size)).ends_with('!');
  look.rotated = readRotation(values);
}

double readDpi(const Values& values) {
  const Attr name = values.find(Attr::Dpi) != nullptr ? Attr::Dpi : Attr::Resolution;
  const double dpi = values.number(name, kResolutions).value_or(0);
  return dpi > 0 ? std::max(dpi, 1.0) : 0;
}

SvgOptions readSvgOptions(LinkTable& links, const Values& values, const Subject& subject) {
  return {static_cast<Theme>(values.choice(Attr::Theme, {"light", "dark", "auto"}).value_or(0)),
          values.flag(Attr::Highlight),
          values.flag(Attr::Accessible),
          values.flag(Attr::Compact),
          values.flag(Attr::EmbedImages),
          links.readHref(values.find(Attr::StyleSheet), subject)};
}

Fill readBackground(const MeasuredGraph& measured, Budget& budget, const Values& values) {
  const Range inks = values.inks({Attr::BgColor}, kWhite);
  if (inks.count == 1) return measured.inks[inks.first].colour.alpha == 0 ? Fill{} : Fill{inks};
  Style style = values.parser().style(values.find(Attr::Style));
  if (style.blend != Blend::Radial) style.blend = Blend::Linear;
  return readFill(budget, values, style, inks);
}

}  // namespace

GraphRules measureGraph(MeasuredGraph& measured, Values values, LabelMeasurer& labels, LinkTable& links,
                        Budget& budget) {
  const model::Subgraph& root = measured.graph->root();
  budget.turnTo(root.settings, root.at);
  values.load(root.settings);
  const Subject subject{root.name, nullptr, nullptr, values.text(Attr::Label)};
  GraphRules rules;
  rules.quantum = values.number(Attr::Quantum, values.parser().inchBounds()).value_or(0) * kPointsPerInch;
  rules.compound = values.flag(Attr::Compound);
  rules.clusterDirections = values.flag(Attr::ClusterDir);
  rules.drawnBefore = values.find(Attr::Bb) != nullptr;

  GraphLook& look = measured.look;
  look.identity = links.readIdentity(values, subject, "graph", 0);
  if (values.find(Attr::Id) != nullptr) links.setGraphId(look.identity.id);
  look.background = readBackground(measured, budget, values);
  look.dpi = readDpi(values);  // before the label, whose images it sizes
  if (const model::Setting* label = values.find(Attr::Label)) {
    LabelOwner owner = readLabelOwner(values, subject, look.identity.id);
    owner.wrapping = readWrapping(values, usualWrapping(values));
    look.label = labels.measure(label, owner);
  }
  look.labelAtTop = readLabelLocation(values) == 't';
  look.labelAlign = readLabelAlign(values);
  look.link = links.add(values, subject, look.identity.id, look.label);
  look.order = static_cast<OutputOrder>(
      values.choice(Attr::OutputOrder, {"breadthfirst", "nodesfirst", "edgesfirst"}).value_or(0));
  look.svg = readSvgOptions(links, values, subject);
  readPage(values, look);
  measured.problem.settings = readLayoutSettings(values, look);
  return rules;
}

}  // namespace sugi::measure
