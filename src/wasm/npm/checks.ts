// Arguments that are malformed, as opposed to graphs that are faulty, give a TypeError.

/** `known` holds the names with spaces between them. `path` leads the message. */
export function checkKeys(object: object, known: string, path: string, advice = ""): void {
  if (typeof object !== "object" || object === null) throw new TypeError(`${path} must be an object`);
  for (const key in object) {
    if (!` ${known} `.includes(` ${key} `))
      throw new TypeError(`${path}.${key} does not exist. ${advice}Use one of: ${known}`);
  }
}

export function checkNumber(value: unknown, path: string): number {
  if (typeof value !== "number" || Number.isNaN(value)) throw new TypeError(`${path} must be a number`);
  return value;
}

export function checkAmount(value: unknown, path: string): number {
  if (typeof value !== "number" || !(value >= 0)) throw new TypeError(`${path} must be a number, 0 or more`);
  return value;
}
