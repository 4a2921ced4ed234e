// Tells what may be written at the cursor. The editor's syntax tree cannot, since the statement is unfinished.
import type { Kind } from "./vocabulary.js";

/** Comments, strings and HTML labels may be unfinished. Markup nests one deep: tags within the outer brackets. */
const TOKEN =
  /\/\/.*|#.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\]|\\[^])*"?|<(?:[^<>]|<[^<>]*>?)*>?|-[->]|[\p{L}\p{N}_.-]+|\S/gu;
const COMMENT = /^(\/[/*]|#)/;
const OPEN_STRING = /^"(?:[^"\\]|\\[^])*$/;

export interface Situation {
  kind: Kind;
  /** The attribute whose value is being written. Without it, a name is. */
  attribute?: string;
  inList: boolean;
}

/** Follows the tokens only as far as to know whose attributes come next. */
class Reader {
  last = "";
  before = "";
  /** Whose attributes the open brackets hold. */
  list?: Kind;
  readonly #scopes: { kind: Kind; inEdge: boolean }[] = [];
  #lastList: Kind = "N";
  #inEdge = false;

  get scope(): Kind | undefined {
    return this.#scopes.at(-1)?.kind;
  }

  /** Whether the next token must belong to the same statement. */
  get continues(): boolean {
    return /^(->|--|[:,+]|subgraph)$/i.test(this.last);
  }

  take(token: string): void {
    if (token === "]") this.list = undefined;
    else if (token === "[") this.list = this.#lastList = this.#owner();
    else if (!this.list) this.#takeInStatement(token);
    [this.last, this.before] = [token, this.last];
  }

  #owner(): Kind {
    const last = this.last.toLowerCase();
    if (last === "]") return this.#lastList;
    if (last === "graph") return this.scope ?? "G";
    return last === "edge" || this.#inEdge ? "E" : "N";
  }

  #takeInStatement(token: string): void {
    if (token === "{") {
      const isNamed = /^subgraph$/i.test(this.before);
      const kind = isNamed && /^"?cluster/i.test(this.last) ? "C" : "S";
      this.#scopes.push({
        kind: this.scope ? kind : "G",
        inEdge: this.#inEdge && (isNamed || this.continues),
      });
      this.#inEdge = false;
    } else if (token === "}") {
      this.#inEdge = this.#scopes.pop()?.inEdge ?? false;
    } else if (token === "->" || token === "--") {
      this.#inEdge = true;
    } else if (!/^[:,+]$/.test(token) && !this.continues) {
      this.#inEdge = false;
    }
  }
}

/** `text` ends where a word starts. Gives undefined if that word is no attribute or value. */
export function situationAfter(text: string): Situation | undefined {
  const reader = new Reader();
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (!COMMENT.test(token)) reader.take(token);
    else if (index + token.length === text.length && !token.endsWith("*/")) return undefined;
  }
  const { last, before, list, scope, continues } = reader;
  const [kind, inList] = [list ?? scope, list !== undefined];
  if (!kind) return undefined;
  if (last === "=") return { kind, attribute: before, inList };
  if (OPEN_STRING.test(last)) {
    const attribute = /(\w+)\s*=\s*"[\w\s,:]*$/.exec(text.slice(-last.length - 80))?.[1];
    return before === "=" && attribute ? { kind, attribute, inList } : undefined;
  }
  const inLabel = last.startsWith("<") && last.split("<").length !== last.split(">").length;
  return inLabel || (continues && !inList) ? undefined : { kind, inList };
}
