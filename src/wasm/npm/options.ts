import { ATTRIBUTE_KINDS, putAttributes } from "./graph.js";
import { Breakdown, type Machine, type Pointer } from "./machine.js";
import type { ImageSize, RenderOptions } from "./types.js";

/** The public options, and those that only the command line uses. */
export interface Options extends RenderOptions {
  fileName?: string;
  overrideAttributes?: boolean;
  readFile?: (path: string) => Uint8Array | undefined;
}

/** The values of `sugi_limit`. */
const LIMITS = new Map(
  Object.entries({
    inputBytes: 0,
    nodes: 1,
    edges: 2,
    subgraphs: 3,
    attributes: 4,
    nesting: 5,
    tableCells: 6,
    coordinate: 7,
    impliedEdges: 9,
    expandedBytes: 10,
    marks: 11,
  }),
);

const NOT_MEASURED = -1;

function check(status: number): void {
  if (status < 0) throw new Breakdown("out of memory");
}

function setLimits({ c }: Machine, handle: Pointer, { limits }: Options): void {
  for (const [name, value] of Object.entries(limits ?? {})) {
    if (value === undefined) continue;
    const limit = LIMITS.get(name);
    if (limit === undefined)
      throw new TypeError(`limits.${name} does not exist. Use one of: ${[...LIMITS.keys()].join(" ")}`);
    if (typeof value !== "number" || !(value >= 0))
      throw new TypeError(`limits.${name} must be a number, 0 or more`);
    check(
      c.sugi_options_set_limit(handle, limit, BigInt(Math.floor(Math.min(value, Number.MAX_SAFE_INTEGER)))),
    );
  }
}

/** Stands in for an image of which only the size is known. */
function emptyImage({ name, width, height }: ImageSize): string {
  const length = (value: string | number): string => {
    if (!/^[\d.]+(pt|px|pc|in|cm|mm)?$/.test(String(value)))
      throw new TypeError(`image ${name} needs a width and a height`);
    return Number.isNaN(Number(value)) ? String(value) : `${value}pt`;
  };
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${length(width)}" height="${length(height)}"/>`;
}

function setCallbacks(machine: Machine, handle: Pointer, { images, readFile, measureText }: Options): void {
  const { c, host } = machine;
  const standIns = new Map(images?.map((image) => [image.name, emptyImage(image)]));
  host.read = (pathPointer, sizeOut) => {
    const path = machine.text(pathPointer);
    const content = standIns.get(path) ?? readFile?.(path);
    if (content === undefined) return 0;
    const [start, size] = machine.put(content);
    machine.setWord(sizeOut, size);
    return start;
  };
  check(c.sugi_options_on_read(handle, c.sugi_read_pointer(), 0));

  if (!measureText) return;
  host.measure = (text, font, size, bold, italic) => {
    try {
      return (
        measureText({
          text: machine.text(text),
          font: machine.text(font),
          size,
          bold: !!bold,
          italic: !!italic,
        }) ?? NOT_MEASURED
      );
    } catch (error) {
      // An exception cannot pass through the module, so it waits until the module has returned.
      machine.defer(() => {
        throw error;
      });
      host.measure = () => NOT_MEASURED;
      return NOT_MEASURED;
    }
  };
  check(c.sugi_options_on_measure(handle, c.sugi_measure_pointer(), 0));
}

/** A `sugi_options`, owned by the current scope. */
export function putOptions(machine: Machine, formats: readonly string[], options: Options): Pointer {
  const { c } = machine;
  const handle = machine.own(c.sugi_options_new(), c.sugi_options_free);
  const skipLayout = formats.every((format) => format === "canon" || format === "dot_json");
  // In the order of `sugi_flag`.
  const flags = [options.overrideAttributes, options.allowScriptUrls !== true, options.yInvert, skipLayout];
  flags.forEach((on, flag) => check(c.sugi_options_set_flag(handle, flag, on ? 1 : 0)));
  ATTRIBUTE_KINDS.forEach((key, kind) => {
    for (const fields of putAttributes(machine, options[key]))
      check(c.sugi_options_add_attribute(handle, kind, ...fields));
  });
  if (options.fileName) check(c.sugi_options_set_file_name(handle, machine.putString(options.fileName)));
  if (options.like) {
    if (typeof options.like !== "string") throw new TypeError("like must be the text of an earlier drawing");
    check(c.sugi_options_set_like(handle, ...machine.put(options.like)));
  }
  setLimits(machine, handle, options);
  setCallbacks(machine, handle, options);
  return handle;
}
