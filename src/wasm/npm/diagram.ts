// A diagram into the C API: ids become indices, and each field a `sugi_property`.
import { checkKeys, checkNumber } from "./checks.js";
import type { Diagram, DiagramEdge, DiagramNode } from "./diagram-types.js";
import type { Point, Size } from "./geometry-types.js";
import { Breakdown, type Instance, type Pointer } from "./instance.js";
import { DIRECTIONS, DOUBLE_BYTES } from "./structs.js";

type Encoder = (value: never, path: string) => number[];

/** For each field its `sugi_property`, and the way to that property's numbers. */
type Properties = Record<string, [property: number, encode: Encoder]>;

const NONE = -1;
const MOST_NUMBERS = 4;
const NODE_EARLIER = 101;
const NODE_GROUP = 104;
const NODE_FIXED = 105;
const EDGE_ARROWS = 204;
const EDGE_TAIL_PORT = 205;
const EDGE_SIDES = 207;
const EDGE_CLUSTERS = 208;

const number = (value: number, path: string): number[] => [checkNumber(value, path)];
const flag = (value: boolean): number[] => [value ? 1 : 0];
const size = (value: Size, path: string): [number, number] => [
  checkNumber(value.width, `${path}.width`),
  checkNumber(value.height, `${path}.height`),
];

/** The words are in the order of their enum. An empty one stands for the default. */
const choice =
  (...words: string[]) =>
  (value: string, path: string): number[] => {
    if (!words.includes(value)) throw new TypeError(`${path} must be one of: ${words.join(" ").trim()}`);
    return [words.indexOf(value)];
  };
const lanes = choice("", "along", "across");
const side = choice("", "top", "right", "bottom", "left");

const OF_DIAGRAM: Properties = {
  direction: [0, choice(...DIRECTIONS)],
  edgeStyle: [1, choice("spline", "polyline", "line", "curved", "orthogonal")],
  nodeSeparation: [2, number],
  rankSeparation: [3, number],
  maxWidth: [4, number],
  effort: [5, number],
  packing: [6, choice("", "tight", "grid")],
  packMargin: [7, number],
  concentrate: [8, flag],
  lanes: [9, lanes],
};
const OF_NODE: Properties = {
  ellipse: [100, flag],
  edgeOrder: [102, choice("", "out", "in")],
  rank: [103, choice("", "first", "last", "source", "sink")],
};
const OF_EDGE: Properties = {
  weight: [200, number],
  minLength: [201, number],
  constraint: [202, flag],
  label: [203, size],
  tailLabel: [209, size],
  headLabel: [210, size],
};
const OF_CLUSTER: Properties = {
  title: [300, size],
  margin: [301, number],
  lanes: [302, lanes],
  direction: [303, choice(...DIRECTIONS)],
};

const keysOf = (others: string, properties: Properties): string =>
  [others, ...Object.keys(properties)].join(" ");
const DIAGRAM_KEYS = keysOf("nodes edges clusters sameRank", OF_DIAGRAM);
const NODE_KEYS = keysOf("id width height cluster ports group earlier fixed", OF_NODE);
const EDGE_KEYS = keysOf(
  "id tail head tailPort headPort tailSide headSide tailCluster headCluster tailArrow headArrow",
  OF_EDGE,
);
const CLUSTER_KEYS = keysOf("id parent", OF_CLUSTER);

/** The indices of nodes or of clusters. */
class Ids {
  readonly #indices = new Map<string, number>();
  readonly #kind: string;

  constructor(kind: string) {
    this.#kind = kind;
  }

  add(id: string, path: string): void {
    if (id === undefined || id === null) throw new TypeError(`${path} needs an id`);
    if (this.#indices.has(id)) throw new TypeError(`${path} repeats the id ${JSON.stringify(id)}`);
    this.#indices.set(id, this.#indices.size);
  }

  find(id: string, path: string): number {
    const index = this.#indices.get(id);
    if (index === undefined)
      throw new TypeError(`${path} is ${JSON.stringify(id)}, which is no ${this.#kind}`);
    return index;
  }

  findOrNone(id: string | undefined, path: string): number {
    return id === undefined || id === null ? NONE : this.find(id, path);
  }
}

function added(index: number): void {
  if (index < 0) throw new Breakdown("out of memory");
}

class DiagramWriter {
  readonly handle: Pointer;
  readonly #instance: Instance;
  readonly #numbers: Pointer;
  readonly #nodes = new Ids("node's id");
  readonly #clusters = new Ids("id of a cluster listed before");
  readonly #groups = new Map<string, number>();

  constructor(instance: Instance) {
    const { c } = (this.#instance = instance);
    this.handle = instance.own(c.sugi_diagram_new(), c.sugi_diagram_free);
    this.#numbers = instance.own(c.malloc(MOST_NUMBERS * DOUBLE_BYTES), c.free);
  }

  write(diagram: Diagram): void {
    const { c } = this.#instance;
    checkKeys(diagram, DIAGRAM_KEYS, "diagram");
    if (!Array.isArray(diagram.nodes)) throw new TypeError("diagram.nodes must be an array");
    this.#setAll(diagram, OF_DIAGRAM, 0, "diagram");
    diagram.clusters?.forEach((cluster, index) => {
      const path = `clusters[${index}]`;
      checkKeys(cluster, CLUSTER_KEYS, path);
      added(c.sugi_diagram_cluster(this.handle, this.#clusters.findOrNone(cluster.parent, `${path}.parent`)));
      this.#clusters.add(cluster.id, path);
      this.#setAll(cluster, OF_CLUSTER, index, path);
    });
    diagram.nodes.forEach((node, index) => this.#addNode(node, index));
    diagram.edges?.forEach((edge, index) => this.#addEdge(edge, index, diagram.nodes));
    diagram.sameRank?.forEach((ids, index) => {
      const nodes = ids.map((id, place) => this.#nodes.find(id, `sameRank[${index}][${place}]`));
      added(c.sugi_diagram_same_rank(this.handle, this.#instance.putWords(nodes), nodes.length));
    });
  }

  #set(property: number, index: number, numbers: number[], path: string): void {
    const { c, view } = this.#instance;
    numbers.forEach((value, i) => view.setFloat64(this.#numbers + i * DOUBLE_BYTES, value, true));
    if (c.sugi_diagram_set(this.handle, property, index, this.#numbers, numbers.length) < 0)
      throw new TypeError(`${path} is out of range`);
  }

  #setAll(object: object, properties: Properties, index: number, path: string): void {
    for (const key in object) {
      const [known, value] = [properties[key], object[key as keyof object]];
      if (known && value !== undefined && value !== null)
        this.#set(known[0], index, known[1](value, `${path}.${key}`), `${path}.${key}`);
    }
  }

  #addNode(node: DiagramNode, index: number): void {
    const path = `nodes[${index}]`;
    checkKeys(node, NODE_KEYS, path);
    this.#nodes.add(node.id, path);
    const cluster = this.#clusters.findOrNone(node.cluster, `${path}.cluster`);
    added(this.#instance.c.sugi_diagram_node(this.handle, ...size(node, path), cluster));
    this.#setAll(node, OF_NODE, index, path);
    node.ports?.forEach((port, i) => checkKeys(port, "id x y width height side", `${path}.ports[${i}]`));
    const setCentre = (property: number, corner: Point, field: string): void => {
      const [x, y] = [checkNumber(corner.x, `${field}.x`), checkNumber(corner.y, `${field}.y`)];
      this.#set(property, index, [x + node.width / 2, y + node.height / 2], field);
    };
    if (node.earlier) setCentre(NODE_EARLIER, node.earlier, `${path}.earlier`);
    if (node.fixed) setCentre(NODE_FIXED, node.fixed, `${path}.fixed`);
    if (node.group === undefined) return;
    if (!this.#groups.has(node.group)) this.#groups.set(node.group, index);
    this.#set(NODE_GROUP, index, [this.#groups.get(node.group) as number], path);
  }

  #addEdge(edge: DiagramEdge, index: number, nodes: DiagramNode[]): void {
    const path = `edges[${index}]`;
    checkKeys(edge, EDGE_KEYS, path);
    const [tail, head] = [
      this.#nodes.find(edge.tail, `${path}.tail`),
      this.#nodes.find(edge.head, `${path}.head`),
    ];
    added(this.#instance.c.sugi_diagram_edge(this.handle, tail, head));
    this.#setAll(edge, OF_EDGE, index, path);

    const [arrows, sides, clusters]: [number[], number[], number[]] = [[], [], []];
    (["tail", "head"] as const).forEach((end, which) => {
      const node = nodes[which ? head : tail] as DiagramNode;
      const field = `${path}.${end}`;
      const portId = edge[`${end}Port`] ?? undefined;
      const port = portId === undefined ? undefined : node.ports?.find(({ id }) => id === portId);
      if (port) {
        const left = checkNumber(port.x, `the x of ${field}Port`) - node.width / 2;
        const top = checkNumber(port.y, `the y of ${field}Port`) - node.height / 2;
        const box = [left, top, left + (port.width ?? 0), top + (port.height ?? 0)];
        this.#set(EDGE_TAIL_PORT + which, index, box, `${field}Port`);
      } else if (portId !== undefined) {
        throw new TypeError(`${field}Port is ${JSON.stringify(portId)}, which is no port of that node`);
      }
      arrows.push(checkNumber(edge[`${end}Arrow`] ?? 0, `${field}Arrow`));
      sides.push(...side(edge[`${end}Side`] ?? port?.side ?? "", `${field}Side`));
      clusters.push(this.#clusters.findOrNone(edge[`${end}Cluster`], `${field}Cluster`));
    });
    this.#set(EDGE_ARROWS, index, arrows, path);
    this.#set(EDGE_SIDES, index, sides, path);
    this.#set(EDGE_CLUSTERS, index, clusters, path);
  }
}

/** A `sugi_diagram`, owned by the current scope. */
export function putDiagram(instance: Instance, diagram: Diagram): Pointer {
  const writer = new DiagramWriter(instance);
  writer.write(diagram);
  return writer.handle;
}
