/** A text in the editor, with all that belongs to it. */
export interface Work {
  source: string;
  /** The switches, as in a link. */
  settings: string;
  /** Of its file or example, without an extension. */
  name?: string;
  /** The -Tdot output of its last drawing, for the next to be like. */
  layout?: string;
  /** The id under which it is stored. */
  draft?: string;
  /** The loaded work that this one was typed or pasted over, in one step or several. */
  origin?: Work;
}

const GRAPH_NAME = /^\s*(?:strict\s+)?(?:di)?graph\s+(?:"([^"\n]{1,80})"|([\p{L}\p{N}_]{1,80}))/imu;

export function nameOf({ name, source }: Work): string {
  const match = GRAPH_NAME.exec(source);
  return name ?? match?.[1] ?? match?.[2] ?? "graph";
}
