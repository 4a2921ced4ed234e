// The layout of a diagram, out of the C API.
import type { Diagram, DiagramNode, Layout } from "./diagram-types.js";
import type { Box, Point, Size } from "./geometry-types.js";
import type { Instance, Pointer } from "./instance.js";
import { boxBetween, DIRECTIONS, DOUBLE_BYTES, pathOf, StructReader } from "./structs.js";

/** The values of `sugi_place`. */
const PLACE = {
  size: 0,
  node: 1,
  curve: 2,
  tips: 3,
  label: 4,
  cluster: 5,
  title: 6,
  endLabels: 7,
  origin: 8,
};

function boxAround({ x, y }: Point, { width, height }: Size): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function readLayout(instance: Instance, handle: Pointer, diagram: Diagram): Omit<Layout, "warnings"> {
  const { c } = instance;
  let [buffer, capacity] = [0, 0];
  const points = (place: number, index: number): [Point, Point, ...Point[]] => {
    const count = c.sugi_layout_get(handle, place, index, buffer, capacity);
    if (count > capacity) {
      capacity = 2 * count;
      buffer = instance.own(c.malloc(capacity * 2 * DOUBLE_BYTES), c.free);
      c.sugi_layout_get(handle, place, index, buffer, capacity);
    }
    const reader = new StructReader(instance, buffer);
    const found: Point[] = [];
    while (found.length < count) found.push(reader.point());
    return found as [Point, Point];
  };
  const label = (size: Size | undefined, place: number, index: number, which: 0 | 1 = 0): Box | undefined =>
    size ? boxAround(points(place, index)[which], size) : undefined;

  // The way over the centre would round a fixed corner.
  const boxOf = (node: DiagramNode, index: number): Box => {
    const box = boxAround(points(PLACE.node, index)[0], node);
    return node.fixed ? { ...box, x: node.fixed.x, y: node.fixed.y } : box;
  };

  const [far] = points(PLACE.size, 0);
  return {
    ...points(PLACE.origin, 0)[0],
    width: far.x,
    height: far.y,
    direction: DIRECTIONS[c.sugi_layout_direction(handle)] as Layout["direction"],
    nodes: diagram.nodes.map((node, i) => ({ id: node.id, box: boxOf(node, i) })),
    edges: (diagram.edges ?? []).map((edge, i) => {
      const curve = points(PLACE.curve, i);
      const [tailTip, headTip] = points(PLACE.tips, i);
      return {
        id: edge.id,
        tail: edge.tail,
        head: edge.head,
        curve,
        path: pathOf(curve),
        tailTip,
        headTip,
        label: label(edge.label, PLACE.label, i),
        tailLabel: label(edge.tailLabel, PLACE.endLabels, i),
        headLabel: label(edge.headLabel, PLACE.endLabels, i, 1),
      };
    }),
    clusters: (diagram.clusters ?? []).map(({ id, title }, i) => {
      const [corner, opposite] = points(PLACE.cluster, i);
      const box = boxBetween(corner, opposite);
      return { id, box, title: box.width ? label(title, PLACE.title, i) : undefined };
    }),
  };
}
