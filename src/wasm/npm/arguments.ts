// dot's command line, as far as this package can honour it.
import { parseArgs } from "node:util";
import { formats } from "./binary.js";
import { KEEPING_ENGINES } from "./engine.js";
import type { Options } from "./options.js";

export const USAGE = `Usage: sugi [OPTION...] [FILE...]

Draws DOT files, or standard input. This is the WebAssembly build; the native
one adds PNG, PDF, PostScript, threads and "sugi includes".

  -TFORMAT        what to write; repeatable; the default is dot
  -o FILE         where to write the matching -T; the default is standard output
  -O              write FILE.FORMAT beside each input
  -GNAME=VALUE    set a graph attribute; -N and -E set node and edge defaults,
                  and -A all three
  --like FILE     stay close to an earlier -Tjson or -Tdot drawing
  --effort N      trade time for fewer crossings
  -Kneato -n      keep nodes at their pos, in points; -n2 keeps edges too
  --layered       draw in layers even if another engine is asked for
  --limit NAME=N  change a limit on the input, such as nodes=5000
  --drop-script-urls=false
                  keep links such as javascript:
  -y              in data formats, let y grow downwards
  -q              print no warnings
  -V, --version   print the version
  -?, --help      print this

Formats: ${formats.join(" ")}
`;

const FLAGS = {
  T: { type: "string", short: "T", multiple: true },
  o: { type: "string", short: "o", multiple: true },
  G: { type: "string", short: "G", multiple: true },
  N: { type: "string", short: "N", multiple: true },
  E: { type: "string", short: "E", multiple: true },
  A: { type: "string", short: "A", multiple: true },
  K: { type: "string", short: "K" },
  O: { type: "boolean", short: "O" },
  y: { type: "boolean", short: "y" },
  q: { type: "boolean", short: "q" },
  V: { type: "boolean", short: "V" },
  v: { type: "boolean", short: "v" },
  x: { type: "boolean", short: "x" },
  P: { type: "boolean", short: "P" },
  l: { type: "string", short: "l" },
  j: { type: "string", short: "j" },
  like: { type: "string" },
  effort: { type: "string" },
  layered: { type: "boolean" },
  limit: { type: "string", multiple: true },
  "drop-script-urls": { type: "string", default: "true" },
  h: { type: "boolean", short: "h" },
  version: { type: "boolean" },
  help: { type: "boolean", short: "?" },
} as const;

/** dot's flags with an optional number, which parseArgs can't read. */
const LEVELS = /^-[nsv][\d.]*$/;

export interface Command {
  action: "draw" | "help" | "version" | "probe";
  files: string[];
  /** As given, with any renderer: `svg:svg:core`. */
  formats: string[];
  outputs: string[];
  nameOutputs: boolean;
  quiet: boolean;
  likeFile: string | undefined;
  /** -l */
  namesLibrary: boolean;
  options: Options;
}

function attributesOf(assignments: string[] = []): Record<string, string> {
  return Object.fromEntries(
    assignments.map((assignment) => {
      const [name, ...value] = assignment.split("=");
      return [name, value.length > 0 ? value.join("=") : "true"];
    }),
  );
}

/** Throws an error whose message is for the user. */
export function parseCommand(words: string[]): Command {
  const args = words
    .filter((word) => !LEVELS.test(word))
    .map((word) => (word === "--drop-script-urls" ? `${word}=true` : word)); // parseArgs has no optional values
  const unknown = parseArgs({ args, options: FLAGS, strict: false, tokens: true }).tokens.find(
    (token) => token.kind === "option" && !(token.name in FLAGS),
  );
  if (unknown) throw new Error(`unknown option ${args[unknown.index]}; see sugi --help`);
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });

  const dropScriptUrls = values["drop-script-urls"];
  if (dropScriptUrls !== "true" && dropScriptUrls !== "false") {
    throw new Error(`--drop-script-urls takes true or false, not "${dropScriptUrls}"`);
  }
  const engine = values.layered ? "dot" : (values.K ?? "dot");
  if (engine !== "dot" && !KEEPING_ENGINES.includes(engine)) {
    throw new Error("sugi draws layered layouts only; --layered draws the graph in layers anyway");
  }
  if (values.P) throw new Error("-P draws Graphviz's plug-ins, and sugi has none; --help lists its formats");
  const missing = values.T?.find((format) => !formats.includes(format.split(":")[0] as string));
  if (missing !== undefined) {
    throw new Error(
      `Format: "${missing}" not recognized. Use one of: ${formats.join(" ")}\n` +
        "PNG, JPEG, PDF and PostScript need the native sugi.",
    );
  }
  const unfinished = values.T?.find((format) => format.endsWith(":"));
  if (unfinished !== undefined) {
    const bare = unfinished.split(":")[0] as string;
    const renderer = bare.startsWith("svg") ? "svg:core" : "core";
    throw new Error(`Format: "${unfinished}" not recognized. Use one of: ${bare}:${renderer}`);
  }
  const wanted = values.T ?? ["dot"];
  const outputs = values.o ?? [];
  while (wanted.length < outputs.length) wanted.push(wanted.at(-1) as string);

  const shared = attributesOf(values.A);
  const graphAttributes = { ...shared, ...attributesOf(values.G) };
  if (values.layered) graphAttributes.layout = "dot";
  if (engine !== "dot") {
    const levelOf = (flag: string) =>
      words
        .filter((word) => LEVELS.test(word) && word.startsWith(flag))
        .at(-1)
        ?.slice(2);
    const kept = Number(levelOf("-n") === "" ? 1 : (levelOf("-n") ?? 0));
    graphAttributes.layout = kept > 1 ? "nop2" : kept > 0 ? "nop" : engine;
    if (levelOf("-s") !== undefined) graphAttributes.inputscale = levelOf("-s") || "72";
  }
  if (values.effort) graphAttributes.effort = values.effort;

  return {
    action: values.help || values.h ? "help" : values.version ? "version" : values.V ? "probe" : "draw",
    files: positionals,
    formats: wanted,
    outputs,
    nameOutputs: values.O ?? false,
    quiet: values.q ?? false,
    likeFile: values.like,
    namesLibrary: values.l !== undefined,
    options: {
      graphAttributes,
      nodeAttributes: { ...shared, ...attributesOf(values.N) },
      edgeAttributes: { ...shared, ...attributesOf(values.E) },
      overrideAttributes: true,
      allowScriptUrls: dropScriptUrls === "false",
      limits: Object.fromEntries(
        Object.entries(attributesOf(values.limit)).map(([name, n]) => [name, Number(n)]),
      ),
      yInvert: values.y,
    },
  };
}
