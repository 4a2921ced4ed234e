// What `layOut` takes and gives. Any unit of length will do; the defaults suit points and pixels.
import type { Box, Direction, Point, Route, Size } from "./geometry-types.js";
import type { RenderError, RenderOptions } from "./types.js";

/** As it appears in the picture. */
export type Side = "top" | "right" | "bottom" | "left";

/** The clusters directly inside are swimlanes along the flow, or bands across it, as they are listed. */
export type Lanes = "along" | "across";

/** A point or a part of a node, from the node's top left corner. */
export interface Port extends Point, Partial<Size> {
  id: string;
  /** By which edges leave or enter it. */
  side?: Side;
}

export interface DiagramNode extends Size {
  id: string;
  /** Edges stop at the ellipse inside the box. */
  ellipse?: boolean;
  /** The id of the innermost one. */
  cluster?: string;
  ports?: Port[];
  /** Keeps the edges that leave it, or those that enter it, in the order in which they are listed. */
  edgeOrder?: "out" | "in";
  /** `source` and `sink` are the first and last rank too, but share it with no other kind of node. */
  rank?: "first" | "last" | "source" | "sink";
  /** Edges between nodes of one group run straight. */
  group?: string;
  /** Its top left corner in an earlier layout that this one should resemble. */
  earlier?: Point;
  /** Its top left corner, which stays. If one node has it, all must; then only the rest is laid out. */
  fixed?: Point;
}

export interface DiagramEdge {
  /** Is handed back with the route. */
  id?: string;
  /** The id of a node. */
  tail: string;
  head: string;
  /** The id of a port of that node. */
  tailPort?: string;
  headPort?: string;
  /** Overrides the port's. */
  tailSide?: Side;
  headSide?: Side;
  /** The id of a cluster that holds that node. The edge stops at its border. */
  tailCluster?: string;
  headCluster?: string;
  /** The length to leave free for an arrowhead. */
  tailArrow?: number;
  headArrow?: number;
  /** Room to leave for a label. */
  label?: Size;
  /** A label to be placed near that end. */
  tailLabel?: Size;
  headLabel?: Size;
  /** Heavier edges are shorter and straighter. The default is 1. */
  weight?: number;
  /** In ranks; 0 allows both ends in one rank. The default is 1. */
  minLength?: number;
  /** With false, the edge has no say in ranking. */
  constraint?: boolean;
}

export interface DiagramCluster {
  id: string;
  /** The id of a cluster that is listed before this one. */
  parent?: string;
  /** Room to leave for a title. */
  title?: Size;
  /** Between the border and what is inside. The default is 8. */
  margin?: number;
  lanes?: Lanes;
  /** Of what it holds. */
  direction?: Direction;
}

export interface Diagram {
  nodes: DiagramNode[];
  edges?: DiagramEdge[];
  clusters?: DiagramCluster[];
  /** Sets of nodes that share a rank. */
  sameRank?: string[][];
  /** The default is `down`. */
  direction?: Direction;
  /** The default is `spline`. */
  edgeStyle?: "spline" | "polyline" | "line" | "curved" | "orthogonal";
  /** Between neighbours in a rank. The default is 18. */
  nodeSeparation?: number;
  /** Between ranks. The default is 36. */
  rankSeparation?: number;
  /** Folds the layout to fit this width, and may turn it downwards. */
  maxWidth?: number;
  /** Multiplies the work spent on avoiding crossings. */
  effort?: number;
  /** Lays out alone each part that no edge joins to another, and packs them closely or in rows and columns. */
  packing?: "tight" | "grid";
  /** Around each packed part. The default is 8. */
  packMargin?: number;
  /** Edges that share an end may run as one line. */
  concentrate?: boolean;
  lanes?: Lanes;
}

export type LayoutOptions = Pick<RenderOptions, "limits" | "timeout">;

/** Where everything goes. The arrays match the diagram's. `x` and `y` are 0, unless the nodes are fixed. */
export interface Layout extends Box {
  /** The one asked for, unless `maxWidth` has turned the layout. */
  direction: Direction;
  nodes: { id: string; box: Box }[];
  edges: (Route & Pick<DiagramEdge, "id" | "tail" | "head">)[];
  /** One that is not drawn, since it holds no node, has an empty box. */
  clusters: { id: string; box: Box; title?: Box }[];
  warnings: RenderError[];
}
