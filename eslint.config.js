import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["build/", "build-*/", "dist/"] },
  js.configs.recommended,
  { files: ["**/*.ts", "**/*.tsx"], extends: [typescript.configs.strict] },
  // A browser test runs in Node and hands functions to the page.
  { files: ["**/*.js", "**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
