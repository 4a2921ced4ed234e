import { packed, size } from "./binary.js";
import { unpack } from "./lzma.js";

let compiled: Promise<WebAssembly.Module> | undefined;

function fromBase64(text: string): Uint8Array {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/**
 * The module travels inside a script, so that no bundler or server needs to know of it. It is packed with
 * LZMA, which makes the download a sixth smaller than gzip alone does.
 */
export function compile(): Promise<WebAssembly.Module> {
  return (compiled ??= WebAssembly.compile(unpack(fromBase64(packed), size)));
}
