// Chooses what a drawing lies on.

const LIGHT = "rgb(255, 255, 255)";
/** What `theme=dark` takes a transparent picture to lie on. */
const DARK = "rgb(28, 28, 28)";
/** Below this contrast a line or a text is hard to make out. */
const LEAST_CONTRAST = 3;
const MOST_SAMPLES = 200;
const SHAPES = "polygon, path, rect, ellipse";

export interface Paper {
  colour: string;
  /** The drawing has no background, and cannot be read on white. */
  isNeeded: boolean;
}

/** Computed colours are `rgb()` if they are opaque, and otherwise `rgba()`. */
function isOpaque(paint: string): boolean {
  return paint.startsWith("rgb(");
}

/** Relative luminance and contrast are those of WCAG 2. */
function luminance(colour: string): number {
  const [red = 0, green = 0, blue = 0] = (colour.match(/[\d.]+/g) ?? [])
    .map((channel) => Number(channel) / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(a: string, b: string): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** The colours of the lines and texts of those objects that have no fill to stand on. */
function inksOf(svg: SVGSVGElement): string[] {
  const groups = [...svg.querySelectorAll(".node, .edge, .cluster")].slice(0, MOST_SAMPLES);
  const inks = groups.flatMap((group) => {
    const shapes = [...group.querySelectorAll(SHAPES)].map((shape) => getComputedStyle(shape));
    if (!group.matches(".edge") && shapes.some(({ fill }) => isOpaque(fill) || fill.startsWith("url")))
      return [];
    const text = group.querySelector("text");
    return [shapes[0]?.stroke ?? "", text ? getComputedStyle(text).fill : ""];
  });
  return inks.filter(isOpaque);
}

/** The drawing's own background, or else the paper on which more of it can be read. It must be in the page. */
export function paperFor(svg: SVGSVGElement, prefersDark: boolean): Paper {
  const background = svg.querySelector(`:is(${SHAPES}):not(:is(.node, .edge, .cluster, ._dim, defs) *)`);
  const fill = background ? getComputedStyle(background).fill : "";
  if (isOpaque(fill)) return { colour: fill, isNeeded: false };

  const inks = inksOf(svg);
  const lostOn = (paper: string): number =>
    inks.filter((ink) => contrast(ink, paper) < LEAST_CONTRAST).length;
  const isDark = lostOn(DARK) === lostOn(LIGHT) ? prefersDark : lostOn(DARK) < lostOn(LIGHT);
  return { colour: isDark ? DARK : LIGHT, isNeeded: isDark };
}
