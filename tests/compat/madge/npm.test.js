// A project with sugi's tarballs, madge and dependency-cruiser, and neither Graphviz nor a compiler on PATH.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { barePath, emptyProject, install, pack, PLATFORM, SUGI } from "../../support/npm.js";

const OTHER_PLATFORM = "darwin-arm64";
const programs = { [PLATFORM]: SUGI, [OTHER_PLATFORM]: SUGI };
const tarballs = pack(programs);
const env = { PATH: barePath(), HOME: emptyProject(), npm_config_offline: "true" };
const manifestOf = (name) =>
  JSON.parse(execFileSync("tar", ["-xOf", tarballs[name], "package/package.json"]));

for (const [kind, more] of [
  ["the native package", [tarballs[`sugi-${PLATFORM}`]]],
  ["the native package left out", []],
]) {
  describe(`with ${kind}`, () => {
    const cwd = emptyProject();
    for (const name of ["package.json", "package-lock.json", "node_modules"])
      cpSync(join(import.meta.dirname, name), join(cwd, name), { recursive: true, verbatimSymlinks: true });
    install([tarballs.sugi, tarballs["sugi-dot"], ...more], cwd);
    assert.equal(existsSync(join(cwd, `node_modules/sugi-${PLATFORM}`)), more.length > 0);
    writeFileSync(join(cwd, "main.js"), 'import "./store.js";\n');
    writeFileSync(join(cwd, "store.js"), "");
    const run = (line) => execFileSync("sh", ["-c", line], { cwd, env, encoding: "latin1" });
    const read = (name) => readFileSync(join(cwd, name), "latin1");

    test("madge draws PNG and SVG", () => {
      run("npx madge --image graph.png main.js && npx madge --image graph.svg main.js");
      assert.match(read("graph.png"), /^\x89PNG[^]*IEND/);
      assert.match(read("graph.svg"), /\(sugi [^]*store\.js<\/text>/);
    });

    test("dependency-cruiser draws a PDF through a pipe, and a page by running dot itself", () => {
      const cruise = "npx depcruise main.js --no-config --output-type";
      assert.match(run(`${cruise} dot | npx dot -Tpdf`), /^%PDF[^]*%%EOF/);
      assert.match(run(`${cruise} x-dot-webpage`), /<svg [^]*store\.js<\/text>/);
    });
  });
}

test("from a registry, npm takes this platform's program alone, and sugi adds one command", async (t) => {
  const registry = createServer((request, response) => {
    const [name, file] = request.url.slice(1).split("/");
    if (!tarballs[name]) return response.writeHead(404).end();
    if (file) return response.end(readFileSync(tarballs[name]));
    const manifest = { ...manifestOf(name), dist: { tarball: `${url}/${name}/package.tgz` } };
    response.end(JSON.stringify({ name, versions: { [manifest.version]: manifest } }));
  }).listen(0, "127.0.0.1");
  t.after(() => registry.close());
  await once(registry, "listening");
  const url = `http://127.0.0.1:${registry.address().port}`;

  async function installed(...words) {
    const cwd = emptyProject();
    const flags = ["--registry", url, "--no-audit", "--no-update-notifier"];
    await promisify(execFile)("npm", ["install", ...flags, ...words], {
      cwd,
      env: { PATH: env.PATH, HOME: cwd },
    });
    const listed = (folder) => readdirSync(join(cwd, folder)).filter((name) => !name.startsWith("."));
    return [listed("node_modules").join(" "), listed("node_modules/.bin").join(" ")];
  }
  assert.deepEqual(await installed("sugi"), [`sugi sugi-${PLATFORM}`, "sugi"]);
  assert.deepEqual(await installed("sugi-dot", "--omit=optional"), [
    "sugi sugi-dot",
    "acyclic dot gvpr nop sugi tred unflatten",
  ]);
});

test("no package has an install script", () => {
  assert.deepEqual(Object.keys(tarballs).sort(), [
    "sugi",
    `sugi-${OTHER_PLATFORM}`,
    "sugi-dot",
    `sugi-${PLATFORM}`,
  ]);
  for (const name of Object.keys(tarballs)) assert.equal(manifestOf(name).scripts, undefined, name);
});

test("packing again gives the same bytes, whatever the umask", () => {
  for (const [name, again] of Object.entries(pack(programs, "077")))
    assert.ok(readFileSync(again).equals(readFileSync(tarballs[name])), name);
});
