// Finishes the npm package, once tsc has compiled its sources. Run from the checkout's root.
// usage: node assemble.js MODULE.wasm EMSCRIPTEN_FOLDER PACKAGE_FOLDER
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, minifySync, type Rolldown } from "vite";
import { Instance, type Pointer } from "./npm/instance.js";

function minify(path: string): void {
  const { code, errors } = minifySync(path, readFileSync(path, "utf8"), { module: true });
  if (errors[0]) throw new Error(`${path}: ${errors[0].message}`);
  writeFileSync(path, code);
}

const [linkedPath, emscripten, folder] = process.argv.slice(2) as [string, string, string];

// In the order of their names the instances of a template lie together, where gzip finds their repeats.
const modulePath = fileURLToPath(new URL("sugi.wasm", import.meta.url));
const features = "exception-handling bulk-memory nontrapping-float-to-int multivalue reference-types".split(
  " ",
);
execFileSync(join(process.env.EM_BINARYEN_ROOT as string, "bin/wasm-opt"), [
  ...features.map((feature) => `--enable-${feature}`),
  ...["--reorder-functions-by-name", "--strip-debug", linkedPath, "-o", modulePath],
]);
const binary = readFileSync(modulePath);
const instance = new Instance(new WebAssembly.Module(binary));
const version = instance.text(instance.c.sugi_version());

function listed(nameAt: (index: number) => Pointer): string[] {
  const names: string[] = [];
  for (let name; (name = nameAt(names.length));) names.push(instance.text(name));
  return names;
}

const constants = {
  version,
  dotVersion: instance.text(instance.c.sugi_dot_version()),
  formats: listed(instance.c.sugi_format),
  limitNames: listed(instance.c.sugi_limit_name),
  // Zopfli writes ordinary gzip, but smaller than zlib does.
  packed: execFileSync("zopfli", ["--i3", "-c", modulePath], { maxBuffer: binary.length }).toString("base64"),
};

rmSync(folder, { recursive: true, force: true });
cpSync(fileURLToPath(new URL("npm", import.meta.url)), join(folder, "lib"), { recursive: true });
for (const name of readdirSync(join(folder, "lib"))) {
  if (name.endsWith("types.js")) rmSync(join(folder, "lib", name));
  else if (name.endsWith(".js")) minify(join(folder, "lib", name));
  else cpSync(join(folder, "lib", name), join(folder, "cjs", name));
}
cpSync(fileURLToPath(new URL("command", import.meta.url)), join(folder, "command"), {
  recursive: true,
  filter: (path) => !path.endsWith(".d.ts"),
});
chmodSync(join(folder, "command/sugi.js"), 0o755);
writeFileSync(
  join(folder, "lib/binary.js"),
  Object.entries(constants)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`)
    .join(""),
);

async function bundle(entries: string[], output: Rolldown.OutputOptions, alias = {}): Promise<void> {
  const input = entries.map((name) => resolve(folder, "lib", name));
  const rolldownOptions = {
    input,
    output,
    external: /^node:/,
    preserveEntrySignatures: "allow-extension" as const,
  };
  await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias },
    build: { outDir: resolve(folder), emptyOutDir: false, modulePreload: false, rolldownOptions },
  });
}

await bundle(["index.js"], { format: "iife", name: "sugi", entryFileNames: "sugi.global.js" });
await bundle(
  ["index.js", "hpcc.js"],
  {
    format: "cjs",
    entryFileNames: "cjs/[name].js",
    chunkFileNames: "cjs/shared.js",
    // Jest's jsdom hides these two as well.
    postBanner: '"use strict";const{TextEncoder,TextDecoder}=require("node:util");',
  },
  { "./unpack.js": fileURLToPath(new URL("unpack-in-node.js", import.meta.url)) },
);
writeFileSync(join(folder, "cjs/package.json"), '{ "type": "commonjs" }\n');

const manifest = { ...JSON.parse(readFileSync("src/wasm/npm/package.json", "utf8")), version };
writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
cpSync("docs/javascript.md", join(folder, "README.md"));
cpSync("LICENSE", join(folder, "LICENSE"));
for (const [name, source] of Object.entries({
  "sugi.txt": "LICENSE",
  "THIRD_PARTY.md": "THIRD_PARTY.md",
  "DejaVu.txt": "fonts/LICENSE-DejaVu.txt",
  "Liberation.txt": "fonts/LICENSE-Liberation.txt",
  "Emscripten.txt": join(emscripten, "LICENSE"),
  "musl.txt": join(emscripten, "system/lib/libc/musl/COPYRIGHT"),
})) {
  cpSync(source, join(folder, "licenses", name));
}
