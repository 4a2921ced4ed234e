import { create } from "./dom.js";
import { highlightIn } from "./highlight.js";
import { glideFrom, takeSnapshot } from "./motion.js";
import { type Paper, paperFor } from "./paper.js";
import type { Viewport } from "./viewport.js";

const STYLE = `
  svg { display: block; overflow: visible; pointer-events: none; }
  svg ~ svg { position: absolute; top: var(--margin); left: var(--margin); }
  .node, .cluster { pointer-events: visible; }
  .edge { pointer-events: visiblePainted; }
  .node, .edge { cursor: pointer; }
  .cluster:focus:not(:focus-visible) { outline: none; }
  .veil { background: color-mix(in srgb, var(--paper) 80%, transparent); will-change: opacity; }
  .veil * { pointer-events: none !important; }`;

export const OBJECTS = ".node, .edge, .cluster";

export interface Manner {
  /** It is of another text than the drawing before. */
  isNew: boolean;
  prefersDark: boolean;
}

/**
 * Shows the drawings. Each lies on a sheet of its own, in a shadow tree, where a graph's ids and classes cannot
 * meet the page's. The next sheet fills unseen, one slice in each frame, so that keys never wait long.
 */
export class Sheets {
  readonly #frame: HTMLElement;
  readonly #viewport: Viewport;
  #shown?: HTMLElement;
  #latest?: HTMLElement;
  #paper?: Paper;

  constructor(frame: HTMLElement, viewport: Viewport) {
    this.#frame = frame;
    this.#viewport = viewport;
  }

  get root(): ShadowRoot | undefined {
    return this.#shown?.shadowRoot ?? undefined;
  }

  /** Of the latest drawing. */
  get paper(): Paper | undefined {
    return this.#paper;
  }

  /** Resolves to true once the drawing is shown, or to false if a later one took its place before that. */
  async show([first = "", ...others]: string[], { isNew, prefersDark }: Manner): Promise<boolean> {
    const sheet = create("div", "sheet");
    const root = sheet.attachShadow({ mode: "open" });
    const svg = parseSlice(first);
    root.append(create("style", "", STYLE), svg);
    this.#frame.prepend((this.#latest = sheet));
    this.#viewport.prepare(sheet, isNew);
    this.#paper = paperFor(svg, prefersDark);
    sheet.style.setProperty("--paper", this.#paper.colour);

    for (const slice of others) {
      await nextFrame();
      if (this.#latest !== sheet) {
        void discard(sheet);
        return false;
      }
      root.append(parseSlice(slice));
    }
    if (others.length > 0) highlightIn(root);

    const earlier = this.root?.querySelectorAll("svg");
    const glides = !isNew && others.length === 0 && earlier?.length === 1;
    const snapshot = glides ? takeSnapshot(earlier[0] as SVGSVGElement) : undefined;
    this.#replace(sheet);
    this.#viewport.show(sheet, isNew);
    if (snapshot) glideFrom(snapshot, svg);
    return true;
  }

  clear(): void {
    this.#latest = undefined;
    this.#replace(undefined);
  }

  #replace(sheet: HTMLElement | undefined): void {
    if (this.#shown) void discard(this.#shown);
    this.#shown = sheet;
    if (sheet) sheet.id = "sheet";
  }
}

export function parseSvg(markup: string): SVGSVGElement {
  return new DOMParser().parseFromString(markup, "image/svg+xml").documentElement as Element as SVGSVGElement;
}

/** Tab reaches every object, except those that screen readers are not to see. */
function parseSlice(markup: string): SVGSVGElement {
  const svg = parseSvg(markup);
  for (const group of svg.querySelectorAll(OBJECTS))
    if (!group.closest("[aria-hidden]")) group.setAttribute("tabindex", "0");
  for (const link of svg.querySelectorAll("a")) {
    link.setAttribute("target", "_blank");
    if (link.closest(OBJECTS)) link.setAttribute("tabindex", "-1");
  }
  return svg;
}

/** Resolves after the browser has painted. */
function nextFrame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Taking a large drawing out of the page is slow too. */
async function discard(sheet: HTMLElement): Promise<void> {
  sheet.removeAttribute("id");
  for (const slice of [...(sheet.shadowRoot?.querySelectorAll("svg ~ svg") ?? [])].reverse()) {
    await nextFrame();
    slice.remove();
  }
  sheet.remove();
}
