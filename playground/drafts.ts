// Keeps what the user has typed or opened in localStorage, which unlike IndexedDB has written when it returns.
import type { Work } from "./work.js";

const DRAFT = "sugi-draft:";
/** Layouts lie apart: they are large, and give way when storage is full. */
const LAYOUT = "sugi-layout:";

export interface Draft extends Work {
  draft: string;
  /** Of the last change, in milliseconds since 1970. */
  time: number;
}

/** Storage may be blocked or full. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function idsOf(prefix: string): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

function read(id: string): Draft | undefined {
  const stored = attempt(() => JSON.parse(localStorage.getItem(DRAFT + id) ?? "") as Draft);
  return typeof stored?.source === "string" ? { ...stored, draft: id } : undefined;
}

function write(key: string, value: string): boolean {
  const set = (): true => (localStorage.setItem(key, value), true);
  if (attempt(set)) return true;
  for (const id of idsOf(LAYOUT)) localStorage.removeItem(LAYOUT + id);
  return attempt(set) ?? false;
}

export class Drafts {
  /** The text that this tab last saw in each work's draft. Any other there is that of another tab. */
  readonly #seen = new WeakMap<Work, string>();

  /** The latest first. */
  list(): Draft[] {
    return idsOf(DRAFT)
      .flatMap((id) => read(id) ?? [])
      .sort((a, b) => b.time - a.time);
  }

  open(id: string): Work | undefined {
    const work = read(id);
    if (!work) return undefined;
    work.layout = localStorage.getItem(LAYOUT + id) ?? undefined;
    this.#seen.set(work, work.source);
    return work;
  }

  /** Returns whether the text is safe. */
  keep(work: Work): boolean {
    const { name, source, settings } = work;
    if (!source.trim()) return true;
    const id = this.#owns(work) ? work.draft : crypto.getRandomValues(new Uint32Array(2)).join("-");
    if (!write(DRAFT + id, JSON.stringify({ name, source, settings, time: Date.now() }))) return false;
    work.draft = id;
    this.#seen.set(work, source);
    return true;
  }

  keepLayout(work: Work): void {
    if (!this.#owns(work)) return;
    if (work.layout) write(LAYOUT + work.draft, work.layout);
    else localStorage.removeItem(LAYOUT + work.draft);
  }

  remove(id: string): void {
    for (const prefix of [DRAFT, LAYOUT]) localStorage.removeItem(prefix + id);
  }

  #owns(work: Work): boolean {
    return (
      work.draft !== undefined && this.#seen.has(work) && read(work.draft)?.source === this.#seen.get(work)
    );
  }
}
