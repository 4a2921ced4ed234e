// The format `json`, which is dot's. Its y grows upwards, and most of its numbers are in strings.

export type JSONPoint = [x: number, y: number];

/** A step of xdot. */
export type JSONOperation =
  | { op: "c" | "C"; grad: "none"; color: string }
  | {
      op: "c" | "C";
      grad: "linear" | "radial";
      p0: number[];
      p1: number[];
      stops: { frac: number; color: string }[];
    }
  | { op: "e" | "E"; rect: [x: number, y: number, radiusX: number, radiusY: number] }
  | { op: "p" | "P" | "b" | "B" | "L"; points: JSONPoint[] }
  | { op: "F"; size: number; face: string }
  | { op: "T"; pt: JSONPoint; align: "l" | "c" | "r"; width: number; text: string }
  | { op: "S"; style: string }
  | { op: "t"; fontchar: number };

interface JSONPart {
  label?: string;
  /** The centre of the label: `"x,y"`. */
  lp?: string;
  _draw_?: JSONOperation[];
  _ldraw_?: JSONOperation[];
  /** Any other attribute. */
  [attribute: string]: unknown;
}

/** A subgraph or a node. */
export interface JSONObject extends JSONPart {
  /** Its index in `objects`. */
  _gvid: number;
  name: string;
  /** Of a node's centre: `"x,y"`. */
  pos?: string;
  /** In inches. */
  width?: string;
  height?: string;
  /** Of a cluster: `"left,bottom,right,top"`. */
  bb?: string;
  /** What a subgraph holds, by `_gvid`. */
  subgraphs?: number[];
  nodes?: number[];
  edges?: number[];
}

export interface JSONEdge extends JSONPart {
  /** Its index in `edges`. */
  _gvid: number;
  /** These two index `objects`. */
  tail: number;
  head: number;
  /** The tips of its arrowheads and its control points. */
  pos?: string;
  _hdraw_?: JSONOperation[];
  _tdraw_?: JSONOperation[];
  _hldraw_?: JSONOperation[];
  _tldraw_?: JSONOperation[];
}

export interface JSONGraph extends JSONPart {
  name: string;
  directed: boolean;
  strict: boolean;
  /** `"left,bottom,right,top"`. */
  bb: string;
  /** So many of the first `objects` are subgraphs; the rest are nodes. */
  _subgraph_cnt: number;
  objects?: JSONObject[];
  edges?: JSONEdge[];
}
