/* Finds the node under a pixel of the PNG, as a viewer does for a click. usage: pick [X Y] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sugi/sugi.h>

/* Of the nodes whose boxes hold the pixel, the one painted last; or NULL. */
static const sugi_node* nodeAt(const sugi_geometry* geometry, double pixelX, double pixelY) {
  const double* m = sugi_geometry_page(geometry)->to_pixels;
  const double determinant = m[0] * m[3] - m[1] * m[2];
  const double x = (m[3] * (pixelX - m[4]) - m[2] * (pixelY - m[5])) / determinant;
  const double y = (m[0] * (pixelY - m[5]) - m[1] * (pixelX - m[4])) / determinant;

  const sugi_node* found = NULL;
  const sugi_node* node = NULL;
  for (size_t i = 0; (node = sugi_geometry_node(geometry, i)) != NULL; ++i) {
    const int holds =
        node->box.left <= x && x <= node->box.right && node->box.top <= y && y <= node->box.bottom;
    if (holds && node->object.order > (found != NULL ? found->object.order : -1)) found = node;
  }
  return found;
}

int main(int argc, char** argv) {
  const char* dot =
      "digraph { dpi=144; pad=0.5; node [shape=box]\n"
      "  source -> object\n"
      "  object [label=\"main.o\"] }";
  sugi_drawing* drawing = sugi_draw(dot, strlen(dot), NULL);
  sugi_geometry* geometry = sugi_drawing_geometry(drawing);
  sugi_drawing_free(drawing);
  if (geometry == NULL) return 1;

  const sugi_node* node =
      argc > 2 ? nodeAt(geometry, strtod(argv[1], NULL), strtod(argv[2], NULL)) : nodeAt(geometry, 120, 250);
  if (node != NULL) {
    printf("%s, stated in line %d\n", node->name, node->object.line);
  } else {
    puts("no node");
  }
  sugi_geometry_free(geometry);
  return 0;
}
