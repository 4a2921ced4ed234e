// The commands of the npm packages must behave as the native program does, whichever program they start.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { HAS_WEBASSEMBLY, install, pack, scratch, SUGI } from "../../support/npm.js";

const GRAPH = "digraph { r -> x -> y; r -> y }";
const FILES = {
  "a.dot": 'digraph { rankdir=LR; node [shape=box]; a -> b; b [URL="javascript:go()"] }',
  "two.dot": "digraph { a } graph { b }",
  "bad.dot": "digraph { a -> }",
  "é 杉.dot": 'graph { a [image="i.svg", shape=blob] }',
  "i.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="90pt" height="50pt"/>',
  "kept.svg": "earlier",
  "main.c": '#ifdef __GNUC__\n#include "gnu.h"\n#else\n#include "other.h"\n#endif\n',
  "gnu.h": "",
  "other.h": "",
};

function filledFolder() {
  const folder = join(fs.mkdtempSync(join(scratch, "run-")), "files"); // a site is named after it
  fs.mkdirSync(folder);
  for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(join(folder, name), text);
  fs.chmodSync(join(folder, "kept.svg"), 0o666);
  fs.symlinkSync("kept.svg", join(folder, "link.svg"));
  fs.linkSync(join(folder, "i.svg"), join(folder, "twin.svg"));
  return folder;
}

/** All that a line of Bash leaves, with `commands` first on PATH. */
function outcome(commands, line) {
  const cwd = filledFolder();
  const env = { ...process.env, PATH: `${commands}:${process.env.PATH}`, XDG_CACHE_HOME: scratch };
  const { status, stdout, stderr } = spawnSync("bash", ["-c", line], {
    cwd,
    env,
    input: GRAPH,
    encoding: "latin1",
  });
  const files = {};
  for (const name of fs.readdirSync(cwd, { recursive: true })) {
    const { mode, nlink } = fs.lstatSync(join(cwd, name));
    files[name] = [
      mode,
      nlink,
      fs.statSync(join(cwd, name)).isFile() && fs.readFileSync(join(cwd, name), "latin1"),
    ];
  }
  return { status, stdout, stderr, files };
}

const tarballs = pack();
const projects = { "the native package": install(Object.values(tarballs)) };
if (HAS_WEBASSEMBLY) projects.WebAssembly = install([tarballs.sugi, tarballs["sugi-dot"]]);

const native = fs.mkdtempSync(join(scratch, "native-"));
for (const name of "sugi dot acyclic nop tred unflatten gvpr".split(" "))
  fs.symlinkSync(SUGI, join(native, name));

for (const [kind, project] of Object.entries(projects)) {
  const commands = join(project, "node_modules/.bin");

  describe(`with ${kind}`, () => {
    for (const [line, status] of [
      ["sugi a.dot -Tsvg -o a.svg -Tcmapx -oa.map -Tpng", 0],
      ["sugi -Tsvg:svg:core -Tpdf -O a.dot bad.dot two.dot", 1],
      ["sugi -Tsvg 'é 杉.dot' '-Glabel=a  \"b\"'", 0],
      ["umask 027; sugi -Tsvg -o link.svg -o twin.svg -o new.svg", 0],
      ["sugi -Tsvg -o kept.svg bad.dot", 1],
      ["sugi missing.dot", 2],
      ["SUGI_FLAGS=-Ncolor=red sugi -Tplain <(cat a.dot) -o /dev/stdout", 0],
      [
        'sugi -Tsvg -Nlabel=$(printf %0999d 0) <<<"graph { $(seq 999) }" | head -1; exit ${PIPESTATUS[0]}',
        141,
      ],
      ["sugi includes main.c --compiler cc -Tsvg && sugi includes . --site site", 0],
      ['"$(sugi --dot-path)/tred"', 0],
      ["sugi --version; dot --version; gvpr -V", 0],
      ["tred | acyclic | unflatten | nop | dot -Tplain", 0],
      ["gvpr N{}", 1],
    ]) {
      test(line, () => {
        const ours = outcome(commands, line);
        assert.equal(ours.status, status, ours.stderr);
        assert.deepEqual(ours, outcome(native, line));
      });
    }

    test("a signal ends the program, and not only its launcher", async () => {
      const cwd = filledFolder();
      const running = spawn(join(commands, "sugi"), ["-O", "-j1", "a.dot", "-"], { cwd });
      while (!fs.existsSync(join(cwd, "a.dot.dot")) && running.exitCode === null) await setTimeout(10);
      running.kill();
      // A program that lived on would hold its pipes open.
      assert.deepEqual(await once(running, "close"), [null, "SIGTERM"]);
    });

    test("a pipe that the caller left non-blocking loses nothing", () => {
      const unblock = "python3 -c 'import os; os.set_blocking(1, False)'";
      const line = `{ ${unblock}; sugi -Tsvg <<<"graph { $(seq 999) }"; } | { sleep 2; cat; }`;
      const { stdout, stderr } = outcome(commands, line);
      assert.equal(stdout.match(/class="node"/g)?.length, 999, stderr);
    });
  });
}

test("a native program that cannot be run is named", () => {
  const project = install(Object.values(tarballs));
  const program = join(project, `node_modules/sugi-${process.platform}-${process.arch}/bin/sugi`);
  fs.chmodSync(program, 0o644);
  const { status, stderr } = outcome(join(project, "node_modules/.bin"), "sugi -V");
  assert.deepEqual([status, stderr], [1, `Error: can't run ${program}: EACCES\n`]);
});
