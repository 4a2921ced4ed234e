// Cuts a large SVG into several that lie on top of each other, so that the page can take in one at a time.

/** A drawing of up to this many elements stays whole. */
const MOST_WHOLE_ELEMENTS = 1600;
const SLICE_ELEMENTS = 1000;

const OBJECT = /^<g(?: [^>]*)? class="(node|edge|cluster)[ "]/;

export interface Picture {
  slices: string[];
  nodes: number;
  edges: number;
  bytes: number;
}

/** A browser takes seconds to match the rules of `highlight` in a large drawing; highlight.ts stands in. */
function withoutHighlightRules(markup: string): string {
  const kept = (rules: string): string[] =>
    rules.split(/(?<=\})/).filter((rule) => !/:hover|--_lit/.test(rule));
  return markup
    .replace(/(?<=<style>)[^<]*/, (rules) => kept(rules).join(""))
    .replace(/<g class="_dim"[^]*?<\/g>/, "");
}

/** Cuts only before a node, edge or cluster. Each slice opens the groups again that were open there. */
function cut(markup: string): string[] {
  const slices: string[] = [];
  const open: string[] = [];
  let [opening, start, elements] = ["", 0, 0];
  for (const { 0: tag, 1: name, index } of markup.matchAll(/<(\/g|\w+)[^>]*>/g)) {
    if (elements >= SLICE_ELEMENTS && OBJECT.test(tag)) {
      slices.push(`${opening}${markup.slice(start, index)}${"</g>".repeat(open.length - 1)}</svg>`);
      [opening, start, elements] = [open.join(""), index, 0];
    }
    if (name === "/g") open.pop();
    else elements++;
    if (name === "svg" || name === "g") open.push(tag);
  }
  return [...slices, opening + markup.slice(start)];
}

export function pictureOf(markup: string): Picture {
  const tags = markup.match(/<\w[^>]*>/g) ?? [];
  const kinds = tags.map((tag) => OBJECT.exec(tag)?.[1]);
  return {
    slices: tags.length <= MOST_WHOLE_ELEMENTS ? [markup] : cut(withoutHighlightRules(markup)),
    nodes: kinds.filter((kind) => kind === "node").length,
    edges: kinds.filter((kind) => kind === "edge").length,
    bytes: new Blob([markup]).size,
  };
}
