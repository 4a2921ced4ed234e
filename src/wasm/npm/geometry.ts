// The geometry of a drawing, out of the C API.
import type { Box, DrawnObject, Geometry } from "./geometry-types.js";
import type { Instance, Pointer } from "./instance.js";
import { DIRECTIONS, pathOf, readEach, StructReader } from "./structs.js";

function readObject(fields: StructReader): DrawnObject {
  const [id, order] = [fields.text(), fields.word()];
  const source = {
    line: fields.word(),
    column: fields.word(),
    endLine: fields.word(),
    endColumn: fields.word(),
  };
  return { id, order, source: source.line ? source : undefined };
}

function readLabel(fields: StructReader): Box | undefined {
  const box = fields.box();
  return box.width || box.height ? box : undefined;
}

// Each object's properties are evaluated in the order of its struct's fields.
export function readGeometry(instance: Instance, drawing: Pointer): Geometry {
  const { c } = instance;
  const handle = instance.own(c.sugi_drawing_geometry(drawing), c.sugi_geometry_free);
  const each = <Item>(at: typeof c.sugi_geometry_node, read: (fields: StructReader) => Item): Item[] =>
    readEach(instance, (index) => at(handle, index), read);

  const clusterNames: string[] = [];
  const clusters = each(c.sugi_geometry_cluster, (fields) => {
    const [object, name] = [readObject(fields), fields.text()];
    clusterNames.push(name);
    return {
      name,
      ...object,
      parent: clusterNames[fields.word()],
      box: fields.box(),
      title: readLabel(fields),
    };
  });
  const nodes = each(c.sugi_geometry_node, (fields) => ({
    ...readObject(fields),
    name: fields.text(),
    cluster: clusterNames[fields.word()],
    fields: fields.array((field) => ({ box: field.box(), port: field.text() || undefined })),
    box: fields.box(),
    outerLabel: readLabel(fields),
  }));
  const edges = each(c.sugi_geometry_edge, (fields) => {
    const edge = {
      ...readObject(fields),
      tail: nodes[fields.word()]?.name as string,
      head: nodes[fields.word()]?.name as string,
      curve: fields.array((points) => points.point()),
      tailTip: fields.point(),
      headTip: fields.point(),
      label: readLabel(fields),
      outerLabel: readLabel(fields),
      tailLabel: readLabel(fields),
      headLabel: readLabel(fields),
    };
    return { ...edge, path: pathOf(edge.curve) };
  });
  const page = new StructReader(instance, c.sugi_geometry_page(handle));
  return {
    width: page.double(),
    height: page.double(),
    pixels: { width: page.double(), height: page.double() },
    toPixels: Array.from({ length: 6 }, () => page.double()) as Geometry["toPixels"],
    direction: DIRECTIONS[page.word()] as Geometry["direction"],
    nodes,
    edges,
    clusters,
  };
}
