// `npx sugi` must behave as the native program does: the same status, standard output and files.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../../build-wasm/npm/lib/cli.js", import.meta.url));

const FILES = {
  "a.dot": 'digraph { rankdir=LR; node [shape=box]; a -> b; b [URL="javascript:go()"] }',
  "two.dot": "digraph { a } graph { b }",
  "bad.dot": "digraph { a -> }",
  "warns.dot": "digraph { a [shape=blob] }",
  "markup.dot": "digraph { a [label=<<b>open>] }",
  "neato.dot": "graph { layout=neato; a -- b }",
  "image.dot": 'graph { a [image="i.svg"] }',
  "i.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="90pt" height="50pt"/>',
  "earlier.dot": 'digraph { r [pos="50,90"]; x [pos="90,18"]; y [pos="10,18"] }',
  "kept.svg": "earlier",
};

function run(program, line, input = "digraph { r -> x; r -> y }") {
  const cwd = mkdtempSync(join(tmpdir(), "sugi-npx-"));
  try {
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
    symlinkSync("kept.svg", join(cwd, "link.svg"));
    const { status, stdout, stderr } = spawnSync(program, line.split(" "), { cwd, input, encoding: "utf8" });
    const files = Object.fromEntries(
      readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "utf8")]),
    );
    return { status, stdout, stderr, files };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

for (const line of [
  "a.dot -Tsvg -o a.svg -Tcmapx -oa.map -Tplain",
  "-Tsvg:svg:core -Tjson -O a.dot bad.dot two.dot",
  "-Tsvg -O",
  "-Tsvg -o link.svg a.dot",
  "-Tsvg -o kept.svg bad.dot",
  "-Tplain -o out.txt two.dot",
  "-Grankdir=BT -Nshape=circle -Elabel=a=b -Nfixedsize -y -n1 a.dot",
  "-Tsvg warns.dot image.dot",
  "-q -Kneato --layered -Tsvg warns.dot neato.dot",
  "--like earlier.dot --effort 2 -Tplain",
  "--drop-script-urls -Acolor=red -Tsvg -o 1.svg -o 2.svg a.dot",
  "--drop-script-urls=false -Tsvg -Tjson a.dot",
  "--drop-script-urls=no a.dot",
  "-Tsvg -Tjson -Txdot -Tcanon a.dot",
  "-q -Tsvg -o kept.svg markup.dot",
  "--limit nodes=1 a.dot",
  "-Tcanon neato.dot",
  "-V",
  "--version",
]) {
  test(`sugi ${line}`, () => assert.deepEqual(run(CLI, line), run(process.env.SUGI, line)));
}

for (const [line, message] of [
  ["missing.dot", /missing\.dot/],
  ["missing.dot a.dot", /missing\.dot/],
  ["-Tsvg -o nowhere/a.svg a.dot", /nowhere\/a\.svg/],
  ["-Kneato a.dot", /layered/],
  ["-Tfig a.dot", /"fig" not recognized/],
  ["-Tsvg: a.dot", /"svg:" not recognized. Use one of: svg:svg:core/],
  ["-P a.dot", /plug-ins/],
  ["-qv --like a.dot a.dot", /^Error: a.dot: the earlier drawing cannot be used/],
  ["-Z a.dot", /-Z/],
]) {
  test(`sugi ${line} fails`, () => {
    const ours = run(CLI, line);
    assert.match(ours.stderr, message);
    assert.deepEqual({ ...ours, stderr: "" }, { ...run(process.env.SUGI, line), stderr: "" });
  });
}

test("a picture format names the native program", () => {
  const { status, stderr } = run(CLI, "-Tpng a.dot");
  assert.equal(status, 1);
  assert.match(stderr, /native sugi/);
});
