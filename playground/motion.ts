// Lets the eye follow a change: each part of a new drawing glides from where it was in the old one.

const TIMING: KeyframeAnimationOptions = { duration: 280, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };
/** Beyond this many nodes, edges and clusters, animation would slow typing down. */
const MOST_GROUPS = 250;
/** Two curves can only be blended if they have the same segments, so both become this many lines. */
const CURVE_STEPS = 24;
/** In screen pixels. */
const LEAST_MOVE = 0.5;

/** Where a part is on the screen: the corners of its box, or points along its curve. */
type Place = DOMPoint[];
export type Snapshot = Map<string, Place>;

interface Part {
  element: SVGGraphicsElement;
  isCurve: boolean;
}

/** Nodes and clusters move as one; an edge's line, arrowheads and labels each go their own way. */
function partsOf(svg: SVGSVGElement): Map<string, Part> {
  const parts = new Map<string, Part>();
  const groups = svg.querySelectorAll<SVGGElement>(".node, .edge, .cluster");
  if (groups.length > MOST_GROUPS || matchMedia("(prefers-reduced-motion: reduce)").matches) return parts;
  for (const group of groups) {
    const isEdge = group.classList.contains("edge");
    const name = group.querySelector("title")?.textContent;
    const elements = isEdge
      ? group.querySelectorAll<SVGGraphicsElement>("path, polygon, polyline, ellipse, text")
      : [group];
    for (const element of elements) {
      let key = `${element.tagName} ${name}`;
      while (parts.has(key)) key += "\n";
      parts.set(key, { element, isCurve: element instanceof SVGPathElement });
    }
  }
  return parts;
}

function placeOf({ element, isCurve }: Part): Place {
  const toScreen = element.getScreenCTM() ?? undefined;
  if (!isCurve) {
    const { x, y, width, height } = element.getBBox();
    return [new DOMPoint(x, y), new DOMPoint(x + width, y + height)].map((corner) =>
      corner.matrixTransform(toScreen),
    );
  }
  const path = element as SVGPathElement;
  const step = path.getTotalLength() / CURVE_STEPS;
  return Array.from({ length: CURVE_STEPS + 1 }, (_, i) =>
    DOMPoint.fromPoint(path.getPointAtLength(i * step)).matrixTransform(toScreen),
  );
}

function keyframesBetween(part: Part, before: Place, after: Place): Keyframe[] {
  const toLocal = part.element.getScreenCTM()?.inverse();
  const from = before.map((point) => point.matrixTransform(toLocal));
  const to = after.map((point) => point.matrixTransform(toLocal));
  if (part.isCurve)
    return [from, to].map((points) => ({ d: `path("M${points.map(({ x, y }) => `${x} ${y}`).join("L")}")` }));

  const [fromLow, fromHigh] = from as [DOMPoint, DOMPoint];
  const [low, high] = to as [DOMPoint, DOMPoint];
  const dx = (fromLow.x + fromHigh.x - low.x - high.x) / 2;
  const dy = (fromLow.y + fromHigh.y - low.y - high.y) / 2;
  return [{ translate: `${dx}px ${dy}px` }, { translate: "0 0" }];
}

function hasMoved(before: Place, after: Place): boolean {
  return after.some(
    ({ x, y }, i) => Math.hypot(x - (before[i]?.x ?? x), y - (before[i]?.y ?? y)) > LEAST_MOVE,
  );
}

export function takeSnapshot(svg: SVGSVGElement): Snapshot {
  return new Map([...partsOf(svg)].map(([key, part]) => [key, placeOf(part)]));
}

export function glideFrom(snapshot: Snapshot, svg: SVGSVGElement): void {
  if (snapshot.size === 0) return;
  // Measure everything first: each animation that starts would force a new layout.
  const moves = [...partsOf(svg)].map(([key, part]) => {
    const before = snapshot.get(key);
    if (!before) return { part, keyframes: [{ opacity: 0 }, { opacity: 1 }] };
    const after = placeOf(part);
    return { part, keyframes: hasMoved(before, after) ? keyframesBetween(part, before, after) : undefined };
  });
  for (const { part, keyframes } of moves) if (keyframes) part.element.animate(keyframes, TIMING);
}
