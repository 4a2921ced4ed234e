// Lengths are in points; x grows to the right and y downwards.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are its top left corner. */
export interface Box extends Point, Size {}

/** The way in which edges point. */
export type Direction = "down" | "up" | "right" | "left";

/** The way that an edge takes, and its labels. */
export interface Route {
  /** 3n + 1 control points of n cubic Bézier curves, from tail to head. */
  curve: Point[];
  /** The same for the `d` of an SVG `<path>`, or a `Path2D`. */
  path: string;
  /** The tip of the arrowhead, of which the curve stops short; without one, the end of the curve. */
  tailTip: Point;
  headTip: Point;
  label?: Box;
  tailLabel?: Box;
  headLabel?: Box;
}

/** A stretch of the DOT text. Lines and columns count from 1, in characters, as those of errors do. */
export interface SourceRange {
  line: number;
  column: number;
  endLine: number;
  /** Just after the last character. */
  endColumn: number;
}

export interface DrawnObject {
  /** Of its group in the SVG. */
  id: string;
  /** Its index in the SVG's `querySelectorAll("g.cluster, g.node, g.edge")`; -1 if it is invisible. */
  order: number;
  /**
   * Its statement; of several, the one that gave its label, else the first with attributes, else the first.
   * For a node that only edges name, its first mention. Undefined if the input was an object.
   */
  source?: SourceRange;
}

export interface DrawnNode extends DrawnObject {
  name: string;
  box: Box;
  /** DOT's `xlabel`. */
  outerLabel?: Box;
  /** The name of the innermost one. */
  cluster?: string;
  /** The fields of a record, or the cells of an HTML-like table, as written. */
  fields: { port?: string; box: Box }[];
}

export interface DrawnEdge extends DrawnObject, Route {
  /** The name of a node. */
  tail: string;
  head: string;
  /** DOT's `xlabel`. */
  outerLabel?: Box;
}

export interface DrawnCluster extends DrawnObject {
  name: string;
  /** Empty if the cluster is not drawn. */
  box: Box;
  title?: Box;
  /** The name of the cluster that holds it. */
  parent?: string;
}

/** A drawing as numbers. It spans (0, 0) to its width and height. */
export interface Geometry extends Size {
  /** `rankdir`, unless `maxwidth` has turned the drawing. */
  direction: Direction;
  /** The size to which image maps refer. Unless the graph sets `dpi`, a page shows the SVG at this size. */
  pixels: Size;
  /** From points to those pixels, for `new DOMMatrix` or a canvas's `setTransform`. */
  toPixels: [a: number, b: number, c: number, d: number, e: number, f: number];
  /** These three are in order of first mention. */
  nodes: DrawnNode[];
  edges: DrawnEdge[];
  clusters: DrawnCluster[];
}
