// Times the npm package beside the two WebAssembly builds of Graphviz, in one process, from DOT to SVG.
// usage: node tests/bench/wasm_peers.js FOLDER    (after scripts/playground --build)
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Graphviz } from "@hpcc-js/wasm-graphviz";
import * as vizJs from "@viz-js/viz";
import * as sugi from "../../build-wasm/npm/lib/index.js";

const folder = process.argv[2] ?? "playground/examples";
const graphs = readdirSync(folder)
  .filter((name) => /\.(dot|gv)$/.test(name))
  .map((name) => readFileSync(join(folder, name), "utf8"));

const likeViz = (viz) => (dot) => viz.renderString(dot, { format: "svg" });
const contenders = {
  sugi: async () => likeViz(await sugi.instance()),
  "@viz-js/viz": async () => likeViz(await vizJs.instance()),
  "@hpcc-js/wasm-graphviz": async () => {
    const graphviz = await Graphviz.load();
    return (dot) => graphviz.dot(dot);
  },
};

/** Of all threads, so the engine's compiling in the background counts too. */
async function cpuMilliseconds(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

const rows = {};
for (const [name, load] of Object.entries(contenders)) {
  let draw;
  rows[name] = {
    load: await cpuMilliseconds(async () => (draw = await load())),
    "first pass": await cpuMilliseconds(() => graphs.forEach((dot) => draw(dot))),
    "second pass": await cpuMilliseconds(() => graphs.forEach((dot) => draw(dot))),
  };
}
console.log(`CPU milliseconds for ${graphs.length} graphs`);
console.table(rows);
