// DOT text to SVG in one call.
#include <cstdio>
#include <sugi/sugi.hpp>

int main() {
  const sugi::Output svg = sugi::convert("digraph { parse -> measure -> layout -> render }", "svg");
  for (const sugi::Diagnostic& diagnostic : svg.diagnostics)
    std::fputs(sugi::describe(diagnostic).c_str(), stderr);
  std::fputs(svg.bytes.c_str(), stdout);
  return svg.ok ? 0 : 1;
}
