import { instance, type MultipleRenderResult, type RenderOptions } from "sugi";

export interface Job {
  source: string;
  formats: string[];
  options: RenderOptions;
}

export type Outcome = MultipleRenderResult & { milliseconds: number };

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
  const result = sugi.renderFormats(source, formats, options);
  return { ...result, milliseconds: performance.now() - start };
}

// Reported, a failure reaches the page as the worker's error event; a rejected promise would not.
addEventListener("message", ({ data }: MessageEvent<Job>) =>
  run(data).then((outcome) => postMessage(outcome), reportError),
);
