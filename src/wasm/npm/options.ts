import { limitNames } from "./binary.js";
import { checkAmount, checkKeys } from "./checks.js";
import { ATTRIBUTE_KINDS, putAttributes } from "./graph.js";
import { Breakdown, type Instance, type Pointer } from "./instance.js";
import { StructReader } from "./structs.js";
import type { ImageSize, RenderOptions, TextRun } from "./types.js";

const NOT_MEASURED = -1;

// Of `sugi_flag`.
const DROP_SCRIPT_URLS = 1;
const INVERT_Y = 2;

function check(status: number): void {
  if (status < 0) throw new Breakdown("out of memory");
}

function setLimits({ c }: Instance, handle: Pointer, { limits }: RenderOptions): void {
  if (!limits) return;
  checkKeys(limits, limitNames.join(" "), "limits");
  for (const [name, value] of Object.entries(limits)) {
    if (value === undefined) continue;
    const most = Math.floor(Math.min(checkAmount(value, `limits.${name}`), Number.MAX_SAFE_INTEGER));
    check(c.sugi_options_set_limit(handle, limitNames.indexOf(name), BigInt(most)));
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

function readRun(fields: StructReader): TextRun {
  const [size, text, font, family] = [fields.double(), fields.text(), fields.text(), fields.text()];
  const [bold, italic] = [!!fields.word(), !!fields.word()];
  const cssFont = `${italic ? "italic " : ""}${bold ? "bold " : ""}${size}px ${family}`;
  return { text, font, family, size, bold, italic, cssFont };
}

function setCallbacks(instance: Instance, handle: Pointer, { images, measureText }: RenderOptions): void {
  const { c, host } = instance;
  const standIns = new Map(images?.map((image) => [image.name, emptyImage(image)]));
  host.read = (pathPointer, sizeOut) => {
    const path = instance.text(pathPointer);
    const content = standIns.get(path);
    if (content === undefined) return 0;
    const [start, size] = instance.put(content);
    instance.setWord(sizeOut, size);
    return start;
  };
  check(c.sugi_options_on_read(handle, c.sugi_read_pointer(), 0));

  if (!measureText) return;
  host.measure = (run) => {
    try {
      return measureText(readRun(new StructReader(instance, run))) ?? NOT_MEASURED;
    } catch (error) {
      // An exception cannot pass through the module, so it waits until the module has returned.
      instance.defer(() => {
        throw error;
      });
      host.measure = () => NOT_MEASURED;
      return NOT_MEASURED;
    }
  };
  check(c.sugi_options_on_measure_run(handle, c.sugi_measure_pointer(), 0));
}

/** A `sugi_options`, owned by the current scope. */
export function putOptions(instance: Instance, formats: readonly string[], options: RenderOptions): Pointer {
  const { c } = instance;
  const handle = instance.own(c.sugi_options_new(), c.sugi_options_free);
  for (const format of formats) check(c.sugi_options_add_format(handle, instance.putString(format)));
  check(c.sugi_options_set_flag(handle, DROP_SCRIPT_URLS, options.allowScriptUrls === true ? 0 : 1));
  check(c.sugi_options_set_flag(handle, INVERT_Y, options.yInvert ? 1 : 0));
  ATTRIBUTE_KINDS.forEach((key, kind) => {
    for (const fields of putAttributes(instance, options[key]))
      check(c.sugi_options_add_attribute(handle, kind, ...fields));
  });
  if (options.like) {
    if (typeof options.like !== "string") throw new TypeError("like must be the text of an earlier drawing");
    check(c.sugi_options_set_like(handle, ...instance.putDot(options.like)));
  }
  if (options.timeout !== undefined) {
    checkAmount(options.timeout, "timeout");
    check(c.sugi_options_on_cancel(handle, c.sugi_cancel_pointer(), 0));
  }
  setLimits(instance, handle, options);
  setCallbacks(instance, handle, options);
  return handle;
}
