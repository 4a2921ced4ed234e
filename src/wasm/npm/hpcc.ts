// `sugi/hpcc`: the interface of @hpcc-js/wasm/graphviz, for the programs that are written against it.
import { errorOf } from "./errors.js";
import { graphvizVersion, instance, type Viz } from "./index.js";

export type Format = "svg" | "dot" | "json" | "dot_json" | "xdot_json" | "plain" | "plain-ext" | "canon";

/** `dot`; others only for a graph that gives every position. */
export type Engine = string;

export interface Image {
  path: string;
  /** Such as `"300px"`. It is drawn at three quarters of this size. */
  width: string;
  height: string;
}

export interface Options {
  images?: Image[];
  /** In the data formats y grows downwards. */
  yInvert?: boolean;
}

/** @hpcc-js/wasm draws an image at three quarters of the length that it is given, in any unit. */
const shrunk = (length: string): string => String(length).replace(/^[\d.]+/, (n) => String(0.75 * Number(n)));

export class Graphviz {
  readonly #viz: Viz;

  private constructor(viz: Viz) {
    this.#viz = viz;
  }

  static async load(): Promise<Graphviz> {
    return new Graphviz(await instance());
  }

  /** Does nothing: an instance's memory is freed with the instance. */
  static unload(): void {}

  /** The version of dot whose sizes and output sugi follows. */
  version(): string {
    return graphvizVersion;
  }

  /** Throws the first error. Text without a graph gives "". */
  layout(dot: string, format: Format = "svg", engine: Engine = "dot", options: Options = {}): string {
    const images = options.images?.map(({ path, width, height }) => ({
      name: path,
      width: shrunk(width),
      height: shrunk(height),
    }));
    const { status, output, errors } = this.#viz.render(dot ?? "", {
      format,
      engine,
      images,
      yInvert: options.yInvert,
    });
    const cause = errors.find(({ level }) => level === "error");
    if (status === "failure" && cause) throw errorOf(cause);
    return output ?? "";
  }

  dot(dot: string, format: Format = "svg", options?: Options): string {
    return this.layout(dot, format, "dot", options);
  }
}
