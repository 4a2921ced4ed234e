#include "parse/like/positions.hpp"

#include <array>
#include <cmath>

#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "parse/dot/parser.hpp"
#include "parse/like/json_cursor.hpp"

namespace sugi::parse {
namespace {

// Beyond any drawing, yet small enough to add up.
constexpr double kFarthestPlace = 1e12;

// "x,y", "left,bottom,right,top" and the like. Whatever follows a number, such as "!", is ignored.
template <std::size_t Count>
std::array<double, Count> readCoordinates(std::string_view text, std::string_view name, Offset at) {
  std::array<double, Count> values{};
  std::string_view rest = text;
  for (double& value : values) {
    std::string_view part = ascii::takeUntil(rest, ",");
    const std::optional<double> number = takeDecimal(part);
    if (!number || std::abs(*number) > kFarthestPlace) {
      throw Refusal(
          std::string(name) + "=" + quoted(text) + " is not " + std::to_string(Count) + " coordinates", at);
    }
    value = *number;
  }
  return values;
}

class PlaceCollector {
 public:
  explicit PlaceCollector(const model::Graph& graph) : places_(graph.nodes.size()) {
    for (int node = 0; node < std::ssize(graph.nodes); ++node) names_.intern(0, graph.nodes[node].name, node);
  }

  void setBounds(std::string_view bb, Offset at) { bounds_ = readCoordinates<4>(bb, "bb", at); }

  void add(std::string_view name, std::string_view pos, Offset at) {
    const auto [x, y] = readCoordinates<2>(pos, "pos", at);
    const int node = names_.find(0, name);
    if (node != model::NameTable::kAbsent) places_[node] = Point{x, y};
  }

  std::vector<std::optional<Point>> finish() && {
    if (!bounds_) throw Refusal("it has no layout; write it with -Tjson or -Tdot");
    const auto [left, bottom, right, top] = *bounds_;
    const bool yDown = bottom > top;  // written with -y
    for (std::optional<Point>& place : places_) {
      if (place) place = Point{place->x - left, yDown ? place->y - top : top - place->y};
    }
    return std::move(places_);
  }

 private:
  model::NameTable names_;
  std::vector<std::optional<Point>> places_;
  std::optional<std::array<double, 4>> bounds_;
};

void collectFromDot(DotReader& reader, const Limits& limits, PlaceCollector& places) {
  Reporter ignored;
  const std::optional<model::Graph> graph = reader.next({.limits = limits}, ignored);
  if (!graph) return;
  if (const model::Setting* bb = graph->find(graph->root().settings, model::Attr::Bb)) {
    places.setBounds(bb->value, bb->at);
  }
  for (const model::Node& node : graph->nodes) {
    const model::Setting* pos = graph->find(node.settings, model::Attr::Pos);
    if (pos != nullptr && !pos->value.empty()) places.add(node.name, pos->value, pos->at);
  }
}

// Subgraphs are objects too, but have no position.
void collectFromObject(JsonCursor& json, PlaceCollector& places) {
  std::string name;
  std::string pos;
  Offset at = kNowhere;
  json.forEachMember([&](std::string_view key) {
    if (key == "name") {
      name = json.readString();
    } else if (key == "pos") {
      at = json.offset();
      pos = json.readString();
    } else {
      json.skipValue();
    }
  });
  if (!pos.empty()) places.add(name, pos, at);
}

void collectFromJson(JsonCursor json, PlaceCollector& places) {
  json.forEachMember([&](std::string_view key) {
    if (key == "bb") {
      const Offset at = json.offset();
      places.setBounds(json.readString(), at);
    } else if (key == "objects") {
      json.forEachElement([&] { collectFromObject(json, places); });
    } else {
      json.skipValue();
    }
  });
}

}  // namespace

std::vector<std::optional<Point>> earlierPlaces(std::string_view earlier, const model::Graph& graph,
                                                const Limits& limits) {
  DotReader reader(earlier, "");
  const Source& source = *reader.source();
  try {
    PlaceCollector places(graph);
    const std::string_view text = ascii::trimmed(source.text);
    if (text.starts_with('{')) {
      collectFromJson(JsonCursor(source.text), places);
    } else if (!text.starts_with('<')) {  // an SVG gets advice, not a syntax error
      collectFromDot(reader, limits, places);
    }
    return std::move(places).finish();
  } catch (const Refusal& refusal) {
    // The place is in another text than the one that the caller reports on.
    Reporter located(&source);
    located.error(refusal.message, refusal.at);
    const Diagnostic& fault = located.diagnostics().front();
    std::string message = "the earlier drawing cannot be used: ";
    if (fault.line > 0)
      message += "line " + std::to_string(fault.line) + ", column " + std::to_string(fault.column) + ": ";
    throw Refusal(message + fault.message);
  }
}

}  // namespace sugi::parse
