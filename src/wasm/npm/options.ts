import { limitNames } from "./binary.js";
import { ATTRIBUTE_KINDS, putAttributes } from "./graph.js";
import { Breakdown, type Instance, type Pointer } from "./instance.js";
import type { ImageSize, RenderOptions } from "./types.js";

/** The public options, and those that only the command line uses. */
export interface Options extends RenderOptions {
  fileName?: string;
  overrideAttributes?: boolean;
  readFile?: (path: string) => Uint8Array | undefined;
}

const NOT_MEASURED = -1;

function check(status: number): void {
  if (status < 0) throw new Breakdown("out of memory");
}

function setLimits({ c }: Instance, handle: Pointer, { limits }: Options): void {
  for (const [name, value] of Object.entries(limits ?? {})) {
    if (value === undefined) continue;
    const limit = limitNames.indexOf(name);
    if (limit < 0) throw new TypeError(`limits.${name} does not exist. Use one of: ${limitNames.join(" ")}`);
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

function setCallbacks(instance: Instance, handle: Pointer, { images, readFile, measureText }: Options): void {
  const { c, host } = instance;
  const standIns = new Map(images?.map((image) => [image.name, emptyImage(image)]));
  host.read = (pathPointer, sizeOut) => {
    const path = instance.text(pathPointer);
    const content = standIns.get(path) ?? readFile?.(path);
    if (content === undefined) return 0;
    const [start, size] = instance.put(content);
    instance.setWord(sizeOut, size);
    return start;
  };
  check(c.sugi_options_on_read(handle, c.sugi_read_pointer(), 0));

  if (!measureText) return;
  host.measure = (text, font, size, bold, italic) => {
    try {
      return (
        measureText({
          text: instance.text(text),
          font: instance.text(font),
          size,
          bold: !!bold,
          italic: !!italic,
        }) ?? NOT_MEASURED
      );
    } catch (error) {
      // An exception cannot pass through the module, so it waits until the module has returned.
      instance.defer(() => {
        throw error;
      });
      host.measure = () => NOT_MEASURED;
      return NOT_MEASURED;
    }
  };
  check(c.sugi_options_on_measure(handle, c.sugi_measure_pointer(), 0));
}

/** A `sugi_options`, owned by the current scope. */
export function putOptions(instance: Instance, formats: readonly string[], options: Options): Pointer {
  const { c } = instance;
  const handle = instance.own(c.sugi_options_new(), c.sugi_options_free);
  for (const format of formats) check(c.sugi_options_add_format(handle, instance.putString(format)));
  // In the order of `sugi_flag`.
  const flags = [options.overrideAttributes, options.allowScriptUrls !== true, options.yInvert];
  flags.forEach((on, flag) => check(c.sugi_options_set_flag(handle, flag, on ? 1 : 0)));
  ATTRIBUTE_KINDS.forEach((key, kind) => {
    for (const fields of putAttributes(instance, options[key]))
      check(c.sugi_options_add_attribute(handle, kind, ...fields));
  });
  if (options.fileName) check(c.sugi_options_set_file_name(handle, instance.putString(options.fileName)));
  if (options.like) {
    if (typeof options.like !== "string") throw new TypeError("like must be the text of an earlier drawing");
    check(c.sugi_options_set_like(handle, ...instance.put(options.like)));
  }
  setLimits(instance, handle, options);
  setCallbacks(instance, handle, options);
  return handle;
}
