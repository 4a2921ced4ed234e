// One running copy of the WebAssembly module, and the traffic in and out of its memory.

/** An address in the module's memory. */
export type Pointer = number;

/** The functions of sugi.h that src/wasm/meson.build exports. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(block: Pointer): void;

  sugi_version(): Pointer;
  sugi_dot_version(): Pointer;
  sugi_format(index: number): Pointer;
  sugi_limit_name(limit: number): Pointer;
  sugi_cancel_pointer(): Pointer;
  sugi_measure_pointer(): Pointer;
  sugi_read_pointer(): Pointer;

  sugi_options_new(): Pointer;
  sugi_options_free(options: Pointer): void;
  sugi_options_add_attribute(
    options: Pointer,
    kind: number,
    name: Pointer,
    value: Pointer,
    html: number,
  ): number;
  sugi_options_add_format(options: Pointer, format: Pointer): number;
  sugi_options_set_flag(options: Pointer, flag: number, on: number): number;
  sugi_options_set_limit(options: Pointer, limit: number, value: bigint): number;
  sugi_options_set_like(options: Pointer, earlier: Pointer, size: number): number;
  sugi_options_on_cancel(options: Pointer, cancel: Pointer, user: Pointer): number;
  sugi_options_on_measure_run(options: Pointer, measure: Pointer, user: Pointer): number;
  sugi_options_on_read(options: Pointer, read: Pointer, user: Pointer): number;

  sugi_graph_new(name: Pointer, directed: number, strict: number): Pointer;
  sugi_graph_free(graph: Pointer): void;
  sugi_graph_node(graph: Pointer, subgraph: number, name: Pointer, attributes: Pointer): number;
  sugi_graph_edge(
    graph: Pointer,
    subgraph: number,
    tail: Pointer,
    head: Pointer,
    attributes: Pointer,
  ): number;
  sugi_graph_subgraph(graph: Pointer, parent: number, name: Pointer, attributes: Pointer): number;
  sugi_graph_set(graph: Pointer, subgraph: number, kind: number, attributes: Pointer): number;

  sugi_draw(dot: Pointer, size: number, options: Pointer): Pointer;
  sugi_draw_graph(graph: Pointer, options: Pointer): Pointer;
  sugi_drawing_free(drawing: Pointer): void;
  sugi_drawing_drawn(drawing: Pointer): number;
  sugi_drawing_diagnostic(drawing: Pointer, index: number): Pointer;
  sugi_drawing_render_until(drawing: Pointer, format: Pointer, cancel: Pointer, user: Pointer): Pointer;

  sugi_drawing_geometry(drawing: Pointer): Pointer;
  sugi_geometry_free(geometry: Pointer): void;
  sugi_geometry_page(geometry: Pointer): Pointer;
  sugi_geometry_node(geometry: Pointer, index: number): Pointer;
  sugi_geometry_edge(geometry: Pointer, index: number): Pointer;
  sugi_geometry_cluster(geometry: Pointer, index: number): Pointer;

  sugi_diagram_new(): Pointer;
  sugi_diagram_free(diagram: Pointer): void;
  sugi_diagram_node(diagram: Pointer, width: number, height: number, cluster: number): number;
  sugi_diagram_edge(diagram: Pointer, tail: number, head: number): number;
  sugi_diagram_cluster(diagram: Pointer, parent: number): number;
  sugi_diagram_same_rank(diagram: Pointer, nodes: Pointer, count: number): number;
  sugi_diagram_set(diagram: Pointer, property: number, index: number, values: Pointer, count: number): number;
  sugi_lay_out(diagram: Pointer, options: Pointer): Pointer;
  sugi_layout_free(layout: Pointer): void;
  sugi_layout_ok(layout: Pointer): number;
  sugi_layout_diagnostic(layout: Pointer, index: number): Pointer;
  sugi_layout_direction(layout: Pointer): number;
  sugi_layout_get(layout: Pointer, place: number, index: number, points: Pointer, capacity: number): number;

  sugi_output_free(output: Pointer): void;
  sugi_output_ok(output: Pointer): number;
  sugi_output_bytes(output: Pointer): Pointer;
  sugi_output_size(output: Pointer): number;
  sugi_output_diagnostic(output: Pointer, index: number): Pointer;
}

/** What callbacks.cpp imports. */
interface Host {
  cancel?(): number;
  measure?(run: Pointer): number;
  read?(path: Pointer, sizeOut: Pointer): Pointer;
}

export const WORD_BYTES = 4;

/** The module cannot go on. The caller gets a failure, and the next drawing a fresh instance. */
export class Breakdown extends Error {}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function importsFor(host: Host): WebAssembly.Imports {
  const unexpected = (): never => {
    throw new Breakdown("sugi stopped unexpectedly");
  };
  return {
    host: {
      cancel: () => host.cancel?.(),
      measure: (_user: Pointer, run: Pointer) => host.measure?.(run),
      read: (_user: Pointer, path: Pointer, sizeOut: Pointer) => host.read?.(path, sizeOut),
    },
    env: { emscripten_notify_memory_growth() {} },
    // The C library may name a few system calls, for its last words before an abort.
    wasi_snapshot_preview1: new Proxy({}, { get: () => unexpected }),
  };
}

export class Instance {
  readonly c: Exports;
  readonly host: Host = {};
  readonly #cleanups: (() => void)[] = [];
  #view: DataView | undefined;

  constructor(module: WebAssembly.Module) {
    this.c = new WebAssembly.Instance(module, importsFor(this.host)).exports as unknown as Exports;
    this.c._initialize();
  }

  get memoryBytes(): number {
    return this.c.memory.buffer.byteLength;
  }

  /** Of all memory. The next call into the module may invalidate it. */
  get view(): DataView {
    const { buffer } = this.c.memory;
    return this.#view?.buffer === buffer ? this.#view : (this.#view = new DataView(buffer));
  }

  /** Runs `work`, then frees what it came to own. If it throws, the instance is not to be used again. */
  scope<Result>(work: () => Result): Result {
    const depth = this.#cleanups.length;
    const result = work();
    while (this.#cleanups.length > depth) this.#cleanups.pop()?.();
    return result;
  }

  /** Runs when the current scope ends. */
  defer(cleanup: () => void): void {
    this.#cleanups.push(cleanup);
  }

  /** Keeps a block or a handle until the end of the current scope. */
  own(pointer: Pointer, free: (pointer: Pointer) => void): Pointer {
    if (!pointer) throw new Breakdown("out of memory");
    this.defer(() => free(pointer));
    return pointer;
  }

  /** Copies text or bytes in, with a NUL after them. */
  put(data: string | Uint8Array): [start: Pointer, size: number] {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    const start = this.own(this.c.malloc(bytes.length + 1), this.c.free);
    const block = this.bytes(start, bytes.length + 1);
    block.set(bytes);
    block[bytes.length] = 0;
    return [start, bytes.length];
  }

  /** A string is Unicode already. The byte order mark says so, whatever the graph's `charset` says. */
  putDot(text: string): [start: Pointer, size: number] {
    return this.put(text.startsWith("\ufeff") ? text : `\ufeff${text}`);
  }

  putString(text: string): Pointer {
    if (text.includes("\0")) throw new TypeError(`${JSON.stringify(text)} holds a NUL character`);
    return this.put(text)[0];
  }

  putWords(words: number[]): Pointer {
    const start = this.own(this.c.malloc(words.length * WORD_BYTES), this.c.free);
    words.forEach((word, index) => this.setWord(start + index * WORD_BYTES, word));
    return start;
  }

  /** A view, which the next call into the module may invalidate. */
  bytes(start: Pointer, size?: number): Uint8Array {
    return new Uint8Array(this.c.memory.buffer, start, size);
  }

  /** Copies text out: `size` bytes, or up to a NUL. */
  text(start: Pointer, size = this.bytes(start).indexOf(0)): string {
    return decoder.decode(this.bytes(start, size));
  }

  setWord(address: Pointer, value: number): void {
    this.view.setInt32(address, value, true);
  }
}
