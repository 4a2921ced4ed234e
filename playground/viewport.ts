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
/** A drawing that shrinks to this share of its area, or fills no more of the view, is fitted again. */
const LEAST_SHARE = 0.25;
export const ZOOM_STEP = 1.3;

interface Point {
  x: number;
  y: number;
}

interface Placement extends Point {
  scale: number;
}

/** Pans and zooms a sheet inside a frame by mouse, touch and keyboard. Fits it until the user moves it. */
export class Viewport {
  readonly #frame: HTMLElement;
  readonly #onZoom: (scale: number) => void;
  readonly #pointers = new Map<number, Point>();
  #sheet?: HTMLElement;
  #offset: Point = { x: 0, y: 0 };
  #scale = 1;
  #fitted = true;

  constructor(frame: HTMLElement, onZoom: (scale: number) => void) {
    this.#frame = frame;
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
    new ResizeObserver(() => this.#fitted && this.fit()).observe(frame);
  }

  /** Places a sheet that is not shown yet, since a browser lays all text out again when its scale changes. */
  prepare(sheet: HTMLElement, isNew: boolean): void {
    const fits = this.#mustFit(sheet, isNew);
    transform(sheet, fits ? this.#fitting(sheet) : { ...this.#offset, scale: this.#scale });
  }

  /** Takes over the next sheet, where the last one was unless that would lose it from view. */
  show(sheet: HTMLElement, isNew: boolean): void {
    const fits = this.#mustFit(sheet, isNew);
    this.#sheet = sheet;
    if (fits) this.fit();
    else this.#pan(0, 0);
  }

  fit(): void {
    if (!this.#sheet?.isConnected) return;
    const { x, y, scale } = this.#fitting(this.#sheet);
    this.#place(x, y, scale);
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

  #mustFit(sheet: HTMLElement, isNew: boolean): boolean {
    if (isNew || this.#fitted || !this.#sheet) return true;
    const area = ({ offsetWidth, offsetHeight }: HTMLElement): number => offsetWidth * offsetHeight;
    const seen = ({ offsetWidth, offsetHeight }: HTMLElement): number =>
      overlap(this.#offset.x, offsetWidth * this.#scale, this.#frame.clientWidth) *
      overlap(this.#offset.y, offsetHeight * this.#scale, this.#frame.clientHeight);
    return area(sheet) <= LEAST_SHARE * area(this.#sheet) || seen(sheet) <= LEAST_SHARE * seen(this.#sheet);
  }

  #fitting({ offsetWidth, offsetHeight }: HTMLElement): Placement {
    const width = this.#frame.clientWidth;
    const height = this.#frame.clientHeight - CONTROLS_HEIGHT;
    const fitting = Math.min(
      (width - 2 * FIT_MARGIN) / offsetWidth,
      (height - 2 * FIT_MARGIN) / offsetHeight,
    );
    const scale = clamp(fitting, LEAST_SCALE, MOST_FITTED_SCALE);
    return { x: (width - offsetWidth * scale) / 2, y: (height - offsetHeight * scale) / 2, scale };
  }

  #pan(dx: number, dy: number): void {
    this.#place(this.#offset.x + dx, this.#offset.y + dy, this.#scale);
  }

  #place(x: number, y: number, scale: number): void {
    this.#offset = { x, y };
    this.#scale = scale;
    this.#fitted = false;
    if (this.#sheet) transform(this.#sheet, { x, y, scale });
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

function transform(sheet: HTMLElement, { x, y, scale }: Placement): void {
  sheet.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
}

/** How much of a stretch lies between 0 and `room`. */
function overlap(start: number, length: number, room: number): number {
  return clamp(start + length, 0, room) - clamp(start, 0, room);
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
