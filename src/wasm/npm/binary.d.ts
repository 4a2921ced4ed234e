// src/wasm/assemble.ts writes binary.js from the compiled module.

/** The WebAssembly module, gzipped, in Base64. */
export const packed: string;
export const version: string;
/** The version of dot whose sizes and output sugi follows. */
export const dotVersion: string;
export const formats: readonly string[];
/** In the order of `sugi_limit`. */
export const limitNames: readonly string[];
