import { clamp } from "./dom.js";

const LEAST_SCALE = 0.005;
const MOST_SCALE = 12;
/** A small graph is enlarged no further than this to fill the view. */
const MOST_FITTED_SCALE = 1.25;
const FIT_MARGIN = 20;
/** Room for the figures and the zoom buttons. */
const CONTROLS_HEIGHT = 44;
const KEY_STEP = 60;
const PIXELS_PER_WHEEL_LINE = 30;
/** A press that moves less than this is a click. */
const DRAG_THRESHOLD = 4;
export const ZOOM_STEP = 1.3;

interface Point {
  x: number;
  y: number;
}

/** Pans and zooms a sheet inside a frame by mouse, touch and keyboard. Fits it until the user moves it. */
export class Viewport {
  readonly #frame: HTMLElement;
  readonly #sheet: HTMLElement;
  readonly #onZoom: (scale: number) => void;
  readonly #pointers = new Map<number, Point>();
  #offset: Point = { x: 0, y: 0 };
  #scale = 1;
  #fitted = true;

  constructor(frame: HTMLElement, sheet: HTMLElement, onZoom: (scale: number) => void) {
    this.#frame = frame;
    this.#sheet = sheet;
    this.#onZoom = onZoom;
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("keydown", (event) => this.#key(event));
    frame.addEventListener("focusin", (event) => this.#bringIntoView(event.composedPath()[0] as Element));
    frame.addEventListener("dragstart", (event) => event.preventDefault());
    frame.addEventListener("pointerdown", (event) => {
      if (event.button === 0) this.#pointers.set(event.pointerId, this.#locate(event));
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#release(event));
    new ResizeObserver(() => this.refresh()).observe(frame);
  }

  /** To be called when the sheet's size has changed. */
  refresh(): void {
    if (this.#fitted) this.fit();
  }

  fit(): void {
    const { offsetWidth, offsetHeight } = this.#sheet;
    const width = this.#frame.clientWidth;
    const height = this.#frame.clientHeight - CONTROLS_HEIGHT;
    const fitting = Math.min(
      (width - 2 * FIT_MARGIN) / offsetWidth,
      (height - 2 * FIT_MARGIN) / offsetHeight,
    );
    const scale = clamp(fitting, LEAST_SCALE, MOST_FITTED_SCALE);
    this.#place((width - offsetWidth * scale) / 2, (height - offsetHeight * scale) / 2, scale);
    this.#fitted = true;
  }

  zoom(
    factor: number,
    about: Point = { x: this.#frame.clientWidth / 2, y: this.#frame.clientHeight / 2 },
  ): void {
    const scale = clamp(this.#scale * factor, LEAST_SCALE, MOST_SCALE);
    const ratio = scale / this.#scale;
    this.#place(
      about.x - (about.x - this.#offset.x) * ratio,
      about.y - (about.y - this.#offset.y) * ratio,
      scale,
    );
  }

  showActualSize(): void {
    this.zoom(1 / this.#scale);
  }

  #pan(dx: number, dy: number): void {
    this.#place(this.#offset.x + dx, this.#offset.y + dy, this.#scale);
  }

  #place(x: number, y: number, scale: number): void {
    this.#offset = { x, y };
    this.#scale = scale;
    this.#fitted = false;
    this.#sheet.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.#onZoom(scale);
  }

  #locate({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels =
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    // A pinch on a touchpad arrives as small wheel steps with the control key.
    const pixelsPerStep = event.ctrlKey ? 25 : 120;
    this.zoom(ZOOM_STEP ** clamp(-pixels / pixelsPerStep, -1, 1), this.#locate(event));
  }

  #drag(event: PointerEvent): void {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#locate(event);
    if (!this.#frame.hasPointerCapture(event.pointerId) && distance(from, to) < DRAG_THRESHOLD) return;
    this.#frame.setPointerCapture(event.pointerId);
    this.#frame.classList.add("panning");
    this.#pointers.set(event.pointerId, to);

    const otherFinger = [...this.#pointers.values()].find((point) => point !== to);
    if (!otherFinger) return this.#pan(to.x - from.x, to.y - from.y);
    this.zoom(distance(to, otherFinger) / Math.max(distance(from, otherFinger), 1), otherFinger);
  }

  #release(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    this.#frame.classList.remove("panning");
  }

  #key(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      ArrowLeft: () => this.#pan(KEY_STEP, 0),
      ArrowRight: () => this.#pan(-KEY_STEP, 0),
      ArrowUp: () => this.#pan(0, KEY_STEP),
      ArrowDown: () => this.#pan(0, -KEY_STEP),
      "+": () => this.zoom(ZOOM_STEP),
      "=": () => this.zoom(ZOOM_STEP),
      "-": () => this.zoom(1 / ZOOM_STEP),
      "0": () => this.fit(),
      "1": () => this.showActualSize(),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** Tab can reach a node that lies outside the frame. */
  #bringIntoView(focused: Element): void {
    if (!focused.matches(":focus-visible")) return;
    const frame = this.#frame.getBoundingClientRect();
    const box = focused.getBoundingClientRect();
    if (
      box.left >= frame.left &&
      box.right <= frame.right &&
      box.top >= frame.top &&
      box.bottom <= frame.bottom
    )
      return;
    this.#pan(
      (frame.left + frame.right - box.left - box.right) / 2,
      (frame.top + frame.bottom - box.top - box.bottom) / 2,
    );
  }
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
