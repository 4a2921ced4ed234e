// Draws and renders, for both the public API and the command line.
import { putGraph } from "./graph.js";
import { Breakdown, Machine, type Pointer, WORD_BYTES } from "./machine.js";
import { type Options, putOptions } from "./options.js";
import type { Input, RenderError } from "./types.js";

/** The version of dot whose sizes and output sugi follows. */
export const GRAPHVIZ_VERSION = "2.43.0";

/** WebAssembly memory never shrinks, so a machine that one huge graph grew beyond this is let go. */
const MOST_KEPT_BYTES = 256 << 20;

export interface Diagnostic {
  error: RenderError;
  /** As the command line prints it. */
  text: string;
}

/** One graph. */
export interface Drawn {
  /** One for each format, or undefined after an error. */
  outputs: string[] | undefined;
  diagnostics: Diagnostic[];
}

export function refusal(message: string): Drawn {
  return {
    outputs: undefined,
    diagnostics: [{ error: { level: "error", message }, text: `Error: ${message}` }],
  };
}

function readDiagnostics(machine: Machine, at: (index: number) => Pointer, into: Diagnostic[]): void {
  for (let index = 0, start; (start = at(index)); index++) {
    const fields = { isError: 0, line: 1, column: 2, message: 4, text: 5 }; // of `sugi_diagnostic`
    const address = start;
    const field = (name: keyof typeof fields): number => machine.word(address + fields[name] * WORD_BYTES);
    const error: RenderError = {
      level: field("isError") ? "error" : "warning",
      message: machine.text(field("message")),
    };
    if (field("line")) error.line = field("line");
    if (field("column")) error.column = field("column");
    const text = machine.text(field("text"));
    if (!into.some((known) => known.text === text)) into.push({ error, text });
  }
}

/** Renders a drawing and frees it. */
function render(machine: Machine, drawing: Pointer, formats: readonly string[]): Drawn {
  const { c } = machine;
  return machine.scope(() => {
    machine.own(drawing, c.sugi_drawing_free);
    const diagnostics: Diagnostic[] = [];
    readDiagnostics(machine, (index) => c.sugi_drawing_diagnostic(drawing, index), diagnostics);
    if (!c.sugi_drawing_ok(drawing)) return { outputs: undefined, diagnostics };

    const outputs: string[] = [];
    for (const format of formats) {
      const output = machine.own(
        c.sugi_drawing_render(drawing, machine.putString(format)),
        c.sugi_output_free,
      );
      readDiagnostics(machine, (index) => c.sugi_output_diagnostic(output, index), diagnostics);
      if (!c.sugi_output_ok(output)) return { outputs: undefined, diagnostics };
      outputs.push(machine.text(c.sugi_output_bytes(output), c.sugi_output_size(output)));
    }
    return { outputs, diagnostics };
  });
}

function isText(input: Input): input is string | Uint8Array {
  return typeof input === "string" || ArrayBuffer.isView(input);
}

/** Layout and the writers free nothing when they fail, and their errors have no place in the text. */
function mayHaveLeaked({ diagnostics }: Drawn): boolean {
  return diagnostics.some(({ error }) => error.level === "error" && error.line === undefined);
}

export class Engine {
  readonly #module: WebAssembly.Module;
  #idle: Machine | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#idle = new Machine(module);
  }

  /** Draws a graph object, or the first graph of a text. */
  draw(input: Input, formats: readonly string[], options: Options): Drawn {
    if (typeof input !== "string" && (typeof input !== "object" || input === null)) {
      throw new TypeError("input must be a string or object");
    }
    return this.#run(formats, options, (machine, handle) => {
      const { c } = machine;
      const drawing = isText(input)
        ? c.sugi_draw(...machine.put(input), handle)
        : c.sugi_draw_graph(putGraph(machine, input), handle);
      return [render(machine, drawing, formats)];
    })[0] as Drawn;
  }

  /** Draws every graph of a text. */
  drawEach(text: Uint8Array, formats: readonly string[], options: Options): Drawn[] {
    return this.#run(formats, options, (machine, handle) => {
      const { c } = machine;
      const graphs: Drawn[] = [];
      machine.host.take = (drawing) => {
        graphs.push(render(machine, drawing, formats));
        return 0;
      };
      if (c.sugi_draw_each(...machine.put(text), handle, c.sugi_take_pointer(), 0) < 0)
        throw new Breakdown("out of memory");
      return graphs;
    });
  }

  /** A machine is kept only if its work returns, so nothing that was cut short can affect a later drawing. */
  #run(
    formats: readonly string[],
    options: Options,
    work: (machine: Machine, options: Pointer) => Drawn[],
  ): Drawn[] {
    const machine = this.#idle ?? new Machine(this.#module);
    this.#idle = undefined;
    try {
      const graphs = machine.scope(() => work(machine, putOptions(machine, formats, options)));
      if (machine.memoryBytes <= MOST_KEPT_BYTES && !graphs.some(mayHaveLeaked)) this.#idle = machine;
      return graphs;
    } catch (error) {
      if (error instanceof Breakdown) return [refusal(error.message)];
      if (error instanceof WebAssembly.RuntimeError)
        return [refusal(`sugi stopped unexpectedly: ${error.message}`)];
      throw error;
    }
  }
}
