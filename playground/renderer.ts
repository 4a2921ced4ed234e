import type { Job, Outcome } from "./worker.js";

/** How long a drawing that is already out of date may hold up the next one. */
const PATIENCE_MS = 1500;

interface Request {
  job: Job;
  settle: (outcome: Outcome | undefined) => void;
}

/** Draws in a worker, one job at a time. Of the jobs that arrive meanwhile, only the last is run. */
export class Renderer {
  #worker?: Worker;
  #running?: Request;
  #waiting?: Request;
  #impatience?: number;

  /** Resolves to undefined if a later job took this one's place. */
  render(job: Job): Promise<Outcome | undefined> {
    return new Promise((settle) => {
      this.#waiting?.settle(undefined);
      this.#waiting = { job, settle };
      if (this.#running) this.#impatience ??= window.setTimeout(() => this.#abandon(undefined), PATIENCE_MS);
      else this.#startNext();
    });
  }

  #startNext(): void {
    this.#running = this.#waiting;
    this.#waiting = undefined;
    if (this.#running) (this.#worker ??= this.#spawn()).postMessage(this.#running.job);
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => this.#finish(data);
    worker.onerror = (event) => {
      const message = `sugi could not run: ${event.message || "its script did not load"}`;
      this.#abandon({ errors: [{ level: "error", message }] });
    };
    return worker;
  }

  #abandon(outcome: Outcome | undefined): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish(outcome);
  }

  #finish(outcome: Outcome | undefined): void {
    clearTimeout(this.#impatience);
    this.#impatience = undefined;
    this.#running?.settle(outcome);
    this.#startNext();
  }
}
