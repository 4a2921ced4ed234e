// A link's fragment holds the switches, the text as `dot`, and perhaps its drawing as `layout`. Those two are
// raw deflate in URL-safe Base64. Browsers never send a fragment to the server.
import type { Work } from "./work.js";

/** Firefox refuses an address of 1 MiB. */
const MOST_CHARACTERS = 1_000_000;
/** Browsers compress on the page's thread, so they get this many bytes at a time. */
const STEP_BYTES = 1 << 16;

export interface Link {
  fragment: string;
  /** What was too large for it. */
  lacks?: "layout" | "source";
}

async function pack(text: string): Promise<string> {
  const bytes = new TextEncoder().encode(text);
  const { readable, writable } = new CompressionStream("deflate-raw");
  const compressed = new Response(readable).arrayBuffer();
  const writer = writable.getWriter();
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    if (at > 0) await new Promise((resume) => setTimeout(resume));
    await writer.write(bytes.subarray(at, at + STEP_BYTES));
  }
  await writer.close();
  const packed = new Uint8Array(await compressed);
  let binary = "";
  for (let at = 0; at < packed.length; at += 4096)
    binary += String.fromCharCode(...packed.subarray(at, at + 4096));
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(base64: string): Promise<string> {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const parts: BlobPart[] = [];
  for (let part; !(part = await reader.read()).done;) parts.push(part.value);
  return new Blob(parts).text();
}

export async function encodeLink({ source, settings, layout }: Work): Promise<Link> {
  const fragment = `#${settings}${settings && "&"}dot=${await pack(source)}`;
  if (fragment.length > MOST_CHARACTERS) return { fragment: "#", lacks: "source" };
  const whole = layout ? `${fragment}&layout=${await pack(layout)}` : fragment;
  return whole.length > MOST_CHARACTERS ? { fragment, lacks: "layout" } : { fragment: whole };
}

/**
 * Resolves to undefined if the fragment holds no graph, and rejects if it holds a damaged one. The layout comes
 * last, so a link that is cut short there still gives its text.
 */
export async function decodeLink(fragment: string): Promise<Work | undefined> {
  const fields = new URLSearchParams(fragment.slice(1));
  const [source, layout] = [fields.get("dot"), fields.get("layout")];
  if (source === null) return undefined;
  for (const name of ["dot", "layout"]) fields.delete(name);
  const work: Work = { source: await unpack(source), settings: String(fields) };
  if (layout) work.layout = await unpack(layout).catch(() => undefined);
  return work;
}
