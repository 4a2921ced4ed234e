// Sets `layOut` beside dagre and elkjs, on the same boxes and edges, with the same gaps.
// usage: node tests/bench/layout_peers.js [NODES | FILE.dot]...    (after scripts/playground --build)
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import dagre from "@dagrejs/dagre";
import ELK from "elkjs/lib/elk.bundled.js";
import { instance } from "../../build-wasm/npm/lib/index.js";

const [NODE_GAP, RANK_GAP] = [18, 36];
const RUNS = 3;
const sugi = await instance();
const elk = new ELK();

/** The generated graphs and the count of crossings are those of scripts/bench. */
function python(code, input) {
  const cwd = new URL("../../scripts/lib/bench", import.meta.url);
  return execFileSync("python3", ["-B", "-c", code], { cwd, input, encoding: "utf8" });
}

function diagramOf(source) {
  const dot = /^\d+$/.test(source)
    ? python(`from families import *; print(as_graph(includes(${source})))`)
    : readFileSync(source);
  const { nodes, edges } = sugi.renderGeometry(dot);
  return {
    nodes: nodes.map(({ name, box: { width, height } }) => ({ id: name, width, height })),
    edges: edges.map(({ tail, head }) => ({ tail, head })),
  };
}

const asCubics = (line) => line.flatMap((point, i) => (i ? [line[i - 1], point, point] : [point]));

// Each gives the size of its layout, and its edges as cubic curves.
const contenders = {
  sugi(diagram) {
    const { width, height, edges } = sugi.layOut({
      ...diagram,
      nodeSeparation: NODE_GAP,
      rankSeparation: RANK_GAP,
    });
    return { width, height, curves: edges.map(({ curve }) => curve) };
  },
  dagre({ nodes, edges }) {
    const graph = new dagre.graphlib.Graph({ multigraph: true }).setGraph({
      nodesep: NODE_GAP,
      ranksep: RANK_GAP,
    });
    for (const node of nodes) graph.setNode(node.id, { ...node });
    edges.forEach(({ tail, head }, i) => graph.setEdge(tail, head, {}, `e${i}`));
    dagre.layout(graph);
    return { ...graph.graph(), curves: graph.edges().map((edge) => asCubics(graph.edge(edge).points)) };
  },
  async elkjs({ nodes, edges }) {
    const laidOut = await elk.layout({
      id: "root",
      layoutOptions: {
        algorithm: "layered",
        "elk.direction": "DOWN",
        "elk.edgeRouting": "POLYLINE",
        "elk.spacing.nodeNode": NODE_GAP,
        "elk.layered.spacing.nodeNodeBetweenLayers": RANK_GAP,
      },
      children: nodes.map((node) => ({ ...node })),
      edges: edges.map(({ tail, head }, i) => ({ id: `e${i}`, sources: [tail], targets: [head] })),
    });
    const lineOf = ({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint];
    return { ...laidOut, curves: laidOut.edges.map(({ sections }) => asCubics(lineOf(sections[0]))) };
  },
};

function crossingsOf(curves) {
  const inches = ({ x, y }) => `${x / 72} ${y / 72}`;
  const plain = curves.map((curve) => `edge a b ${curve.length} ${curve.map(inches).join(" ")}\n`).join("");
  return Number(python("import sys, crossings; print(crossings.count_crossings(sys.stdin.read()))", plain));
}

const rows = [];
for (const source of process.argv.length > 2 ? process.argv.slice(2) : ["50", "200", "500"]) {
  const diagram = diagramOf(source);
  for (const [name, layOut] of Object.entries(contenders)) {
    const times = [];
    let layout;
    while (times.length < RUNS) {
      const start = process.cpuUsage();
      layout = await layOut(diagram);
      const { user, system } = process.cpuUsage(start);
      times.push(Math.round((user + system) / 1000));
    }
    rows.push({
      graph: `${basename(source)}: ${diagram.nodes.length} nodes, ${diagram.edges.length} edges`,
      name,
      "least CPU ms": Math.min(...times),
      crossings: crossingsOf(layout.curves),
      "square inches": Math.round((layout.width * layout.height) / 72 ** 2),
    });
  }
}
console.table(rows);
