// The picture's half of the page: it draws a work, and keeps the last good drawing while the text is faulty.
import type { Attributes, RenderError } from "sugi";
import { byId } from "./dom.js";
import { acceptPicks, withdrawLink } from "./picking.js";
import type { Paper } from "./paper.js";
import { Renderer } from "./renderer.js";
import { Sheets } from "./sheet.js";
import { showFigures, showState } from "./status.js";
import { Viewport } from "./viewport.js";
import type { Work } from "./work.js";
import type { Drawn, Job, Place } from "./worker.js";

/** A drawing that takes longer than this is announced. */
const SLOW_MS = 300;

export interface Drawing extends Drawn {
  work: Work;
  job: Job;
  /** The page's scheme, which a graph's own `theme=auto` follows. */
  isDark: boolean;
}

export interface Look {
  attributes: Attributes;
  staysPut: boolean;
  isDark: boolean;
}

export interface Listener {
  /** Follows each attempt to draw, with the text that was tried. */
  onProblems(problems: RenderError[], source: string): void;
  onDrawing(drawing: Drawing | undefined): void;
  onPick(place: Place, source: string): void;
}

/** theme=auto follows the system, but on this page the drawing should follow the page's own button. */
function onThisPage({ attributes: { theme, ...others }, isDark }: Look): Attributes {
  return theme === "dark" || (theme === "auto" && isDark) ? { ...others, theme: "dark" } : others;
}

export class View {
  readonly viewport = new Viewport(byId("viewport"), (scale) => {
    byId("zoom-reset").textContent = `${Math.round(scale * 100)}%`;
  });
  readonly #sheets = new Sheets(byId("viewport"), this.viewport);
  readonly #renderer = new Renderer();
  readonly #listener: Listener;
  #work?: Work;
  /** The last good drawing, and the one on the screen, which may lag behind it. */
  #drawing?: Drawing;
  #shown?: Drawing;
  #drawn: Promise<void> = Promise.resolve();
  #slowTimer?: number;

  constructor(listener: Listener) {
    this.#listener = listener;
    acceptPicks(byId("viewport"), this.#sheets, (order) => {
      const place = this.#shown?.places[order];
      if (place && this.#shown) listener.onPick(place, this.#shown.job.source);
    });
  }

  get paper(): Paper | undefined {
    return this.#sheets.paper;
  }

  /** The last good drawing, once all that has been typed has been tried. */
  async settled(): Promise<Drawing | undefined> {
    for (let awaited; awaited !== this.#drawn;) await (awaited = this.#drawn);
    return this.#drawing;
  }

  draw(work: Work, look: Look): void {
    this.#work = work;
    this.#drawn = this.#draw(work, look);
  }

  async #draw(work: Work, look: Look): Promise<void> {
    const job: Job = {
      source: work.source,
      formats: look.staysPut ? ["svg", "dot"] : ["svg"],
      options: { graphAttributes: onThisPage(look), like: look.staysPut ? work.layout : undefined },
    };
    this.#slowTimer ??= window.setTimeout(() => showState("Drawing…"), SLOW_MS);
    const outcome = await this.#renderer.render(job);
    if (!outcome || work !== this.#work) return;
    clearTimeout(this.#slowTimer);
    this.#slowTimer = undefined;

    const { errors, drawn } = outcome;
    if (!drawn && errors.some(({ message }) => message.startsWith("the earlier drawing"))) {
      work.layout = undefined;
      return this.draw(work, look);
    }
    this.#listener.onProblems(errors, job.source);
    // After a brace too many, what was drawn is only the start of the graph.
    const isFaulty =
      errors.some(({ message }) => message.startsWith("syntax error")) || (!drawn && errors.length > 0);
    const last = this.#drawing?.work;
    const keeps = isFaulty && (last?.origin ?? last) === (work.origin ?? work);
    byId("viewport").classList.toggle("stale", keeps);
    if (keeps) return showState("Showing the last valid graph");

    const before = this.#drawing;
    this.#drawing = drawn && { ...drawn, work, job, isDark: look.isDark };
    this.#listener.onDrawing(this.#drawing);
    if (this.#drawing) return void this.#show(this.#drawing, before);
    this.#sheets.clear();
    this.#shown = undefined;
    showState(isFaulty ? "Nothing to draw yet" : "Try digraph { a -> b }");
  }

  async #show(drawing: Drawing, before: Drawing | undefined): Promise<void> {
    const { work, svg, picture, milliseconds } = drawing;
    showFigures({ ...picture, milliseconds });
    if (before?.work === work && before.svg === svg && before.isDark === drawing.isDark) {
      // The picture that is shown, or on its way, stays; only the places in the text have changed.
      this.#drawing = Object.assign(before, drawing);
      return;
    }
    const prefersDark = drawing.job.options.graphAttributes?.theme === "dark";
    if (!(await this.#sheets.show(picture.slices, { isNew: this.#shown?.work !== work, prefersDark })))
      return;
    this.#shown = drawing;
    withdrawLink();
  }
}
