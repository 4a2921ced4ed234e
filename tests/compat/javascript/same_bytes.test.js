// The library must write what the native program writes, for the graphs of the checkout or of the folder GRAPHS.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { instance } from "../../../build-wasm/npm/lib/index.js";
import { graphs } from "../../support/graphs.js";
import { scratch, SUGI } from "../../support/npm.js";

const FORMATS = ["svg", "cmapx", "json", "xdot", "plain"];
const sugi = await instance();

// The attributes go into the text, since flags override a graph and the library's options do not.
function withStatements(path, statements) {
  const text = readFileSync(path, "latin1");
  return Buffer.from(text.replace(/\}(?=[^}]*$)/, `\n${statements}}`), "latin1");
}

for (const statements of [
  "",
  "maxwidth=400 highlight=true theme=auto accessible=true",
  "splines=ortho rankdir=LR compact=true theme=dark",
]) {
  test(`${graphs.length} graphs give the same ${FORMATS.join(", ")} with ${statements || "nothing added"}`, () => {
    const cwd = mkdtempSync(join(scratch, "same-"));
    const inputs = graphs.map((path) => withStatements(path, statements));
    inputs.forEach((bytes, index) => writeFileSync(join(cwd, `${index}`), bytes));
    spawnSync(SUGI, ["-q", ...FORMATS.map((format) => `-T${format}`), "-O", ...Object.keys(inputs)], { cwd });
    assert.ok(readdirSync(cwd).length > graphs.length * FORMATS.length, "too few graphs were drawn");

    const different = inputs.flatMap((bytes, index) => {
      const { output } = sugi.renderFormats(bytes, FORMATS);
      return FORMATS.filter((format) => {
        const file = join(cwd, `${index}.${format}`);
        return output?.[format] !== (existsSync(file) ? readFileSync(file, "utf8") : undefined);
      }).map((format) => `${graphs[index]} as ${format}`);
    });
    assert.deepEqual(different, []);
  });
}
