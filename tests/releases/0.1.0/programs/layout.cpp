// Layout alone, for a program that measures and draws its own boxes.
#include <cstdio>
#include <sugi/layout.hpp>

int main() {
  sugi::Diagram diagram;
  diagram.nodes = {{.size = {120, 40}}, {.size = {80, 30}}, {.size = {80, 30}}};
  diagram.edges = {{.tail = 0, .head = 1, .headArrow = 10}, {.tail = 0, .head = 2, .headArrow = 10}};

  const sugi::Layout layout = sugi::layOut(diagram);
  for (const sugi::Point centre : layout.nodes) std::printf("box at %g,%g\n", centre.x, centre.y);
  for (const sugi::Layout::Route& route : layout.edges) {
    std::printf("curve");
    for (const sugi::Point control : route.curve) std::printf(" %.1f,%.1f", control.x, control.y);
    std::printf("\n");
  }
  return layout.ok ? 0 : 1;
}
