// src/wasm/assemble.ts writes binary.js from the compiled module.

/** The WebAssembly module, one byte in each character. */
export const binary: string;
export const version: string;
export const formats: readonly string[];
