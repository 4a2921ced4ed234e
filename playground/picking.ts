// Tells which node, edge or cluster a click or the Enter key means, and keeps that from following a link.
import { byId, create } from "./dom.js";
import { OBJECTS, type Sheets } from "./sheet.js";

/** A click this many pixels from a thin line or a bare text still means it. */
const REACHES = [3, 6];
const DIRECTIONS = 8;

function nodeOrEdgeNear({ clientX, clientY }: MouseEvent, root: ShadowRoot): Element | undefined {
  for (const reach of REACHES) {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const angle = (2 * Math.PI * direction) / DIRECTIONS;
      const found = root.elementFromPoint(
        clientX + reach * Math.cos(angle),
        clientY + reach * Math.sin(angle),
      );
      const group = found?.closest(".node, .edge");
      if (group) return group;
    }
  }
  return undefined;
}

/** A relative link leads somewhere only on the site that the graph was made for. */
function offerLink(link: Element | null | undefined): void {
  const href = link?.getAttribute("xlink:href");
  if (!href) return byId("link").replaceChildren();
  const anchor = Object.assign(create("a", "", href), { href, target: "_blank", rel: "noreferrer" });
  byId("link").replaceChildren("Links to ", URL.canParse(href) ? anchor : href);
}

export function withdrawLink(): void {
  offerLink(undefined);
}

/** `onPick` gets the object's number in the order of the SVG. */
export function acceptPicks(frame: HTMLElement, sheets: Sheets, onPick: (order: number) => void): void {
  const pick = (event: MouseEvent | KeyboardEvent): void => {
    const { root } = sheets;
    const target = event.composedPath()[0] as Element;
    event.preventDefault();
    if (!root || target === frame) return withdrawLink();
    const isClick = event instanceof MouseEvent;
    const group =
      target.closest(".node, .edge") ??
      (isClick ? nodeOrEdgeNear(event, root) : null) ??
      target.closest(OBJECTS);
    offerLink(target.closest("a[*|href]") ?? group?.querySelector("a[*|href]"));
    if (group) onPick([...root.querySelectorAll(OBJECTS)].indexOf(group));
    if (event.ctrlKey || event.metaKey) byId("link").querySelector("a")?.click();
  };
  frame.addEventListener("click", pick);
  frame.addEventListener("keydown", (event) => event.key === "Enter" && pick(event));
}
