// A graph built in code, laid out once and rendered as a picture and as its image map.
#include <cstdio>
#include <sugi/sugi.hpp>

int main() {
  sugi::Graph graph({.name = "shapes"});
  graph.set({{"rankdir", "BT"}});
  graph.nodeDefaults({{"shape", "box"}, {"URL", "\\N.html"}});
  graph.edgeDefaults({{"arrowhead", "empty"}});

  const sugi::Subgraph round = graph.cluster("round", {{"label", "Round"}});
  graph.edge("Circle", "Ellipse", {}, round);
  graph.edge("Ellipse", "Shape");
  graph.edge("Polygon", "Shape");

  const sugi::Drawing drawing = sugi::draw(graph);
  for (const sugi::Diagnostic& diagnostic : drawing.diagnostics())
    std::fputs(sugi::describe(diagnostic).c_str(), stderr);
  if (!drawing.ok()) return 1;
  std::fputs(drawing.render("svg").bytes.c_str(), stdout);
  std::fputs(drawing.render("cmapx").bytes.c_str(), stdout);
}
