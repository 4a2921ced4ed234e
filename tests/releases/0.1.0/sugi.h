/* The C API of this release, without its comments. */

#include <stddef.h>
#include <stdint.h>
#include "sugi/export.h"
#ifdef __cplusplus
extern "C" {
#endif
typedef struct sugi_options sugi_options;
typedef struct sugi_graph sugi_graph;
typedef struct sugi_drawing sugi_drawing;
typedef struct sugi_output sugi_output;
typedef struct sugi_diagram sugi_diagram;
typedef struct sugi_layout sugi_layout;
SUGI_API const char* sugi_version(void);
SUGI_API const char* sugi_format(size_t index);
typedef struct sugi_diagnostic {
  int is_error;
  int line;
  int column;
  const char* file;
  const char* message;
  const char* text;
} sugi_diagnostic;
typedef enum sugi_kind { SUGI_GRAPH = 0, SUGI_NODE = 1, SUGI_EDGE = 2 } sugi_kind;
typedef enum sugi_flag {
  SUGI_OVERRIDE_ATTRIBUTES = 0,
  SUGI_DROP_SCRIPT_URLS = 1,
  SUGI_INVERT_Y = 2,
  SUGI_SKIP_LAYOUT = 3
} sugi_flag;
typedef enum sugi_limit {
  SUGI_LIMIT_INPUT_BYTES = 0,
  SUGI_LIMIT_NODES = 1,
  SUGI_LIMIT_EDGES = 2,
  SUGI_LIMIT_SUBGRAPHS = 3,
  SUGI_LIMIT_ATTRIBUTES = 4,
  SUGI_LIMIT_NESTING = 5,
  SUGI_LIMIT_TABLE_CELLS = 6,
  SUGI_LIMIT_COORDINATE = 7,
  SUGI_LIMIT_PIXELS = 8,
  SUGI_LIMIT_IMPLIED_EDGES = 9,
  SUGI_LIMIT_EXPANDED_BYTES = 10,
  SUGI_LIMIT_MARKS = 11
} sugi_limit;
typedef double (*sugi_measure_fn)(void* user, const char* text, const char* font, double size, int bold,
                                  int italic);
typedef const void* (*sugi_read_fn)(void* user, const char* path, size_t* size);
typedef int (*sugi_cancel_fn)(void* user);
typedef void (*sugi_phase_fn)(void* user, const char* phase);
typedef int (*sugi_take_fn)(void* user, sugi_drawing* drawing);
SUGI_API sugi_options* sugi_options_new(void);
SUGI_API void sugi_options_free(sugi_options* options);
SUGI_API int sugi_options_set_file_name(sugi_options* options, const char* name);
SUGI_API int sugi_options_add_attribute(sugi_options* options, sugi_kind kind, const char* name,
                                        const char* value, int html);
SUGI_API int sugi_options_set_flag(sugi_options* options, sugi_flag flag, int on);
SUGI_API int sugi_options_set_limit(sugi_options* options, sugi_limit limit, int64_t value);
SUGI_API int sugi_options_set_like(sugi_options* options, const char* earlier, size_t size);
SUGI_API int sugi_options_set_threads(sugi_options* options, int threads);
SUGI_API const sugi_diagnostic* sugi_options_add_font(sugi_options* options, const void* bytes, size_t size,
                                                      const char* file_name);
SUGI_API int sugi_options_on_measure(sugi_options* options, sugi_measure_fn measure, void* user);
SUGI_API int sugi_options_on_read(sugi_options* options, sugi_read_fn read, void* user);
SUGI_API int sugi_options_on_cancel(sugi_options* options, sugi_cancel_fn cancel, void* user);
SUGI_API int sugi_options_on_phase(sugi_options* options, sugi_phase_fn phase, void* user);
enum { SUGI_ROOT = 0 };
typedef struct sugi_attribute {
  const char* name;
  const char* value;
  int html;
} sugi_attribute;
SUGI_API sugi_graph* sugi_graph_new(const char* name, int directed, int strict);
SUGI_API void sugi_graph_free(sugi_graph* graph);
SUGI_API int sugi_graph_node(sugi_graph* graph, int subgraph, const char* name,
                             const sugi_attribute* attributes);
SUGI_API int sugi_graph_edge(sugi_graph* graph, int subgraph, const char* tail, const char* head,
                             const sugi_attribute* attributes);
SUGI_API int sugi_graph_subgraph(sugi_graph* graph, int parent, const char* name,
                                 const sugi_attribute* attributes);
SUGI_API int sugi_graph_cluster(sugi_graph* graph, int parent, const char* name,
                                const sugi_attribute* attributes);
SUGI_API int sugi_graph_set(sugi_graph* graph, int subgraph, sugi_kind kind,
                            const sugi_attribute* attributes);
SUGI_API sugi_output* sugi_render(const char* dot, size_t size, const char* format,
                                  const sugi_options* options);
SUGI_API sugi_drawing* sugi_draw(const char* dot, size_t size, const sugi_options* options);
SUGI_API int sugi_draw_each(const char* dot, size_t size, const sugi_options* options, sugi_take_fn take,
                            void* user);
SUGI_API sugi_drawing* sugi_draw_graph(const sugi_graph* graph, const sugi_options* options);
SUGI_API void sugi_drawing_free(sugi_drawing* drawing);
SUGI_API int sugi_drawing_ok(const sugi_drawing* drawing);
SUGI_API const sugi_diagnostic* sugi_drawing_diagnostic(const sugi_drawing* drawing, size_t index);
SUGI_API sugi_output* sugi_drawing_render(const sugi_drawing* drawing, const char* format);
SUGI_API void sugi_output_free(sugi_output* output);
SUGI_API int sugi_output_ok(const sugi_output* output);
SUGI_API const char* sugi_output_bytes(const sugi_output* output);
SUGI_API size_t sugi_output_size(const sugi_output* output);
SUGI_API const sugi_diagnostic* sugi_output_diagnostic(const sugi_output* output, size_t index);
typedef struct sugi_point {
  double x;
  double y;
} sugi_point;
enum { SUGI_DOWN = 0, SUGI_UP = 1, SUGI_RIGHT = 2, SUGI_LEFT = 3 };
enum { SUGI_SPLINE = 0, SUGI_POLYLINE = 1, SUGI_LINE = 2, SUGI_CURVED = 3, SUGI_ORTHOGONAL = 4 };
typedef enum sugi_property {
  SUGI_DIAGRAM_DIRECTION = 0,
  SUGI_DIAGRAM_EDGE_STYLE = 1,
  SUGI_DIAGRAM_NODE_SEPARATION = 2,
  SUGI_DIAGRAM_RANK_SEPARATION = 3,
  SUGI_DIAGRAM_MAX_WIDTH = 4,
  SUGI_DIAGRAM_EFFORT = 5,
  SUGI_NODE_ELLIPSE = 100,
  SUGI_NODE_EARLIER = 101,
  SUGI_EDGE_WEIGHT = 200,
  SUGI_EDGE_MIN_LENGTH = 201,
  SUGI_EDGE_CONSTRAINT = 202,
  SUGI_EDGE_LABEL = 203,
  SUGI_EDGE_ARROWS = 204,
  SUGI_EDGE_TAIL_PORT = 205,
  SUGI_EDGE_HEAD_PORT = 206,
  SUGI_CLUSTER_TITLE = 300,
  SUGI_CLUSTER_MARGIN = 301
} sugi_property;
typedef enum sugi_place {
  SUGI_PLACE_SIZE = 0,
  SUGI_PLACE_NODE = 1,
  SUGI_PLACE_CURVE = 2,
  SUGI_PLACE_TIPS = 3,
  SUGI_PLACE_LABEL = 4,
  SUGI_PLACE_CLUSTER = 5,
  SUGI_PLACE_TITLE = 6
} sugi_place;
SUGI_API sugi_diagram* sugi_diagram_new(void);
SUGI_API void sugi_diagram_free(sugi_diagram* diagram);
SUGI_API int sugi_diagram_node(sugi_diagram* diagram, double width, double height, int cluster);
SUGI_API int sugi_diagram_edge(sugi_diagram* diagram, int tail, int head);
SUGI_API int sugi_diagram_cluster(sugi_diagram* diagram, int parent);
SUGI_API int sugi_diagram_same_rank(sugi_diagram* diagram, const int* nodes, size_t count);
SUGI_API int sugi_diagram_set(sugi_diagram* diagram, sugi_property property, int index, const double* values,
                              size_t count);
SUGI_API sugi_layout* sugi_lay_out(const sugi_diagram* diagram, const sugi_options* options);
SUGI_API void sugi_layout_free(sugi_layout* layout);
SUGI_API int sugi_layout_ok(const sugi_layout* layout);
SUGI_API const sugi_diagnostic* sugi_layout_diagnostic(const sugi_layout* layout, size_t index);
SUGI_API size_t sugi_layout_get(const sugi_layout* layout, sugi_place place, int index, sugi_point* points,
                                size_t capacity);
#ifdef __cplusplus
}
#endif
