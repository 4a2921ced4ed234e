// Draws and renders, for both the public API and the command line.
import { putGraph } from "./graph.js";
import { Breakdown, Instance, type Pointer, WORD_BYTES } from "./instance.js";
import { type Options, putOptions } from "./options.js";
import type { Input, RenderError } from "./types.js";

/** WebAssembly memory never shrinks, so an instance that one huge graph grew beyond this is let go. */
const MOST_KEPT_BYTES = 256 << 20;

export interface Diagnostic {
  error: RenderError;
  /** As the command line prints it. */
  text: string;
}

/** One graph. */
export interface Drawn {
  /** Whether it was drawn without an error. */
  ok: boolean;
  /** One for each format, or undefined if nothing was drawn. After an error the picture lacks something. */
  outputs: string[] | undefined;
  diagnostics: Diagnostic[];
}

export function refusal(message: string): Drawn {
  return {
    ok: false,
    outputs: undefined,
    diagnostics: [{ error: { level: "error", message }, text: `Error: ${message}` }],
  };
}

function readDiagnostics(instance: Instance, at: (index: number) => Pointer, into: Diagnostic[]): void {
  for (let index = 0, start; (start = at(index)); index++) {
    const fields = { isError: 0, line: 1, column: 2, message: 4, text: 5 }; // of `sugi_diagnostic`
    const address = start;
    const field = (name: keyof typeof fields): number => instance.word(address + fields[name] * WORD_BYTES);
    const error: RenderError = {
      level: field("isError") ? "error" : "warning",
      message: instance.text(field("message")),
    };
    if (field("line")) error.line = field("line");
    if (field("column")) error.column = field("column");
    const text = instance.text(field("text"));
    if (!into.some((known) => known.text === text)) into.push({ error, text });
  }
}

/** Renders a drawing and frees it. */
function render(instance: Instance, drawing: Pointer, formats: readonly string[]): Drawn {
  const { c } = instance;
  return instance.scope(() => {
    instance.own(drawing, c.sugi_drawing_free);
    const diagnostics: Diagnostic[] = [];
    readDiagnostics(instance, (index) => c.sugi_drawing_diagnostic(drawing, index), diagnostics);
    const nothing = { ok: false, outputs: undefined, diagnostics };
    if (!c.sugi_drawing_drawn(drawing)) return nothing;

    const outputs: string[] = [];
    for (const format of formats) {
      const output = instance.own(
        c.sugi_drawing_render(drawing, instance.putString(format)),
        c.sugi_output_free,
      );
      readDiagnostics(instance, (index) => c.sugi_output_diagnostic(output, index), diagnostics);
      const size = c.sugi_output_size(output);
      if (!c.sugi_output_ok(output) && size === 0) return nothing;
      outputs.push(instance.text(c.sugi_output_bytes(output), size));
    }
    return { ok: diagnostics.every(({ error }) => error.level !== "error"), outputs, diagnostics };
  });
}

function isText(input: Input): input is string | Uint8Array {
  return typeof input === "string" || ArrayBuffer.isView(input);
}

export class Engine {
  readonly #module: WebAssembly.Module;
  #idle: Instance | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#idle = new Instance(module);
  }

  /** Draws a graph object, or the first graph of a text. */
  draw(input: Input, formats: readonly string[], options: Options): Drawn {
    if (typeof input !== "string" && (typeof input !== "object" || input === null)) {
      throw new TypeError("input must be a string or object");
    }
    const [first] = isText(input)
      ? this.drawEach(input, formats, options, 1)
      : this.#run(formats, options, (instance, handle) => [
          render(instance, instance.c.sugi_draw_graph(putGraph(instance, input), handle), formats),
        ]);
    // Text without a graph has no output, and is no error.
    return first ?? { ok: false, outputs: undefined, diagnostics: [] };
  }

  /** Draws the graphs of a text, up to `most` of them. */
  drawEach(
    text: string | Uint8Array,
    formats: readonly string[],
    options: Options,
    most = Infinity,
  ): Drawn[] {
    return this.#run(formats, options, (instance, handle) => {
      const { c } = instance;
      const graphs: Drawn[] = [];
      instance.host.take = (drawing) => {
        graphs.push(render(instance, drawing, formats));
        return graphs.length < most ? 0 : 1;
      };
      if (c.sugi_draw_each(...instance.put(text), handle, c.sugi_take_pointer(), 0) < 0)
        throw new Breakdown("out of memory");
      return graphs;
    });
  }

  /** An instance is kept only if its work returns, so nothing that was cut short can affect a later drawing. */
  #run(
    formats: readonly string[],
    options: Options,
    work: (instance: Instance, options: Pointer) => Drawn[],
  ): Drawn[] {
    const instance = this.#idle ?? new Instance(this.#module);
    this.#idle = undefined;
    try {
      const graphs = instance.scope(() => work(instance, putOptions(instance, formats, options)));
      if (instance.memoryBytes <= MOST_KEPT_BYTES) this.#idle = instance;
      return graphs;
    } catch (error) {
      if (error instanceof Breakdown) return [refusal(error.message)];
      if (error instanceof WebAssembly.RuntimeError)
        return [refusal(`sugi stopped unexpectedly: ${error.message}`)];
      throw error;
    }
  }
}
