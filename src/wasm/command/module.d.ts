// What Emscripten writes for src/cli, as far as it is used.
import type { Stats } from "node:fs";

export interface Stream {
  /** Node's descriptor. */
  nfd: number;
  seekable: boolean;
  tty?: boolean;
}

type Transfer = (stream: Stream, ...rest: unknown[]) => number;

export interface FileSystem {
  streams: Stream[];
  getStreamChecked(file: number): Stream;
  open(path: string, flags: number, mode: number): Stream;
  read: Transfer;
  write: Transfer;
  stat(path: string, dontFollow?: boolean): Stats;
  fstat(file: number): Stats;
  /** 0 if all of "r", "w" and "x" that are named are allowed. */
  nodePermissions(node: { path: string }, wanted: string): number;
}

/** What src/cli/node.cpp calls. */
export interface Host {
  programPath: string;
  setWriting(writing: boolean): void;
  run(words: string[], variables: string[], input: string): { ok: boolean; output: string };
}

export interface Module {
  FS: FileSystem;
  ENV: Record<string, string | undefined>;
  ERRNO_CODES: Record<string, number>;
  callMain(words: string[]): number;
}

export default function load(settings: {
  thisProgram: string;
  host: Host;
  preRun: ((module: Module) => void)[];
}): Promise<Module>;
