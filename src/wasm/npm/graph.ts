// Graph objects and attributes, into the C API's builder.
import type { Machine, Pointer } from "./machine.js";
import type { Attributes, Graph, Subgraph } from "./types.js";

/** In the order of `sugi_kind`. */
export const ATTRIBUTE_KINDS = ["graphAttributes", "nodeAttributes", "edgeAttributes"] as const;
const ROOT = 0;

/** The fields of a `sugi_attribute`. */
type AttributeFields = [name: Pointer, value: Pointer, html: number];

export function putAttributes(machine: Machine, attributes: Attributes | undefined): AttributeFields[] {
  return Object.entries(attributes ?? {})
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => {
      const isHtml = typeof value === "object" && "html" in value;
      return [
        machine.putString(name),
        machine.putString(String(isHtml ? value.html : value)),
        Number(isHtml),
      ];
    });
}

function putList(machine: Machine, attributes: Attributes | undefined): Pointer {
  const end: AttributeFields = [0, 0, 0];
  return attributes ? machine.putWords([...putAttributes(machine, attributes), end].flat()) : 0;
}

function putName(machine: Machine, name: string | undefined, complaint?: string): Pointer {
  if (name !== undefined && name !== null) return machine.putString(String(name));
  if (complaint) throw new TypeError(complaint);
  return 0;
}

/** A call that fails leaves its error in the graph, and drawing reports it. */
function fill(machine: Machine, graph: Pointer, id: number, content: Subgraph): void {
  const { c } = machine;
  ATTRIBUTE_KINDS.forEach((key, kind) => c.sugi_graph_set(graph, id, kind, putList(machine, content[key])));
  for (const { name, attributes } of content.nodes ?? []) {
    c.sugi_graph_node(
      graph,
      id,
      putName(machine, name, "nodes must have a name"),
      putList(machine, attributes),
    );
  }
  for (const edge of content.edges ?? []) {
    const tail = putName(machine, edge.tail, "edges must have a tail");
    const head = putName(machine, edge.head, "edges must have a head");
    c.sugi_graph_edge(graph, id, tail, head, putList(machine, edge.attributes));
  }
  for (const subgraph of content.subgraphs ?? []) {
    const child = c.sugi_graph_subgraph(graph, id, putName(machine, subgraph.name), 0);
    if (child >= 0) fill(machine, graph, child, subgraph);
  }
}

/** A `sugi_graph`, owned by the current scope. */
export function putGraph(machine: Machine, content: Graph): Pointer {
  const { c } = machine;
  const { name, directed = true, strict = false } = content;
  const graph = machine.own(
    c.sugi_graph_new(putName(machine, name), Number(directed), Number(strict)),
    c.sugi_graph_free,
  );
  machine.scope(() => fill(machine, graph, ROOT, content));
  return graph;
}
