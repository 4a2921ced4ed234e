#include "render/data/attributes.hpp"

#include <algorithm>
#include <iterator>

namespace sugi::render::data {
namespace {

constexpr std::string_view kPlacings[] = {"bb",  "head_lp", "lheight", "lp",          "lwidth",
                                          "pos", "rects",   "tail_lp", "xdotversion", "xlp"};

bool isResult(std::string_view name) {
  return isDrawing(name) ||
         std::find(std::begin(kPlacings), std::end(kPlacings), name) != std::end(kPlacings);
}

bool byName(const Attribute& a, const Attribute& b) { return a.name < b.name; }

std::size_t placeOf(const Attributes& attributes, std::string_view name) {
  const auto before = [&](const Attribute& attribute) { return attribute.name < name; };
  return static_cast<std::size_t>(std::partition_point(attributes.begin(), attributes.end(), before) -
                                  attributes.begin());
}

}  // namespace

const Attribute* find(const Attributes& attributes, std::string_view name) {
  const std::size_t place = placeOf(attributes, name);
  return place < attributes.size() && attributes[place].name == name ? &attributes[place] : nullptr;
}

void set(Attributes& attributes, const Attribute& attribute) {
  const std::size_t place = placeOf(attributes, attribute.name);
  if (place < attributes.size() && attributes[place].name == attribute.name) {
    attributes[place] = attribute;
  } else {
    attributes.insert(attributes.begin() + static_cast<std::ptrdiff_t>(place), attribute);
  }
}

bool isDrawing(std::string_view name) {
  return std::find(std::begin(kDrawings), std::end(kDrawings), name) != std::end(kDrawings);
}

AttributeReader::AttributeReader(const DataInput& input, Detail detail, Cancellation& cancellation)
    : input_(input), detail_(detail), cancellation_(cancellation), sorted_(input.graph.listCount()) {}

const Attributes& AttributeReader::sorted(model::ListId list) {
  Attributes& attributes = sorted_[list];
  if (!attributes.empty()) return attributes;
  attributes.reserve(input_.graph.list(list).size());
  cancellation_.count(std::ssize(input_.graph.list(list)));
  for (const model::Setting& setting : input_.graph.list(list)) {
    if (detail_ != Detail::Stated && isResult(setting.name)) continue;
    const auto replaced = input_.replacements.find(&setting);
    attributes.push_back(
        {setting.name,
         replaced == input_.replacements.end() ? setting.value : std::string_view(replaced->second),
         setting.html});
  }
  std::sort(attributes.begin(), attributes.end(), byName);
  return attributes;
}

Attributes AttributeReader::overridden(const Attributes& defaults, model::ListId list) {
  constexpr std::size_t kUsuallyAdded = 4;  // a label, a position and a size
  const Attributes& own = sorted(list);
  Attributes all;
  all.reserve(own.size() + defaults.size() + kUsuallyAdded);
  std::set_union(own.begin(), own.end(), defaults.begin(), defaults.end(), std::back_inserter(all), byName);
  cancellation_.count(kStepsPerElement * (1 + std::ssize(all)));
  return all;
}

void AttributeReader::addDefaultLabel(Attributes& attributes) const {
  if (input_.statesDefaultLabel && find(attributes, "label") == nullptr) set(attributes, {"label", "\\N"});
}

Attributes AttributeReader::ofGraph(int subgraph) {
  const model::Settings settings = input_.graph.subgraphs[subgraph].settings;
  Attributes attributes = overridden(sorted(settings.inherited), settings.own);
  if (find(attributes, "charset") != nullptr) set(attributes, {"charset", "UTF-8"});
  return attributes;
}

Attributes AttributeReader::ofNode(int node) {
  const model::Settings settings = input_.graph.nodes[node].settings;
  Attributes attributes = overridden(sorted(settings.inherited), settings.own);
  addDefaultLabel(attributes);
  return attributes;
}

Attributes AttributeReader::ofEdge(int edge) {
  const model::Edge& stated = input_.graph.edges[edge];
  Attributes attributes = overridden(sorted(stated.settings.inherited), stated.settings.own);
  if (!stated.tailPort.empty()) set(attributes, {"tailport", stated.tailPort});
  if (!stated.headPort.empty()) set(attributes, {"headport", stated.headPort});
  return attributes;
}

}  // namespace sugi::render::data
