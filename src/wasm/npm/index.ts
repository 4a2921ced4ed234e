import * as built from "./binary.js";
import { checkKeys } from "./checks.js";
import { compile } from "./compile.js";
import type { Diagram, Layout, LayoutOptions } from "./diagram-types.js";
import { Engine, KEEPING_ENGINES, refusal } from "./engine.js";
import { errorOf } from "./errors.js";
import type { Geometry } from "./geometry-types.js";
import type { JSONGraph } from "./json-types.js";
import type { Input, MultipleRenderResult, RenderOptions, RenderResult, SVGRenderOptions } from "./types.js";

export type * from "./diagram-types.js";
export type * from "./geometry-types.js";
export type * from "./json-types.js";
export type * from "./types.js";

const RENDER_OPTIONS =
  "format engine yInvert reduce graphAttributes nodeAttributes edgeAttributes images like allowScriptUrls " +
  "limits measureText timeout geometry trustedTypePolicy";

function succeeded<Result extends RenderResult | MultipleRenderResult>(result: Result): Result {
  if (result.status === "success") return result;
  throw errorOf(result.errors.find(({ level }) => level === "error"));
}

/** sugi's own version. */
export const version: string = built.version;
/** The version of dot whose sizes and output sugi follows. */
export const graphvizVersion: string = built.dotVersion;
export const formats: string[] = [...built.formats];
export const engines: string[] = ["dot"];

/** Draws graphs. Its methods are synchronous; in a browser, draw large graphs in a worker. */
class Viz {
  readonly #engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get graphvizVersion(): string {
    return graphvizVersion;
  }

  get formats(): string[] {
    return [...formats];
  }

  get engines(): string[] {
    return [...engines];
  }

  /** Lays a graph out once and writes it in several formats. A faulty graph gives a failure, not an exception. */
  renderFormats(input: Input, formats: string[], options: RenderOptions = {}): MultipleRenderResult {
    checkKeys(options, RENDER_OPTIONS, "options", "An attribute goes in graphAttributes. ");
    const layout = options.engine ?? "dot";
    const graphAttributes = { ...options.graphAttributes, ...(layout === "dot" ? {} : { layout }) };
    const { ok, outputs, geometry, errors } =
      layout === "dot" || KEEPING_ENGINES.includes(layout)
        ? this.#engine.draw(input, formats, { ...options, graphAttributes })
        : refusal(`sugi draws layered layouts only; use the engine "dot" in place of "${options.engine}"`);
    const output = outputs && Object.fromEntries(outputs.map((text, i) => [formats[i], text]));
    const rest = geometry ? { geometry, errors } : { errors };
    return ok && output ? { status: "success", output, ...rest } : { status: "failure", output, ...rest };
  }

  /** Writes a graph in `options.format`. A faulty graph gives a failure, not an exception. */
  render(input: Input, options: RenderOptions = {}): RenderResult {
    const format = options.format ?? "dot";
    const result = this.renderFormats(input, [format], options);
    return { ...result, output: result.output?.[format] } as RenderResult;
  }

  /** Like `render`, but returns the output alone and throws the first error. */
  renderString(input: Input, options: RenderOptions = {}): string {
    return succeeded(this.render(input, options)).output as string;
  }

  /** An element to put in a page. It needs `DOMParser`, which workers and Node lack. */
  renderSVGElement(input: Input, options: SVGRenderOptions = {}): SVGSVGElement {
    const markup = this.renderString(input, { ...options, format: "svg" });
    const policy = options.trustedTypePolicy as { createHTML(markup: string): string } | undefined;
    const document = new DOMParser().parseFromString(
      policy ? policy.createHTML(markup) : markup,
      "image/svg+xml",
    );
    return document.documentElement as Element as SVGSVGElement;
  }

  /** The format `json`, parsed. */
  renderJSON(input: Input, options: RenderOptions = {}): JSONGraph {
    return JSON.parse(this.renderString(input, { ...options, format: "json" }));
  }

  /** Where each node, edge and cluster is, as numbers. Throws the first error. */
  renderGeometry(input: Input, options: RenderOptions = {}): Geometry {
    return succeeded(this.renderFormats(input, [], { ...options, geometry: true })).geometry as Geometry;
  }

  /** Layout alone: from the caller's own sizes to boxes and curves. Throws if there is no layout. */
  layOut(diagram: Diagram, options: LayoutOptions = {}): Layout {
    checkKeys(options, "limits timeout", "options");
    return this.#engine.layOut(diagram, options);
  }
}

export type { Viz };

/** Compiles the WebAssembly module. Keep the result for any number of graphs. */
export async function instance(): Promise<Viz> {
  return new Viz(new Engine(await compile()));
}
