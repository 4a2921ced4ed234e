/** Those that wait until a file is whole. */
export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Node ignores some signals, such as SIGPIPE, until a listener has come and gone. */
export function restoreDefault(signal: NodeJS.Signals): void {
  process.on(signal, () => {}).removeAllListeners(signal);
}

export function dieOf(signal: NodeJS.Signals): void {
  if (signal !== "SIGKILL") restoreDefault(signal);
  process.kill(process.pid, signal);
}
