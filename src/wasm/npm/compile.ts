import { packed } from "./binary.js";

let compiled: Promise<WebAssembly.Module> | undefined;

function unpack(base64: string): Promise<ArrayBuffer> {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * The module travels inside a script, so that no bundler or server needs to know of it. It is gzipped first,
 * because Base64 hides repeats from a server's compression.
 */
export function compile(): Promise<WebAssembly.Module> {
  return (compiled ??= unpack(packed).then((bytes) => WebAssembly.compile(bytes)));
}
