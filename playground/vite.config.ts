import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  resolve: { alias: { sugi: fileURLToPath(new URL("../build-wasm/npm/lib/index.js", import.meta.url)) } },
  worker: { format: "es" },
  build: {
    outDir: "../build-wasm/playground",
    emptyOutDir: true,
    license: { fileName: "licenses/editor.md" },
    modulePreload: false,
  },
  preview: { host: "localhost" },
});
