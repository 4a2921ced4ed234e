// madge, which asks gvpr for its version and then runs dot, with nothing but sugi's links on PATH.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const sugi = process.env.SUGI ?? join(import.meta.dirname, "../../../build/sugi");
const folder = mkdtempSync(join(tmpdir(), "sugi-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "main.js"), 'import "./store.js";\nimport "./view.js";\n');
writeFileSync(join(folder, "view.js"), 'import "./store.js";\n');
writeFileSync(join(folder, "store.js"), "");

function madge(flag, image) {
  const program = join(import.meta.dirname, "node_modules/madge/bin/cli.js");
  return spawnSync(process.execPath, [program, "--image", image, "main.js"], {
    cwd: folder,
    env: { PATH: execFileSync(sugi, [flag], { encoding: "utf8" }).trim() },
    encoding: "utf8",
  });
}

test("with --dot-path=all it draws the modules and their imports", () => {
  assert.equal(madge("--dot-path=all", "graph.svg").status, 0);
  const svg = readFileSync(join(folder, "graph.svg"), "utf8");
  assert.match(svg, /\(sugi /);
  assert.deepEqual(svg.match(/\w+\.js(?=<\/text>)/g).sort(), ["main.js", "store.js", "view.js"]);
  assert.equal(svg.match(/class="edge"/g).length, 3);
  assert.equal(madge("--dot-path=all", "graph.png").status, 0);
  assert.equal(readFileSync(join(folder, "graph.png"), "latin1").slice(1, 4), "PNG");
});

test("with --dot-path alone it misses gvpr", () => {
  const { status, stdout, stderr } = madge("--dot-path", "graph.svg");
  assert.equal(status, 1);
  assert.match(stdout + stderr, /gvpr/);
});
