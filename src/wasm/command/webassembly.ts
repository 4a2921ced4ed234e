// Runs src/cli as WebAssembly. It gets a thread of its own, since a busy thread of Node takes no signals.
import { Worker } from "node:worker_threads";
import { dieOf, ENDING_SIGNALS, restoreDefault } from "./signals.js";
import type { Job } from "./worker.js";
import { WriteGate } from "./write-gate.js";

export function runWebAssembly(name: string, words: string[]): void {
  const gate = new WriteGate();
  for (const signal of ENDING_SIGNALS) {
    process.on(signal, () => {
      gate.close();
      dieOf(signal);
    });
  }
  restoreDefault("SIGPIPE");

  const worker = new Worker(new URL("worker.js", import.meta.url), {
    workerData: { name, words, gate: gate.memory } satisfies Job,
    resourceLimits: { stackSizeMb: 16 },
    // The program writes to the descriptors itself. Node's own streams would make them non-blocking.
    stdout: true,
    stderr: true,
  });
  worker.on("error", (error: Error) => console.error(`Error: sugi stopped unexpectedly: ${error.message}`));
  worker.on("exit", (code) => (process.exitCode = code));
}
