// Runs the program of this platform's optional package.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dieOf, ENDING_SIGNALS } from "./signals.js";

/** Undefined if there is no such package, or it was left out. */
export function nativeProgram(): string | undefined {
  const { platform, arch } = process;
  try {
    const file = platform === "win32" ? "sugi.exe" : "sugi";
    return createRequire(import.meta.url).resolve(`sugi-${platform}-${arch}/bin/${file}`);
  } catch {
    return undefined;
  }
}

/** Node passes on only the descriptors that it is told to, and a shell's `<(…)` names a further one. */
function descriptorsFor(words: string[]): (number | "ignore")[] {
  const named = words
    .flatMap((word) => /\/(?:dev|proc\/self)\/fd\/(\d{1,3})$/.exec(word)?.[1] ?? [])
    .map(Number);
  const length = Math.max(2, ...named) + 1;
  return Array.from({ length }, (_, file) => (file <= 2 || named.includes(file) ? file : "ignore"));
}

export function runNative(program: string, name: string, words: string[]): void {
  for (const signal of ENDING_SIGNALS) process.on(signal, () => child.kill(signal));
  const child = spawn(program, words, { argv0: name, stdio: descriptorsFor(words) });
  child.on("error", (error: NodeJS.ErrnoException) => {
    console.error(`Error: can't run ${program}: ${error.code}`);
    process.exitCode = 1;
  });
  child.on("exit", (code, signal) => {
    process.exitCode = code ?? 1;
    if (signal) dieOf(signal);
  });
}
