// One line for each node and edge, in inches.
#include <algorithm>
#include <string>

#include "render/data/attributes.hpp"
#include "render/data/axes.hpp"
#include "render/data/quoting.hpp"
#include "render/data/size_check.hpp"

namespace sugi::render::data {
namespace {

class PlainWriter {
 public:
  PlainWriter(const DataInput& input, bool withPorts, Cancellation& cancellation, Buffer& out)
      : scene_(*input.scene),
        attributes_(input, Detail::Layout, cancellation),
        cancellation_(cancellation),
        axes_{scene_.page.size.height, input.yDown},
        withPorts_(withPorts),
        out_(out) {}

  void write() {
    out_ << "graph " << Decimal{scene_.page.scale, 5};
    writeSize(scene_.page.size.width, scene_.page.size.height);
    out_ << '\n';
    for (int node = 0; node < std::ssize(scene_.nodes) && !scene_.nodes[node].standIn; ++node)
      writeNode(scene_.nodes[node], attributes_.ofNode(node));
    for (int edge = 0; edge < std::ssize(scene_.edges); ++edge)
      writeEdge(scene_.edges[edge], attributes_.ofEdge(edge));
    out_ << "stop\n";
  }

 private:
  static std::string_view valueOr(const Attributes& attributes, std::string_view name,
                                  std::string_view fallback) {
    const Attribute* attribute = find(attributes, name);
    return attribute == nullptr || attribute->value.empty() ? fallback : attribute->value;
  }

  void writeSize(double across, double down) { out_ << ' ' << inches(across) << ' ' << inches(down); }

  void writePoint(Point point) { writeSize(point.x, axes_(point).y); }

  // As in DOT, but on one line.
  void writeText(char before, std::string_view text, bool html = false) {
    const std::size_t start = out_.size();
    out_ << before << DotId{.text = text, .html = html, .quoteUnicode = false};
    if (out_.view().find_first_of("\n\r", start) == std::string_view::npos) return;
    const std::string written(out_.view().substr(start));
    out_.truncate(start);
    for (const char letter : written) {
      if (letter == '\n' || letter == '\r') {
        out_ << (html ? " " : "\\n");
      } else {
        out_ << letter;
      }
    }
  }

  // dot writes "#ff0000" and "filled,rounded" without quotes.
  void writeWord(std::string_view word) {
    const auto isPlain = [](char letter) {
      return letter > ' ' && letter < 0x7f &&
             std::string_view("\"'\\<").find(letter) == std::string_view::npos;
    };
    if (std::all_of(word.begin(), word.end(), isPlain)) {
      out_ << ' ' << word;
    } else {
      writeText(' ', word);
    }
  }

  // With the escapes that stand for names replaced: for each of `letters`, the name in the same place.
  void writeLabel(const Attribute& label, std::string_view letters, std::span<const std::string_view> names) {
    std::string text;
    for (std::size_t at = 0; at < label.value.size(); ++at) {
      const bool escape = label.value[at] == '\\' && at + 1 < label.value.size() && !label.html;
      const std::size_t name = escape ? letters.find(label.value[at + 1]) : std::string_view::npos;
      text += name == std::string_view::npos ? label.value.substr(at, escape ? 2 : 1) : names[name];
      if (escape) ++at;
    }
    writeText(' ', text, label.html);
  }

  void writeNode(const scene::Node& node, const Attributes& attributes) {
    const std::string_view names[] = {scene_.name, node.name};
    out_ << "node";
    writeText(' ', node.name);
    writePoint(centre(node.box));
    writeSize(width(node.box), height(node.box));
    writeLabel(*find(attributes, "label"), "GN", names);
    writeWord(valueOr(attributes, "style", "solid"));
    writeWord(valueOr(attributes, "shape", "ellipse"));
    writeWord(valueOr(attributes, "color", "black"));
    writeWord(valueOr(attributes, "fillcolor", valueOr(attributes, "color", "lightgrey")));
    out_ << '\n';
  }

  void writeEnd(int node, std::string_view port) {
    writeText(' ', scene_.nodes[node].name);
    if (withPorts_ && !port.empty()) writeText(':', port);
  }

  void writeEdge(const scene::Edge& edge, const Attributes& attributes) {
    cancellation_.count(edge.curve.count);
    out_ << "edge";
    writeEnd(edge.tail, edge.tailPort);
    writeEnd(edge.head, edge.headPort);
    out_ << ' ' << edge.curve.count;
    for (const Point point : scene_.pointsOf(edge.curve)) writePoint(point);
    if (const Attribute* label = find(attributes, "label"); label != nullptr && !label->value.empty()) {
      const std::string_view tail = scene_.nodes[edge.tail].name;
      const std::string_view head = scene_.nodes[edge.head].name;
      const std::string whole = std::string(tail).append(scene_.directed ? "->" : "--").append(head);
      const std::string_view names[] = {scene_.name, tail, head, whole};
      writeLabel(*label, "GTHE", names);
      writePoint(centre(edge.label));
    }
    writeWord(valueOr(attributes, "style", "solid"));
    writeWord(valueOr(attributes, "color", "black"));
    out_ << '\n';
  }

  const scene::Scene& scene_;
  AttributeReader attributes_;
  Cancellation& cancellation_;
  Axes axes_;
  bool withPorts_;
  Buffer& out_;
};

}  // namespace
}  // namespace sugi::render::data

namespace sugi::render {

void writePlain(const DataInput& input, bool withPorts, const Context& context, Buffer& out) {
  data::checkExpandedSize(input.graph, context.limits);
  data::PlainWriter(input, withPorts, context.cancellation, out).write();
}

}  // namespace sugi::render
