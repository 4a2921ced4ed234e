// An SVG of boxes, lines and dots, which is as large as what is drawn on it.
#pragma once

#include <cmath>
#include <span>
#include <string>

#include "base/bounds.hpp"
#include "base/markup.hpp"

namespace sugi::tools {

// `look` is a class of the style sheet below.
class Sheet {
 public:
  void box(const Box& box, std::string_view look, std::string_view text = {}) {
    bounds_ = united(bounds_, box);
    open("rect", look);
    body_ += attribute("x", box.left) + attribute("y", box.top) + attribute("width", width(box)) +
             attribute("height", height(box)) + "/>\n";
    if (text.empty()) return;
    body_ += "<text" + attribute("x", centre(box).x) + attribute("y", centre(box).y + 4) + ">" +
             escapedMarkup(text) + "</text>\n";
  }

  void dot(Point at, std::string_view look) {
    bounds_ = united(bounds_, at);
    open("circle", look);
    body_ += attribute("cx", at.x) + attribute("cy", at.y) + " r=\"3\"/>\n";
  }

  // `command` is L for a polyline, or C for the control points of cubics.
  void path(std::span<const Point> points, std::string_view look, char command = 'L') {
    if (points.size() < 2) return;
    bounds_ = united(bounds_, spanned(points));
    open("path", look);
    body_ += " d=\"M";
    for (std::size_t at = 0; at < points.size(); ++at)
      body_ += (at == 1 ? std::string{command, ' '} : "") + spelled(points[at].x) + " " +
               spelled(points[at].y) + " ";
    body_ += "\"/>\n";
  }

  [[nodiscard]] std::string svg() const {
    const Box view = grown(body_.empty() ? Box{} : bounds_, 8);
    const std::string size = attribute("width", width(view)) + attribute("height", height(view));
    return "<svg xmlns=\"http://www.w3.org/2000/svg\"" + size + " viewBox=\"" + spelled(view.left) + " " +
           spelled(view.top) + " " + spelled(width(view)) + " " + spelled(height(view)) + "\">\n" + kStyle +
           "<rect fill=\"white\"" + attribute("x", view.left) + attribute("y", view.top) + size + "/>\n" +
           body_ + "</svg>\n";
  }

 private:
  static constexpr const char* kStyle = R"(<style>
text { font: 12px sans-serif; text-anchor: middle }
path { fill: none; stroke: #333 }
.node { fill: #e4eefa; fill-opacity: .8; stroke: #345 }
.label { fill: #fde9b0; stroke: #c90 }
.room { fill: none; stroke: #c90; stroke-dasharray: 3 2 }
.cluster { fill: none; stroke: #2a7 }
.border { fill: #2a7; stroke: #2a7 }
.dummy { fill: #d33 }
.rough { stroke: #999 }
.unchecked { stroke-dasharray: 5 3 }
.bundle { stroke: #83c; stroke-width: 2 }
.frame { fill: none; stroke: #bbb }
</style>
)";

  // In tenths, and the same on every platform.
  static std::string spelled(double value) {
    const long long tenths = std::llround(std::abs(value) * 10);
    return (value < 0 && tenths > 0 ? "-" : "") + std::to_string(tenths / 10) + "." +
           std::to_string(tenths % 10);
  }

  static std::string attribute(const std::string& name, double value) {
    return " " + name + "=\"" + spelled(value) + "\"";
  }

  void open(std::string_view tag, std::string_view look) {
    body_.append("<").append(tag).append(" class=\"").append(look).append("\"");
  }

  std::string body_;
  Box bounds_ = kNoBox;
};

}  // namespace sugi::tools
