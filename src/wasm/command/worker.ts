// The thread in which src/cli runs.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { workerData } from "node:worker_threads";
import { mendFiles } from "./files.js";
import load, { type Host, type Module } from "./module.js";
import { WriteGate } from "./write-gate.js";

export interface Job {
  name: string;
  words: string[];
  gate: SharedArrayBuffer;
}

const job = workerData as Job;
const gate = new WriteGate(job.gate);

const host: Host = {
  programPath: fileURLToPath(new URL("sugi.js", import.meta.url)),
  setWriting: (writing) => (writing ? gate.enter() : gate.leave()),
  run([program = "", ...words], variables, input) {
    const env = Object.fromEntries(variables.map((variable) => variable.split(/=(.*)/s, 2)));
    const done = spawnSync(program, words, { env, input, encoding: "utf8", maxBuffer: Infinity });
    // A program that ends without reading its input has still run.
    if (done.status === null) return { ok: false, output: done.error?.message ?? done.stderr };
    return { ok: done.status === 0, output: done.stderr + done.stdout };
  },
};

/** Emscripten makes up those variables that are not set to undefined. */
function passEnvironment({ ENV }: Module): void {
  for (const name of ["USER", "LOGNAME", "PATH", "PWD", "HOME", "LANG", "_"]) ENV[name] = undefined;
  Object.assign(ENV, process.env);
}

const module = await load({ thisProgram: job.name, host, preRun: [passEnvironment] });
mendFiles(module);
process.exit(module.callMain(job.words));
