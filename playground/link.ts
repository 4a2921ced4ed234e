// A link's fragment holds the switches and, as `dot`, the text: raw deflate in URL-safe Base64.
// Browsers never send a fragment to the server.

export interface Shared {
  source: string;
  settings: URLSearchParams;
}

function transform(data: BlobPart, stream: GenericTransformStream): Response {
  return new Response(new Blob([data]).stream().pipeThrough(stream));
}

export async function encodeFragment({ source, settings }: Shared): Promise<string> {
  const packed = new Uint8Array(await transform(source, new CompressionStream("deflate-raw")).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const fields = new URLSearchParams(settings);
  fields.set("dot", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  return `#${fields}`;
}

/** Resolves to undefined if the fragment holds no graph, and rejects if it holds a damaged one. */
export async function decodeFragment(fragment: string): Promise<Shared | undefined> {
  const settings = new URLSearchParams(fragment.slice(1));
  const base64 = settings.get("dot")?.replaceAll("-", "+").replaceAll("_", "/");
  if (base64 === undefined) return undefined;
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return { source: await transform(packed, new DecompressionStream("deflate-raw")).text(), settings };
}
