/** @file
 * The C API. It covers what the C++ API does, through opaque handles.
 *
 * - A `_new` function, and any that returns a handle, gives NULL only if memory runs out. The caller frees
 * the handle with the matching `_free`, which accepts NULL.
 * - Strings are UTF-8 and end in NUL unless a size goes with them. They are copied. Returned strings belong
 * to the handle that they came from.
 * - Functions that return `int` give -1 on failure. No exception ever leaves the library.
 * - Any number of threads may share a handle as long as none changes it.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "sugi/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sugi_options sugi_options;   /**< How graphs are drawn. NULL stands for the defaults. */
typedef struct sugi_graph sugi_graph;       /**< A graph built in code. */
typedef struct sugi_drawing sugi_drawing;   /**< A graph that has been laid out. */
typedef struct sugi_geometry sugi_geometry; /**< Where a drawing's parts are. */
typedef struct sugi_output sugi_output;     /**< A rendered graph. */
typedef struct sugi_diagram sugi_diagram;   /**< Boxes and edges, for layout alone. */
typedef struct sugi_layout sugi_layout;     /**< Where a diagram's parts go. */

/** The library's version, such as "1.2.3". */
SUGI_API const char* sugi_version(void);

/** The version of dot whose sizes and output sugi follows. */
SUGI_API const char* sugi_dot_version(void);

/** The name of a format that this build writes, or NULL past the last. */
SUGI_API const char* sugi_format(size_t index);

/** @name Diagnostics */
/** @{ */

/** A warning or an error. It belongs to the library, and later versions may add fields at the end. */
typedef struct sugi_diagnostic {
  int is_error;        /**< 0 for a warning. */
  int line;            /**< From 1; 0 if the cause has no place in a text. */
  int column;          /**< In characters, from 1; 0 if unknown. */
  const char* file;    /**< May be empty. */
  const char* message; /**< The cause, in one line. */
  const char* text;    /**< All of the above, as the command line prints it. */
} sugi_diagnostic;

/** @} */
/** @name Options */
/** @{ */

/** What attributes are meant for. */
typedef enum sugi_kind { SUGI_GRAPH = 0, SUGI_NODE = 1, SUGI_EDGE = 2 } sugi_kind;

/** How an attribute's value is read: the values of the parameters and fields called `html`. */
enum {
  SUGI_ESCAPED = 0, /**< As between DOT's quotes, so a backslash in a label starts an escape. */
  SUGI_HTML = 1,    /**< As an HTML-like label, without its outer angle brackets. */
  SUGI_LITERAL = 2  /**< As it stands: no escape, entity or record field starts in it. */
};

/** Options that are on or off. Only #SUGI_DROP_SCRIPT_URLS starts on. */
typedef enum sugi_flag {
  SUGI_OVERRIDE_ATTRIBUTES = 0,   /**< The options' attributes override the graph's top-level statements. */
  SUGI_DROP_SCRIPT_URLS = 1,      /**< Drop links such as `javascript:`. */
  SUGI_INVERT_Y = 2,              /**< In the data formats y grows downwards. */
  SUGI_SKIP_LAYOUT = 3,           /**< Only read the graph, which is enough for `canon` and `dot_json`. */
  SUGI_USE_INSTALLED_FAMILIES = 4 /**< Also measure with the installed family that a `fontname` names. */
} sugi_flag;

/** The fields of sugi::Limits. */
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
  SUGI_LIMIT_MARKS = 11,
  SUGI_LIMIT_PAINT_STEPS = 12,
  SUGI_LIMIT_IMAGE_PIXELS = 13
} sugi_limit;

/** The name by which messages call a #sugi_limit, or NULL past the last. */
SUGI_API const char* sugi_limit_name(size_t limit);

/** Returns a text's width in points, or a negative number to let sugi measure it. */
typedef double (*sugi_measure_fn)(void* user, const char* text, const char* font, double size, int bold,
                                  int italic);

/** One line of text in one font. Later versions may add fields at the end. */
typedef struct sugi_text_run {
  double size;        /**< In points. */
  const char* text;   /**< UTF-8. */
  const char* font;   /**< The `fontname`, as written. */
  const char* family; /**< The `font-family` that SVG will name. */
  int bold;           /**< Whether by the font's name or by markup. */
  int italic;         /**< Likewise. */
} sugi_text_run;

/** As #sugi_measure_fn, but told the family too. */
typedef double (*sugi_measure_run_fn)(void* user, const sugi_text_run* run);

/** Returns a file's bytes and sets their number, or returns NULL. They are copied before the next call. */
typedef const void* (*sugi_read_fn)(void* user, const char* path, size_t* size);

/** Returns the path of an installed font file, counting from 0, or NULL past the last. It is copied. */
typedef const char* (*sugi_font_path_fn)(void* user, size_t index);

/** Returns a font file's bytes and sets their number, or returns NULL. They are not copied, and must last as
 * long as the options and all that was drawn with them. */
typedef const void* (*sugi_font_bytes_fn)(void* user, const char* path, size_t* size);

/** Returns non-zero to end the work with an error. */
typedef int (*sugi_cancel_fn)(void* user);

/** Told the name of each phase as it ends. */
typedef void (*sugi_phase_fn)(void* user, const char* phase);

/** Takes a drawing, which it must free. Returns 0 to go on. */
typedef int (*sugi_take_fn)(void* user, sugi_drawing* drawing);

/** The default options. */
SUGI_API sugi_options* sugi_options_new(void);
/** Frees options. What was drawn with them stays valid. */
SUGI_API void sugi_options_free(sugi_options* options);
/** Names the input in diagnostics. */
SUGI_API int sugi_options_set_file_name(sugi_options* options, const char* name);
/** Adds an attribute, as if the graph began with `graph [...]`, `node [...]` or `edge [...]`. */
SUGI_API int sugi_options_add_attribute(sugi_options* options, sugi_kind kind, const char* name,
                                        const char* value, int html);
/** Turns a flag on or off. */
SUGI_API int sugi_options_set_flag(sugi_options* options, sugi_flag flag, int on);
/** Changes a limit. */
SUGI_API int sugi_options_set_limit(sugi_options* options, sugi_limit limit, int64_t value);
/** Names a format in which drawings will be rendered. See sugi::Options::formats. */
SUGI_API int sugi_options_add_format(sugi_options* options, const char* format);
/** Gives an earlier drawing, in the format `json` or `dot`, which new ones should resemble. */
SUGI_API int sugi_options_set_like(sugi_options* options, const char* earlier, size_t size);
/** Lets this many threads, at least 1, work on one large graph. The bytes stay the same. */
SUGI_API int sugi_options_set_threads(sugi_options* options, int threads);
/** Adds a font file. Returns NULL, or why it was refused; that lasts until the next such call. */
SUGI_API const sugi_diagnostic* sugi_options_add_font(sugi_options* options, const void* bytes, size_t size,
                                                      const char* file_name);
/** Lets the caller measure text. NULL removes this or any other callback. */
SUGI_API int sugi_options_on_measure(sugi_options* options, sugi_measure_fn measure, void* user);
/** The same with the other kind of callback, which it replaces. */
SUGI_API int sugi_options_on_measure_run(sugi_options* options, sugi_measure_run_fn measure, void* user);
/** Lets the caller supply the images that a graph names. Without it no file is ever read. */
SUGI_API int sugi_options_on_read(sugi_options* options, sugi_read_fn read, void* user);
/** Lets pictures take missing characters from the fonts of the machine. See sugi::InstalledFonts. */
SUGI_API int sugi_options_on_installed_fonts(sugi_options* options, sugi_font_path_fn path,
                                             sugi_font_bytes_fn bytes, void* user);
/** Lets the caller cancel a long layout, or the rendering within sugi_render(). */
SUGI_API int sugi_options_on_cancel(sugi_options* options, sugi_cancel_fn cancel, void* user);
/** Lets the caller time the phases. */
SUGI_API int sugi_options_on_phase(sugi_options* options, sugi_phase_fn phase, void* user);

/** @} */
/** @name Building a graph
 * Each call means what the matching DOT statement means. Subgraphs are numbered; #SUGI_ROOT is the graph
 * itself.
 */
/** @{ */

enum { SUGI_ROOT = 0 /**< The graph itself, as a subgraph. */ };

/** One of a list of attributes. A list ends with an entry whose name is NULL, and may itself be NULL. */
typedef struct sugi_attribute {
  const char* name;  /**< Such as "label". */
  const char* value; /**< Its text. */
  int html;          /**< #SUGI_ESCAPED, #SUGI_HTML or #SUGI_LITERAL. */
} sugi_attribute;

/** An empty graph. The name may be NULL. */
SUGI_API sugi_graph* sugi_graph_new(const char* name, int directed, int strict);
/** Frees a graph. What was drawn from it stays valid. */
SUGI_API void sugi_graph_free(sugi_graph* graph);
/** Adds a node, or adds to the one of this name. */
SUGI_API int sugi_graph_node(sugi_graph* graph, int subgraph, const char* name,
                             const sugi_attribute* attributes);
/** Adds an edge, and its nodes if they are new. */
SUGI_API int sugi_graph_edge(sugi_graph* graph, int subgraph, const char* tail, const char* head,
                             const sugi_attribute* attributes);
/** Adds a subgraph and returns its number. The name may be NULL. */
SUGI_API int sugi_graph_subgraph(sugi_graph* graph, int parent, const char* name,
                                 const sugi_attribute* attributes);
/** Adds a subgraph that is drawn as a box, and returns its number. */
SUGI_API int sugi_graph_cluster(sugi_graph* graph, int parent, const char* name,
                                const sugi_attribute* attributes);
/** Sets a subgraph's attributes (#SUGI_GRAPH), or its defaults for the nodes or edges added from now on. */
SUGI_API int sugi_graph_set(sugi_graph* graph, int subgraph, sugi_kind kind,
                            const sugi_attribute* attributes);

/** @} */
/** @name Drawing and rendering */
/** @{ */

/** Lays out and renders the first graph of a DOT text. */
SUGI_API sugi_output* sugi_render(const char* dot, size_t size, const char* format,
                                  const sugi_options* options);
/** Lays out the first graph of a DOT text, and checks the rest. See sugi::draw(). */
SUGI_API sugi_drawing* sugi_draw(const char* dot, size_t size, const sugi_options* options);
/** Lays out each graph of a DOT text in turn. A syntax error gives one last drawing that is not ok. */
SUGI_API int sugi_draw_each(const char* dot, size_t size, const sugi_options* options, sugi_take_fn take,
                            void* user);
/** Lays out a graph that was built in code. */
SUGI_API sugi_drawing* sugi_draw_graph(const sugi_graph* graph, const sugi_options* options);

/** Frees a drawing. What was rendered from it stays valid. */
SUGI_API void sugi_drawing_free(sugi_drawing* drawing);
/** 1 if the graph was drawn without an error; 0 if not, or for NULL. */
SUGI_API int sugi_drawing_ok(const sugi_drawing* drawing);
/** 1 if there is a picture to render, even one that lacks something; 0 if not, or for NULL. */
SUGI_API int sugi_drawing_drawn(const sugi_drawing* drawing);
/** A diagnostic of reading and layout, or NULL past the last. */
SUGI_API const sugi_diagnostic* sugi_drawing_diagnostic(const sugi_drawing* drawing, size_t index);
/** Renders a drawing. */
SUGI_API sugi_output* sugi_drawing_render(const sugi_drawing* drawing, const char* format);
/** The same, with a callback that can cancel it. */
SUGI_API sugi_output* sugi_drawing_render_until(const sugi_drawing* drawing, const char* format,
                                                sugi_cancel_fn cancel, void* user);

/** Frees an output. */
SUGI_API void sugi_output_free(sugi_output* output);
/** 1 if the graph was rendered without an error; 0 if not, or for NULL. */
SUGI_API int sugi_output_ok(const sugi_output* output);
/** The bytes, followed by a NUL. After an error there are none, or those of a picture that lacks something.
 */
SUGI_API const char* sugi_output_bytes(const sugi_output* output);
/** The number of bytes, without that NUL. */
SUGI_API size_t sugi_output_size(const sugi_output* output);
/** A diagnostic, or NULL past the last. */
SUGI_API const sugi_diagnostic* sugi_output_diagnostic(const sugi_output* output, size_t index);

/** @} */
/** @name The geometry of a drawing
 * As sugi::Geometry. Lengths are in points, and y grows downwards. The box of an absent label is all 0. The
 * structs belong to the geometry, and later versions may add fields to the page, nodes, edges and clusters.
 */
/** @{ */

/** A position. */
typedef struct sugi_point {
  double x; /**< To the right. */
  double y; /**< Downwards. */
} sugi_point;

/** The ways in which edges can point. */
enum { SUGI_DOWN = 0, SUGI_UP = 1, SUGI_RIGHT = 2, SUGI_LEFT = 3 };

/** An upright rectangle. */
typedef struct sugi_box {
  double left;   /**< The least x. */
  double top;    /**< The least y. */
  double right;  /**< The greatest x. */
  double bottom; /**< The greatest y. */
} sugi_box;

/** The drawing as a whole. */
typedef struct sugi_page {
  double width;        /**< It spans from (0, 0) to this width and height. */
  double height;       /**< See `width`. */
  double pixel_width;  /**< Of the PNG. */
  double pixel_height; /**< Likewise. */
  double to_pixels[6]; /**< a to f: the point (x, y) lies at (a x + c y + e, b x + d y + f) in the PNG. */
  int direction;       /**< #SUGI_DOWN and so on: `rankdir`, unless `maxwidth` has turned the drawing. */
} sugi_page;

/** What nodes, edges and clusters have in common. */
typedef struct sugi_object {
  const char* id; /**< Of its group in SVG. */
  int order;      /**< Its place among the clusters, nodes and edges as they are painted; -1 if invisible. */
  int line;       /**< Where its statement starts in the DOT text; 0 in a graph that was built in code. */
  int column;     /**< In characters, from 1. */
  int end_line;   /**< Where it ends. */
  int end_column; /**< Just after its last character. */
} sugi_object;

/** A field of a record, or a cell of an HTML-like table. */
typedef struct sugi_field {
  sugi_box box;     /**< In the drawing. */
  const char* port; /**< Empty if it has none. */
} sugi_field;

/** A node of a drawing. */
typedef struct sugi_node {
  sugi_object object;       /**< Its id, order and statement. */
  const char* name;         /**< As in the graph. */
  int cluster;              /**< The index of the innermost one; -1 for none. */
  const sugi_field* fields; /**< As written, so a cell comes before those inside it. */
  size_t field_count;       /**< Their number. */
  sugi_box box;             /**< Round its outline. */
  sugi_box outer_label;     /**< DOT's `xlabel`. */
} sugi_node;

/** An edge of a drawing. */
typedef struct sugi_edge {
  sugi_object object;      /**< Its id, order and statement. */
  int tail;                /**< The index of a node. */
  int head;                /**< Likewise. */
  const sugi_point* curve; /**< 3n + 1 control points of n cubic curves, from tail to head. */
  size_t point_count;      /**< Their number; 0 with splines=none. */
  sugi_point tail_tip;     /**< The tip of the arrowhead; without one, the end of the curve. */
  sugi_point head_tip;     /**< Likewise. */
  sugi_box label;          /**< DOT's `label`. */
  sugi_box outer_label;    /**< DOT's `xlabel`. */
  sugi_box tail_label;     /**< DOT's `taillabel`. */
  sugi_box head_label;     /**< DOT's `headlabel`. */
} sugi_edge;

/** A cluster of a drawing. */
typedef struct sugi_cluster {
  sugi_object object; /**< Its id, order and statement. */
  const char* name;   /**< As in the graph. */
  int parent;         /**< The index of the cluster that holds it; -1 for none. */
  sugi_box box;       /**< All 0 if it is not drawn. */
  sugi_box title;     /**< DOT's `label`. */
} sugi_cluster;

/** A drawing's geometry, which outlives it. It is empty if nothing was drawn, or layout was skipped. */
SUGI_API sugi_geometry* sugi_drawing_geometry(const sugi_drawing* drawing);
/** Frees a geometry. */
SUGI_API void sugi_geometry_free(sugi_geometry* geometry);
/** Its size, and the way to pixels. */
SUGI_API const sugi_page* sugi_geometry_page(const sugi_geometry* geometry);
/** A node, in order of first mention, or NULL past the last. */
SUGI_API const sugi_node* sugi_geometry_node(const sugi_geometry* geometry, size_t index);
/** An edge, or NULL past the last. */
SUGI_API const sugi_edge* sugi_geometry_edge(const sugi_geometry* geometry, size_t index);
/** A cluster, or NULL past the last. */
SUGI_API const sugi_cluster* sugi_geometry_cluster(const sugi_geometry* geometry, size_t index);
/** The node of this name, or NULL. */
SUGI_API const sugi_node* sugi_geometry_find_node(const sugi_geometry* geometry, const char* name);
/** The first edge from one node to another, or NULL. */
SUGI_API const sugi_edge* sugi_geometry_find_edge(const sugi_geometry* geometry, const char* tail,
                                                  const char* head);
/** The first cluster of this name, or NULL. */
SUGI_API const sugi_cluster* sugi_geometry_find_cluster(const sugi_geometry* geometry, const char* name);

/** @} */
/** @name Layout alone
 * Lengths are in points, and y grows downwards. Nodes, edges and clusters are each numbered from 0.
 */
/** @{ */

/** The values of #SUGI_DIAGRAM_EDGE_STYLE. */
enum { SUGI_SPLINE = 0, SUGI_POLYLINE = 1, SUGI_LINE = 2, SUGI_CURVED = 3, SUGI_ORTHOGONAL = 4 };

/** The values of #SUGI_NODE_EDGE_ORDER. */
enum { SUGI_ORDER_FREE = 0, SUGI_ORDER_OUT = 1, SUGI_ORDER_IN = 2 };

/** The values of #SUGI_NODE_RANK. */
enum { SUGI_RANK_ANY = 0, SUGI_RANK_FIRST = 1, SUGI_RANK_LAST = 2, SUGI_RANK_SOURCE = 3, SUGI_RANK_SINK = 4 };

/** The values of #SUGI_EDGE_SIDES. */
enum { SUGI_SIDE_ANY = 0, SUGI_SIDE_TOP = 1, SUGI_SIDE_RIGHT = 2, SUGI_SIDE_BOTTOM = 3, SUGI_SIDE_LEFT = 4 };

/** The values of #SUGI_DIAGRAM_PACKING. */
enum { SUGI_PACK_NONE = 0, SUGI_PACK_TIGHT = 1, SUGI_PACK_GRID = 2 };

/** The values of #SUGI_DIAGRAM_LANES and #SUGI_CLUSTER_LANES. */
enum { SUGI_LANES_NONE = 0, SUGI_LANES_ALONG = 1, SUGI_LANES_ACROSS = 2 };

/** The fields of sugi::Diagram and of its parts, each with the numbers that it takes if not one. */
typedef enum sugi_property {
  SUGI_DIAGRAM_DIRECTION = 0,
  SUGI_DIAGRAM_EDGE_STYLE = 1,
  SUGI_DIAGRAM_NODE_SEPARATION = 2,
  SUGI_DIAGRAM_RANK_SEPARATION = 3,
  SUGI_DIAGRAM_MAX_WIDTH = 4,
  SUGI_DIAGRAM_EFFORT = 5,
  SUGI_DIAGRAM_PACKING = 6,
  SUGI_DIAGRAM_PACK_MARGIN = 7,
  SUGI_DIAGRAM_CONCENTRATE = 8,
  SUGI_DIAGRAM_LANES = 9,
  SUGI_NODE_ELLIPSE = 100,
  SUGI_NODE_EARLIER = 101, /**< x, y */
  SUGI_NODE_EDGE_ORDER = 102,
  SUGI_NODE_RANK = 103,
  SUGI_NODE_GROUP = 104,
  SUGI_NODE_FIXED = 105, /**< x, y */
  SUGI_EDGE_WEIGHT = 200,
  SUGI_EDGE_MIN_LENGTH = 201,
  SUGI_EDGE_CONSTRAINT = 202,
  SUGI_EDGE_LABEL = 203,      /**< width, height */
  SUGI_EDGE_ARROWS = 204,     /**< at the tail, at the head */
  SUGI_EDGE_TAIL_PORT = 205,  /**< left, top, right, bottom */
  SUGI_EDGE_HEAD_PORT = 206,  /**< left, top, right, bottom */
  SUGI_EDGE_SIDES = 207,      /**< at the tail, at the head */
  SUGI_EDGE_CLUSTERS = 208,   /**< at the tail, at the head */
  SUGI_EDGE_TAIL_LABEL = 209, /**< width, height */
  SUGI_EDGE_HEAD_LABEL = 210, /**< width, height */
  SUGI_CLUSTER_TITLE = 300,   /**< width, height */
  SUGI_CLUSTER_MARGIN = 301,
  SUGI_CLUSTER_LANES = 302,
  SUGI_CLUSTER_DIRECTION = 303
} sugi_property;

/** What a layout can be asked for. */
typedef enum sugi_place {
  SUGI_PLACE_SIZE = 0,       /**< The picture's width and height; the index is 0. */
  SUGI_PLACE_NODE = 1,       /**< A node's centre. */
  SUGI_PLACE_CURVE = 2,      /**< An edge's 3n + 1 control points of n cubic curves, from tail to head. */
  SUGI_PLACE_TIPS = 3,       /**< The tips of an edge's arrowheads: at the tail, at the head. */
  SUGI_PLACE_LABEL = 4,      /**< The centre of an edge's label. */
  SUGI_PLACE_CLUSTER = 5,    /**< A cluster's top left and bottom right corners. */
  SUGI_PLACE_TITLE = 6,      /**< The centre of a cluster's title. */
  SUGI_PLACE_END_LABELS = 7, /**< The centres of an edge's end labels: at the tail, at the head. */
  SUGI_PLACE_ORIGIN = 8 /**< The picture's top left: (0, 0), unless the nodes are fixed. The index is 0. */
} sugi_place;

/** An empty diagram. */
SUGI_API sugi_diagram* sugi_diagram_new(void);
/** Frees a diagram. Its layouts stay valid. */
SUGI_API void sugi_diagram_free(sugi_diagram* diagram);
/** Adds a node in a cluster (-1 for none) and returns its number. */
SUGI_API int sugi_diagram_node(sugi_diagram* diagram, double width, double height, int cluster);
/** Adds an edge and returns its number. */
SUGI_API int sugi_diagram_edge(sugi_diagram* diagram, int tail, int head);
/** Adds a cluster inside another (-1 for none) and returns its number. */
SUGI_API int sugi_diagram_cluster(sugi_diagram* diagram, int parent);
/** Puts nodes in one rank. */
SUGI_API int sugi_diagram_same_rank(sugi_diagram* diagram, const int* nodes, size_t count);
/** Sets a property of a node, edge or cluster, or of the diagram (index 0), from `count` numbers. */
SUGI_API int sugi_diagram_set(sugi_diagram* diagram, sugi_property property, int index, const double* values,
                              size_t count);
/** Lays out a diagram. Of the options, the limits and the cancel callback apply. */
SUGI_API sugi_layout* sugi_lay_out(const sugi_diagram* diagram, const sugi_options* options);

/** Frees a layout. */
SUGI_API void sugi_layout_free(sugi_layout* layout);
/** 1 if the diagram was laid out; 0 if not, or for NULL. */
SUGI_API int sugi_layout_ok(const sugi_layout* layout);
/** A diagnostic, or NULL past the last. */
SUGI_API const sugi_diagnostic* sugi_layout_diagnostic(const sugi_layout* layout, size_t index);
/** #SUGI_DOWN and so on: the direction asked for, unless the width limit has turned the layout. */
SUGI_API int sugi_layout_direction(const sugi_layout* layout);
/** Copies up to `capacity` points of a place, and returns how many it has; 0 if there is no such index. */
SUGI_API size_t sugi_layout_get(const sugi_layout* layout, sugi_place place, int index, sugi_point* points,
                                size_t capacity);

/** @} */

#ifdef __cplusplus
}
#endif
