import { clamp } from "./dom.js";

// All in per cent of the window's width.
const LEAST = 15;
const MOST = 70;
const KEY_STEP = 2;

/** Lets the line between editor and picture be dragged, or moved with the arrow keys. */
export function makeMovable(divider: HTMLElement): void {
  const moveTo = (percent: number): void => {
    const split = clamp(percent, LEAST, MOST).toFixed(1);
    divider.setAttribute("aria-valuenow", split);
    document.body.style.setProperty("--split", split);
  };
  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", (event) => {
    if (divider.hasPointerCapture(event.pointerId)) moveTo((100 * event.clientX) / innerWidth);
  });
  divider.addEventListener("keydown", ({ key }) => {
    const split = Number(divider.getAttribute("aria-valuenow"));
    if (key === "ArrowLeft") moveTo(split - KEY_STEP);
    if (key === "ArrowRight") moveTo(split + KEY_STEP);
  });
}
