import { glideFrom, takeSnapshot } from "./motion.js";

const STYLE = `
  svg { display: block; border-radius: 10px; box-shadow: var(--shadow); overflow: visible; padding: 16px; }
  .node { cursor: pointer; }`;

/** Holds the drawing in a shadow tree, where a graph's ids and classes cannot meet the page's. */
export class Sheet {
  readonly #root: ShadowRoot;
  #svg?: SVGSVGElement;

  constructor(host: HTMLElement, onPickNode: (name: string) => void) {
    this.#root = host.attachShadow({ mode: "open" });
    this.#root.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    this.#root.addEventListener("click", ({ target }) => {
      const name = (target as Element).closest(".node")?.querySelector("title")?.textContent;
      if (name) onPickNode(name);
    });
  }

  /** Replaces the drawing. `position` moves the sheet, before the parts glide to their new places. */
  show(markup: string, glide: boolean, position: () => void): void {
    const snapshot = glide && this.#svg ? takeSnapshot(this.#svg) : undefined;
    const svg = parseSvg(markup);
    // Following a link must not take the text in the editor with it.
    for (const link of svg.querySelectorAll("a")) link.setAttribute("target", "_blank");
    this.#svg?.remove();
    this.#svg = this.#root.appendChild(svg);
    svg.style.background = paperColour(svg);
    position();
    if (snapshot) glideFrom(snapshot, svg);
  }

  clear(): void {
    this.#svg?.remove();
    this.#svg = undefined;
  }

  count(kind: "node" | "edge"): number {
    return this.#svg?.querySelectorAll(`.${kind}`).length ?? 0;
  }
}

export function parseSvg(markup: string): SVGSVGElement {
  return new DOMParser().parseFromString(markup, "image/svg+xml").documentElement as Element as SVGSVGElement;
}

/** The drawing's own background, to carry on into the sheet's margin. */
function paperColour(svg: SVGSVGElement): string {
  const background = svg.querySelector(":is(polygon, path, rect):not(:is(.node, .edge, .cluster, defs) *)");
  const fill = background ? getComputedStyle(background).fill : "";
  return fill.startsWith("rgb") ? fill : "var(--surface)";
}
