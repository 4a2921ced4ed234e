// Finishes the npm package, once tsc has compiled its sources. Run from the checkout's root.
// usage: node assemble.js MODULE.wasm EMSCRIPTEN_FOLDER PACKAGE_FOLDER
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { minifySync } from "vite";
import { Instance, type Pointer } from "./npm/instance.js";

function minify(path: string): void {
  const { code, errors } = minifySync(path, readFileSync(path, "utf8"), { module: true });
  if (errors[0]) throw new Error(`${path}: ${errors[0].message}`);
  writeFileSync(path, code);
}

const [modulePath, emscripten, folder] = process.argv.slice(2) as [string, string, string];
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
  packed: gzipSync(binary, { level: 9 }).toString("base64"),
};

rmSync(folder, { recursive: true, force: true });
cpSync(fileURLToPath(new URL("npm", import.meta.url)), join(folder, "lib"), { recursive: true });
for (const name of readdirSync(join(folder, "lib"))) {
  if (name.endsWith(".js")) minify(join(folder, "lib", name));
}
chmodSync(join(folder, "lib/cli.js"), 0o755);
writeFileSync(
  join(folder, "lib/binary.js"),
  Object.entries(constants)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`)
    .join(""),
);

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
