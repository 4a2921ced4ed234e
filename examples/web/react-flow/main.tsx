// React Flow draws; sugi places the nodes, and routes the edges from handle to handle.
import {
  BaseEdge,
  type Edge,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
} from "@xyflow/react";
import "@xyflow/react/dist/style.css";
import { createRoot } from "react-dom/client";
import { type Diagram, instance, type Port } from "sugi";

const input: Port = { id: "in", x: 0, y: 24, side: "left" };
const yes: Port = { id: "yes", x: 130, y: 12, side: "right" };
const no: Port = { id: "no", x: 130, y: 36, side: "right" };
const step = (id: string, ...ports: Port[]) => ({ id, width: 130, height: 48, ports });
const link = (tail: string, tailPort: string, head: string) => ({
  tail,
  tailPort,
  head,
  headPort: "in",
  label: { width: 28, height: 18 },
});

const diagram = {
  direction: "right",
  nodes: [
    step("In stock?", yes, no),
    step("Paid?", input, yes, no),
    step("Ship", input),
    step("Write back", input),
  ],
  edges: [
    link("In stock?", "yes", "Paid?"),
    link("In stock?", "no", "Write back"),
    link("Paid?", "yes", "Ship"),
    link("Paid?", "no", "Write back"),
  ],
} satisfies Diagram;

type StepNode = Node<{ ports: Port[] }>;
type RoutedEdge = Edge<{ path: string; labelX: number; labelY: number }>;

function Step({ id, data }: NodeProps<StepNode>) {
  return (
    <div
      style={{ height: "100%", display: "grid", placeItems: "center", outline: "1px solid", borderRadius: 6 }}
    >
      {id}
      {data.ports.map((port) => (
        <Handle
          key={port.id}
          id={port.id}
          type={port === input ? "target" : "source"}
          position={port.side as Position}
          style={{ top: port.y }}
        />
      ))}
    </div>
  );
}

function Routed({ data, label }: EdgeProps<RoutedEdge>) {
  return data && <BaseEdge {...data} label={label} />;
}

const sugi = await instance();
const layout = sugi.layOut(diagram);

const nodes = layout.nodes.map(({ id, box: { x, y, width, height } }, i): StepNode => ({
  id,
  type: "step",
  position: { x, y },
  width,
  height,
  data: { ports: diagram.nodes[i].ports },
}));
const edges = layout.edges.map(({ tail, head, path, label }, i): RoutedEdge => {
  const { tailPort, headPort } = diagram.edges[i];
  const [labelX, labelY] = label ? [label.x + label.width / 2, label.y + label.height / 2] : [0, 0];
  const ends = { source: tail, sourceHandle: tailPort, target: head, targetHandle: headPort };
  return {
    id: `${tail} ${tailPort}`,
    type: "routed",
    label: tailPort,
    data: { path, labelX, labelY },
    ...ends,
  };
});

createRoot(document.querySelector("#root") as Element).render(
  <ReactFlow nodes={nodes} edges={edges} nodeTypes={{ step: Step }} edgeTypes={{ routed: Routed }} fitView />,
);
