// Graph objects and attributes, into the C API's builder.
import type { Instance, Pointer } from "./instance.js";
import type { Attributes, Graph, Subgraph } from "./types.js";

/** In the order of `sugi_kind`. */
export const ATTRIBUTE_KINDS = ["graphAttributes", "nodeAttributes", "edgeAttributes"] as const;
const ROOT = 0;
const [ESCAPED, HTML, LITERAL] = [0, 1, 2];

/** The fields of a `sugi_attribute`. */
type AttributeFields = [name: Pointer, value: Pointer, form: number];

function textOf(value: Attributes[string]): [text: unknown, form: number] {
  if (typeof value === "object" && "html" in value) return [value.html, HTML];
  if (typeof value === "object" && "literal" in value) return [value.literal, LITERAL];
  return [value, ESCAPED];
}

export function putAttributes(instance: Instance, attributes: Attributes | undefined): AttributeFields[] {
  return Object.entries(attributes ?? {})
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => {
      const [text, form] = textOf(value);
      return [instance.putString(name), instance.putString(String(text)), form];
    });
}

function putList(instance: Instance, attributes: Attributes | undefined): Pointer {
  const end: AttributeFields = [0, 0, 0];
  return attributes ? instance.putWords([...putAttributes(instance, attributes), end].flat()) : 0;
}

function putName(instance: Instance, name: string | undefined, complaint?: string): Pointer {
  if (name !== undefined && name !== null) return instance.putString(String(name));
  if (complaint) throw new TypeError(complaint);
  return 0;
}

/** A call that fails leaves its error in the graph, and drawing reports it. */
function fill(instance: Instance, graph: Pointer, id: number, content: Subgraph): void {
  const { c } = instance;
  ATTRIBUTE_KINDS.forEach((key, kind) => c.sugi_graph_set(graph, id, kind, putList(instance, content[key])));
  for (const { name, attributes } of content.nodes ?? []) {
    c.sugi_graph_node(
      graph,
      id,
      putName(instance, name, "nodes must have a name"),
      putList(instance, attributes),
    );
  }
  for (const edge of content.edges ?? []) {
    const tail = putName(instance, edge.tail, "edges must have a tail");
    const head = putName(instance, edge.head, "edges must have a head");
    c.sugi_graph_edge(graph, id, tail, head, putList(instance, edge.attributes));
  }
  for (const subgraph of content.subgraphs ?? []) {
    const child = c.sugi_graph_subgraph(graph, id, putName(instance, subgraph.name), 0);
    if (child >= 0) fill(instance, graph, child, subgraph);
  }
}

/** A `sugi_graph`, owned by the current scope. */
export function putGraph(instance: Instance, content: Graph): Pointer {
  const { c } = instance;
  const { name, directed = true, strict = false } = content;
  const graph = instance.own(
    c.sugi_graph_new(putName(instance, name), Number(directed), Number(strict)),
    c.sugi_graph_free,
  );
  instance.scope(() => fill(instance, graph, ROOT, content));
  return graph;
}
