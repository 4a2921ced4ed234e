import { packed } from "./binary.js";
import { unpack } from "./unpack.js";

let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * The module travels inside a script, so that no bundler or server needs to know of it. It is gzipped first,
 * because Base64 hides repeats from a server's compression.
 */
export function compile(): Promise<WebAssembly.Module> {
  return (compiled ??= unpack(packed).then((bytes) => WebAssembly.compile(bytes)));
}
