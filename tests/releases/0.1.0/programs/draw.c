/* The C API: draws the DOT text given as an argument, or a small graph, from left to right. */
#include <stdio.h>
#include <string.h>
#include <sugi/sugi.h>

int main(int argc, char** argv) {
  const char* dot = argc > 1 ? argv[1] : "digraph { source -> object -> program }";

  sugi_options* options = sugi_options_new();
  sugi_options_add_attribute(options, SUGI_GRAPH, "rankdir", "LR", 0);
  sugi_output* svg = sugi_render(dot, strlen(dot), "svg", options);

  const sugi_diagnostic* diagnostic = NULL;
  for (size_t i = 0; (diagnostic = sugi_output_diagnostic(svg, i)) != NULL; ++i)
    fputs(diagnostic->text, stderr);
  fwrite(sugi_output_bytes(svg), 1, sugi_output_size(svg), stdout);

  const int ok = sugi_output_ok(svg);
  sugi_output_free(svg);
  sugi_options_free(options);
  return ok ? 0 : 1;
}
