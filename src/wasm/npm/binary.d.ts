// src/wasm/assemble.ts writes binary.js from the compiled module.

/** The WebAssembly module, as LZMA in Base64. */
export const packed: string;
/** Its bytes when unpacked. */
export const size: number;
export const version: string;
export const formats: readonly string[];
