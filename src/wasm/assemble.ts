// Finishes the npm package, once tsc has compiled its sources. Run from the checkout's root.
// usage: node assemble.js MODULE.wasm EMSCRIPTEN_FOLDER PACKAGE_FOLDER
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { minifySync } from "vite";
import { unpack } from "./npm/lzma.js";
import { Machine } from "./npm/machine.js";

function pack(bytes: Buffer): Buffer {
  const packed = execFileSync(
    "xz",
    ["--format=raw", "--lzma1=preset=9e,dict=4MiB,lc=3,lp=0,pb=0", "--stdout"],
    { input: bytes },
  );
  if (!bytes.equals(unpack(packed, bytes.length))) throw new Error("The module does not survive packing");
  return packed;
}

function minify(path: string): void {
  const { code, errors } = minifySync(path, readFileSync(path, "utf8"), { module: true });
  if (errors[0]) throw new Error(`${path}: ${errors[0].message}`);
  writeFileSync(path, code);
}

const [modulePath, emscripten, folder] = process.argv.slice(2) as [string, string, string];
const binary = readFileSync(modulePath);
const machine = new Machine(new WebAssembly.Module(binary));
const version = machine.text(machine.c.sugi_version());
const formats: string[] = [];
for (let name; (name = machine.c.sugi_format(formats.length));) formats.push(machine.text(name));

rmSync(folder, { recursive: true, force: true });
cpSync(fileURLToPath(new URL("npm", import.meta.url)), join(folder, "lib"), { recursive: true });
for (const name of readdirSync(join(folder, "lib"))) {
  if (name.endsWith(".js")) minify(join(folder, "lib", name));
}
chmodSync(join(folder, "lib/cli.js"), 0o755);
writeFileSync(
  join(folder, "lib/binary.js"),
  `export const version = ${JSON.stringify(version)};\n` +
    `export const formats = ${JSON.stringify(formats)};\n` +
    `export const size = ${binary.length};\n` +
    `export const packed = "${pack(binary).toString("base64")}";\n`,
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
