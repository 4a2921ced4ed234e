// Another build of sugi must write what the native one writes.
//   SUGI     the native program
//   OTHER    the command that runs the other build; words are separated by spaces
//   FORMATS  what to compare, separated by spaces
//   GRAPHS   a folder of .dot and .gv files; by default, all that the checkout holds
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";
import { graphs } from "../../support/graphs.js";

const { SUGI, OTHER, FORMATS = "svg cmapx json xdot plain" } = process.env;
const formats = FORMATS.split(" ");

/** The exit status, and every file in the folder afterwards. */
function drawAll([program, ...words], flags) {
  const folder = mkdtempSync(join(tmpdir(), "sugi-same-"));
  try {
    const names = graphs.map((graph, index) => `${index}-${basename(graph)}`);
    graphs.forEach((graph, index) => copyFileSync(graph, join(folder, names[index])));
    const args = [...words, "-q", ...flags, ...formats.map((format) => `-T${format}`), "-O", ...names];
    const { status, error, stderr } = spawnSync(program, args, { cwd: folder, encoding: "utf8" });
    assert.ifError(error);
    const files = new Map(
      readdirSync(folder)
        .sort()
        .map((name) => [name, readFileSync(join(folder, name))]),
    );
    assert.ok(files.size > graphs.length, `${program} wrote nothing: ${stderr}`);
    return { status, files };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const flags of [
  [],
  ["-Gmaxwidth=400", "-Ghighlight=true", "-Gtheme=auto", "-Gaccessible=true"],
  ["-Gsplines=ortho", "-Grankdir=LR", "-Gcompact=true", "-Gtheme=dark"],
]) {
  test(`${graphs.length} graphs give the same ${formats.join(", ")} with ${flags.join(" ") || "no flags"}`, () => {
    const native = drawAll([SUGI], flags);
    const other = drawAll(OTHER.split(" "), flags);
    assert.deepEqual([...other.files.keys()], [...native.files.keys()]);
    const different = [...native.files].filter(([name, bytes]) => !bytes.equals(other.files.get(name)));
    assert.deepEqual(
      different.map(([name]) => name),
      [],
    );
    assert.equal(other.status, native.status);
  });
}
