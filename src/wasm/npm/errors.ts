// Diagnostics, out of the C API and into exceptions.
import type { Instance, Pointer } from "./instance.js";
import { readEach } from "./structs.js";
import type { RenderError, ThrownError } from "./types.js";

export function readDiagnostics(instance: Instance, at: (index: number) => Pointer): RenderError[] {
  return readEach(instance, at, (fields) => {
    const [isError, line, column] = [fields.word(), fields.word(), fields.word(), fields.word()];
    const error: RenderError = { level: isError ? "error" : "warning", message: fields.text() };
    if (line) error.line = line;
    if (column) error.column = column;
    return error;
  });
}

export function isSame(a: RenderError, b: RenderError): boolean {
  return a.level === b.level && a.message === b.message && a.line === b.line && a.column === b.column;
}

export function errorOf(cause: RenderError | undefined): ThrownError {
  const { message = "the input holds no graph", line, column } = cause ?? {};
  // A syntax error names its line already, in the words of dot.
  const place = line && !message.startsWith("syntax error in line") ? `line ${line}: ` : "";
  return Object.assign(new Error(place + message, { cause }), { line, column });
}
