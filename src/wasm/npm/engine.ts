// Draws, renders and lays out.
import type { Diagram, Layout } from "./diagram-types.js";
import { putDiagram } from "./diagram.js";
import { errorOf, isSame, readDiagnostics } from "./errors.js";
import type { Geometry } from "./geometry-types.js";
import { readGeometry } from "./geometry.js";
import { putGraph } from "./graph.js";
import { Breakdown, Instance, type Pointer } from "./instance.js";
import { readLayout } from "./layout.js";
import { putOptions } from "./options.js";
import type { Input, RenderError, RenderOptions } from "./types.js";

/** WebAssembly memory never shrinks, so an instance that one huge graph grew beyond this is let go. */
const MOST_KEPT_BYTES = 256 << 20;

/** One graph. */
export interface Drawn {
  /** Whether it was drawn without an error. */
  ok: boolean;
  /** One for each format, or undefined if nothing was drawn. After an error the picture lacks something. */
  outputs: string[] | undefined;
  geometry?: Geometry;
  errors: RenderError[];
}

export function refusal(message: string): Drawn {
  return { ok: false, outputs: undefined, errors: [{ level: "error", message }] };
}

/** Renders a drawing and frees it. */
function render(
  instance: Instance,
  drawing: Pointer,
  formats: readonly string[],
  options: RenderOptions,
): Drawn {
  const { c } = instance;
  return instance.scope(() => {
    instance.own(drawing, c.sugi_drawing_free);
    const errors = readDiagnostics(instance, (index) => c.sugi_drawing_diagnostic(drawing, index));
    const nothing = { ok: false, outputs: undefined, errors };
    if (!c.sugi_drawing_drawn(drawing)) return nothing;

    const outputs: string[] = [];
    for (const format of formats) {
      const output = instance.own(
        c.sugi_drawing_render_until(drawing, instance.putString(format), c.sugi_cancel_pointer(), 0),
        c.sugi_output_free,
      );
      for (const later of readDiagnostics(instance, (index) => c.sugi_output_diagnostic(output, index))) {
        if (!errors.some((earlier) => isSame(earlier, later))) errors.push(later);
      }
      const size = c.sugi_output_size(output);
      if (!c.sugi_output_ok(output) && size === 0) return nothing;
      outputs.push(instance.text(c.sugi_output_bytes(output), size));
    }
    const geometry = options.geometry ? readGeometry(instance, drawing) : undefined;
    return { ok: errors.every(({ level }) => level !== "error"), outputs, geometry, errors };
  });
}

function drawInput(instance: Instance, input: Input, options: Pointer): Pointer {
  const { c } = instance;
  if (ArrayBuffer.isView(input)) return c.sugi_draw(...instance.put(input), options);
  if (typeof input === "string") return c.sugi_draw(...instance.putDot(input), options);
  return c.sugi_draw_graph(putGraph(instance, input), options);
}

export class Engine {
  readonly #module: WebAssembly.Module;
  #idle: Instance | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#idle = new Instance(module);
  }

  /** Draws a graph object, or the first graph of a text. */
  draw(input: Input, formats: readonly string[], options: RenderOptions): Drawn {
    if (typeof input !== "string" && (typeof input !== "object" || input === null)) {
      throw new TypeError("input must be a string or object");
    }
    // Naming no format has the graph laid out, whichever it is written in.
    const drawn = this.#run(options.geometry ? [] : formats, options, refusal, (instance, handle) =>
      render(instance, drawInput(instance, input, handle), formats, options),
    );
    // As in @viz-js/viz, text without a graph has no output, and is no error.
    if (drawn.errors[0]?.message === "the input holds no graph") drawn.errors = [];
    return drawn;
  }

  /** Throws if there is no layout. */
  layOut(diagram: Diagram, options: RenderOptions): Layout {
    const fail = (message: string): Error => errorOf({ level: "error", message });
    const result = this.#run<Layout | Error>([], options, fail, (instance, handle) => {
      const { c } = instance;
      const layout = instance.own(c.sugi_lay_out(putDiagram(instance, diagram), handle), c.sugi_layout_free);
      const said = readDiagnostics(instance, (i) => c.sugi_layout_diagnostic(layout, i));
      if (!c.sugi_layout_ok(layout)) return errorOf(said.at(-1));
      return { ...readLayout(instance, layout, diagram), warnings: said };
    });
    if (result instanceof Error) throw result;
    return result;
  }

  /** An instance is kept only if its work returns, so nothing that was cut short can affect a later drawing. */
  #run<Result>(
    formats: readonly string[],
    options: RenderOptions,
    fail: (message: string) => Result,
    work: (instance: Instance, options: Pointer) => Result,
  ): Result {
    const instance = this.#idle ?? new Instance(this.#module);
    this.#idle = undefined;
    const deadline = options.timeout === undefined ? undefined : performance.now() + options.timeout;
    let late = false;
    instance.host.cancel = () => Number((late = deadline !== undefined && performance.now() >= deadline));
    try {
      const result = instance.scope(() => work(instance, putOptions(instance, formats, options)));
      if (instance.memoryBytes <= MOST_KEPT_BYTES) this.#idle = instance;
      return late ? fail(`the timeout of ${options.timeout} ms has passed`) : result;
    } catch (error) {
      if (error instanceof Breakdown) return fail(error.message);
      if (error instanceof WebAssembly.RuntimeError)
        return fail(`sugi stopped unexpectedly: ${error.message}`);
      throw error;
    }
  }
}

/** Graphviz's engines whose work sugi does where the graph gives the place of every node. */
export const KEEPING_ENGINES = ["neato", "fdp", "nop", "nop1", "nop2"];
