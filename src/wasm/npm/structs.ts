// Reads the structs of sugi.h out of the module's memory.
import type { Box, Direction, Point } from "./geometry-types.js";
import { type Instance, type Pointer, WORD_BYTES } from "./instance.js";

export const DOUBLE_BYTES = 8;

/** In the order of `SUGI_DOWN` and its siblings. */
export const DIRECTIONS: readonly Direction[] = ["down", "up", "right", "left"];

/** Takes one field after the other. It is valid until the next call into the module. */
export class StructReader {
  readonly #instance: Instance;
  readonly #view: DataView;
  #at: Pointer;

  constructor(instance: Instance, start: Pointer) {
    this.#instance = instance;
    this.#view = instance.view;
    this.#at = start;
  }

  word(): number {
    return this.#view.getInt32((this.#at += WORD_BYTES) - WORD_BYTES, true);
  }

  double(): number {
    this.#at += this.#at % DOUBLE_BYTES; // the padding after an odd number of words
    return this.#view.getFloat64((this.#at += DOUBLE_BYTES) - DOUBLE_BYTES, true);
  }

  text(): string {
    return this.#instance.text(this.word());
  }

  point(): Point {
    return { x: this.double(), y: this.double() };
  }

  box(): Box {
    return boxBetween(this.point(), this.point());
  }

  /** A pointer and a count. */
  array<Item>(read: (items: StructReader) => Item): Item[] {
    const items = new StructReader(this.#instance, this.word());
    return Array.from({ length: this.word() }, () => read(items));
  }
}

/** The structs that a function gives for 0, 1 and so on, until it gives NULL. */
export function readEach<Item>(
  instance: Instance,
  at: (index: number) => Pointer,
  read: (fields: StructReader) => Item,
): Item[] {
  const items: Item[] = [];
  for (let start; (start = at(items.length));) items.push(read(new StructReader(instance, start)));
  return items;
}

export function boxBetween({ x, y }: Point, far: Point): Box {
  return { x, y, width: far.x - x, height: far.y - y };
}

/** For the `d` of an SVG `<path>`, or a `Path2D`. */
export function pathOf(curve: readonly Point[]): string {
  const short = (value: number): number => Math.round(value * 100) / 100;
  return curve.map(({ x, y }, i) => `${"MC"[i] ?? " "}${short(x)},${short(y)}`).join("");
}
