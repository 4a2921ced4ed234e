// Keeps the address a link to the work, and lets a reload find what the address does not hold yet.
import { attempt, type Drafts } from "./drafts.js";
import { decodeLink, encodeLink, type Link } from "./link.js";
import type { Work } from "./work.js";

/** Browsers refuse a page that rewrites its address too often. */
const DELAY_MS = 400;
/** In sessionStorage. A busy browser may reload a page with an older state of its history's entry. */
const LATEST_NOTE = "sugi-work";

function latestNote(): Work | null {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation?.type !== "reload") return null;
  return attempt(() => JSON.parse(sessionStorage.getItem(LATEST_NOTE) ?? "null") as Work | null) ?? null;
}

export class Address {
  readonly #drafts: Drafts;
  #timer?: number;
  #updates = 0;
  #reloaded = latestNote();

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  /** Resolves to undefined if the page was opened without a graph, and rejects for a damaged link. */
  async read(): Promise<Work | undefined> {
    this.hold();
    const noted = this.#reloaded ?? (history.state as Work | null);
    this.#reloaded = null;
    if (noted?.draft) return this.#drafts.open(noted.draft) ?? decodeLink(location.hash);
    const linked = await decodeLink(location.hash).catch((error) =>
      noted ? undefined : Promise.reject(error),
    );
    return noted ? { ...noted, layout: linked?.source === noted.source ? linked.layout : undefined } : linked;
  }

  /** Notes in the history's entry which work this is. Unlike the link, that is done at once. */
  note({ draft, name, source, settings }: Work, fragment?: string): void {
    const note = draft ? { draft } : { name, source, settings };
    attempt(() => {
      sessionStorage.removeItem(LATEST_NOTE);
      sessionStorage.setItem(LATEST_NOTE, JSON.stringify(note));
    });
    history.replaceState(note, "", fragment);
  }

  async update(work: Work): Promise<Link> {
    const update = this.hold();
    const link = await encodeLink(work);
    if (update === this.#updates) this.note(work, link.fragment);
    return link;
  }

  updateSoon(work: Work): void {
    this.hold();
    this.#timer = window.setTimeout(() => this.update(work), DELAY_MS);
  }

  /** Drops the updates that are on their way. */
  hold(): number {
    clearTimeout(this.#timer);
    return ++this.#updates;
  }
}
