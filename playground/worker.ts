import { instance, type RenderError, type RenderOptions } from "sugi";
import { type Picture, pictureOf } from "./slices.js";

export interface Job {
  source: string;
  formats: string[];
  options: RenderOptions;
}

/** A stretch of the text. The end is exclusive. */
export interface Place {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Drawn {
  svg: string;
  /** The -Tdot output, if it was asked for. */
  layout: string | undefined;
  picture: Picture;
  /** The statement of each node, edge and cluster, in the order of the SVG. */
  places: (Place | undefined)[];
  milliseconds: number;
}

export interface Outcome {
  errors: RenderError[];
  drawn?: Drawn;
}

// Browsers compile each WebAssembly function when it is first called. That is not drawing time.
const ready = instance().then((sugi) => {
  sugi.renderFormats("digraph { subgraph cluster { a b } { a b } -> { c d } -> e; a -> e [label=x] }", [
    "svg",
    "dot",
  ]);
  return sugi;
});

async function run({ source, formats, options }: Job): Promise<Outcome> {
  const sugi = await ready;
  const start = performance.now();
  const { output, errors, geometry } = sugi.renderFormats(source, formats, { ...options, geometry: true });
  const milliseconds = performance.now() - start;
  if (!output?.svg || !geometry) return { errors };

  const places: Drawn["places"] = [];
  for (const { order, source } of [...geometry.clusters, ...geometry.nodes, ...geometry.edges])
    if (order >= 0) places[order] = source;
  const { svg, dot: layout } = output;
  return { errors, drawn: { svg, layout, picture: pictureOf(svg), places, milliseconds } };
}

// Reported, a failure reaches the page as the worker's error event; a rejected promise would not.
addEventListener("message", ({ data }: MessageEvent<Job>) =>
  run(data).then((outcome) => postMessage(outcome), reportError),
);
