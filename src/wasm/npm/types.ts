import type { Geometry } from "./geometry-types.js";

/** DOT text, the bytes of a DOT file in any encoding that sugi reads, or a graph object. */
export type Input = string | Uint8Array | Graph;

/** An HTML-like label, without its outer angle brackets. */
export interface HTMLString {
  html: string;
}

/** Text that is shown as it stands: no escape, entity or record field starts in it. */
export interface LiteralString {
  literal: string;
}

export interface Attributes {
  [name: string]: string | number | boolean | HTMLString | LiteralString;
}

export interface Node {
  name: string;
  attributes?: Attributes;
}

/** Nodes that only an edge names are added. */
export interface Edge {
  tail: string;
  head: string;
  attributes?: Attributes;
}

export interface Subgraph {
  /** A name that starts with `cluster` draws a box. */
  name?: string;
  graphAttributes?: Attributes;
  nodeAttributes?: Attributes;
  edgeAttributes?: Attributes;
  nodes?: Node[];
  edges?: Edge[];
  subgraphs?: Subgraph[];
}

export interface Graph extends Subgraph {
  /** Merges edges that join the same nodes. Off by default. */
  strict?: boolean;
  /** On by default. */
  directed?: boolean;
}

/** The size of an image that the graph names: a number of points, or a length such as `"2in"` or `"64px"`. */
export interface ImageSize {
  name: string;
  width: string | number;
  height: string | number;
}

/** What an input may ask for. A message about a limit names its field. */
export interface Limits {
  inputBytes?: number;
  nodes?: number;
  edges?: number;
  /** Between sets of nodes, as in `{a b} -> {c d}`. */
  impliedEdges?: number;
  subgraphs?: number;
  /** Values stored for one graph. */
  attributes?: number;
  /** Of subgraphs, record fields and HTML elements. */
  nesting?: number;
  /** In one HTML table or record. */
  tableCells?: number;
  /** The greatest length, in points, that an attribute may ask for. */
  coordinate?: number;
  /** Of values, with defaults filled in. */
  expandedBytes?: number;
  /** Lines of text, cells, outlines and the ranks that `minlen` asks for. */
  marks?: number;
}

/** One line of text in one font. */
export interface TextRun {
  text: string;
  /** The `fontname`, as written. */
  font: string;
  /** The `font-family` that the SVG will name, such as `Courier,monospace`. */
  family: string;
  /** In points. */
  size: number;
  bold: boolean;
  italic: boolean;
  /** Those four, for the `font` of a canvas. It then measures in points. */
  cssFont: string;
}

export interface RenderOptions {
  /** One of `formats`. The default is `dot`. */
  format?: string;
  /** `dot`, the layered layout; or `neato`, `fdp`, `nop` or `nop2` for a graph that gives every position. */
  engine?: string;
  /** In the data formats y grows downwards. */
  yInvert?: boolean;
  /** Accepted and ignored, as by dot. */
  reduce?: boolean;
  /** As if the graph began with `graph [...]`. */
  graphAttributes?: Attributes;
  /** As if the graph began with `node [...]`. */
  nodeAttributes?: Attributes;
  /** As if the graph began with `edge [...]`. */
  edgeAttributes?: Attributes;
  images?: ImageSize[];
  /** An earlier drawing in the format `json` or `dot`, which this one should resemble. */
  like?: string;
  /** Keeps links such as `javascript:`. Set it only for graphs that you trust. */
  allowScriptUrls?: boolean;
  limits?: Limits;
  /** The width of a text in points, or undefined to let sugi measure it. */
  measureText?: (run: TextRun) => number | undefined;
  /** In milliseconds. Work that takes longer ends in a failure. */
  timeout?: number;
  /** The result also says where each node, edge and cluster is, in the picture and in the text. */
  geometry?: boolean;
}

export interface SVGRenderOptions extends Omit<RenderOptions, "format"> {
  /** For pages that require Trusted Types: a policy with `createHTML`. */
  trustedTypePolicy?: object;
}

/** An error or a warning. */
export interface RenderError {
  level: "error" | "warning";
  message: string;
  /** From 1. Absent if the cause has no place in the text. */
  line?: number;
  /** In characters, from 1. */
  column?: number;
}

/** What the methods throw that do not return errors. */
export interface ThrownError extends Error, Pick<RenderError, "line" | "column"> {}

export interface SuccessResult {
  status: "success";
  output: string;
  geometry?: Geometry;
  errors: RenderError[];
}

export interface MultipleSuccessResult {
  status: "success";
  output: { [format: string]: string };
  geometry?: Geometry;
  errors: RenderError[];
}

export interface FailureResult<Output = string> {
  status: "failure";
  /** Undefined, unless the error left a picture with a flaw, such as a label shown as raw markup. */
  output: Output | undefined;
  geometry?: Geometry;
  errors: RenderError[];
}

export type RenderResult = SuccessResult | FailureResult;
export type MultipleRenderResult = MultipleSuccessResult | FailureResult<MultipleSuccessResult["output"]>;
