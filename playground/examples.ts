import compiler from "./examples/compiler.dot?raw";
import includes from "./examples/includes.dot?raw";
import schema from "./examples/schema.dot?raw";
import services from "./examples/services.dot?raw";
import states from "./examples/states.dot?raw";
import swimlanes from "./examples/swimlanes.dot?raw";
import tiers from "./examples/tiers.dot?raw";
import trees from "./examples/trees.dot?raw";

export interface Example {
  title: string;
  fileName: string;
  source: string;
  /** The switches that differ from their defaults, as in a link. */
  settings?: string;
}

/** A code base in layers: each module uses a few near it, and now and then one far below. */
function modules(count: number): string {
  const colours = ["#d8f0e3", "#dbeafe", "#fdeccb", "#f3e0fa"];
  let seed = 7;
  const random = (below: number): number => (seed = (seed * 48271) % 2147483647) % below;
  const lines = ["// Large enough to make other tools think. Keep typing.", "digraph modules {"];
  lines.push(
    '  node [shape=box, style="rounded,filled", fontname=Helvetica, color="#7d8b84", fillcolor=white]',
    '  edge [color="#7d8b84"]',
  );
  for (let module = 1; module < count; module++) {
    const parent = Math.floor((module - 1) / 2.5);
    const users = new Set([parent]);
    if (random(3) === 0) users.add(Math.max(parent - 1 - random(4), 0));
    if (random(12) === 0) users.add(Math.floor(parent / 2.5));
    const colour = colours[parent % colours.length];
    lines.push(
      `  m${module} [fillcolor="${colour}"]  { ${[...users].map((user) => `m${user}`).join(" ")} } -> m${module}`,
    );
  }
  return `${lines.join("\n")}\n}\n`;
}

export const EXAMPLES: Example[] = [
  { title: "Services in clusters", fileName: "services", source: services },
  { title: "A process in swimlanes", fileName: "swimlanes", source: swimlanes },
  { title: "An architecture in tiers", fileName: "tiers", source: tiers },
  { title: "Include graph", fileName: "includes", source: includes },
  { title: "State machine", fileName: "states", source: states },
  { title: "Tables and ports", fileName: "schema", source: schema },
  { title: "Records, right angles", fileName: "compiler", source: compiler },
  { title: "A wide tree, folded", fileName: "trees", source: trees, settings: "fold=1&maxwidth=760" },
  { title: "400 modules", fileName: "modules", source: modules(400), settings: "fold=1&maxwidth=2000" },
];
