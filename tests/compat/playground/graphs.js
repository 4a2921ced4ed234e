/** A tree of `count` nodes from m0 on, with a further edge to every third. */
export function modules(count) {
  const lines = ["digraph modules {", "  node [shape=box, style=filled, fillcolor=azure]"];
  for (let module = 1; module < count; module++) {
    const parent = Math.floor((module - 1) / 2.5);
    lines.push(`  m${parent} -> m${module}`);
    if (module % 3 === 0) lines.push(`  m${Math.max(parent - 1 - (module % 4), 0)} -> m${module}`);
  }
  return `${lines.join("\n")}\n}\n`;
}
