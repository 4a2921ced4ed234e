import { binary } from "./binary.js";

/** The module travels inside a script, so that no bundler or server needs to know of it. */
export function compile(): Promise<WebAssembly.Module> {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return WebAssembly.compile(bytes);
}
