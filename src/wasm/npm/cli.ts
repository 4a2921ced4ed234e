#!/usr/bin/env node
// `npx sugi`.
import { readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Command, parseCommand, USAGE } from "./arguments.js";
import { dotVersion, version } from "./binary.js";
import { compile } from "./compile.js";
import { Engine } from "./engine.js";

const STANDARD_INPUT = "-";
const EXIT_FAILED = 1;
const EXIT_NOTHING_READ = 2;

function complain(message: string): void {
  console.error(`Error: ${message}`);
  process.exitCode = EXIT_FAILED;
}

/** Node's "ENOENT: no such file or directory, open 'x'" without its code and its call. */
function reasonOf(error: unknown): string {
  return (error as Error).message.replace(/^\w+: (.*?),.*/s, "$1");
}

async function read(file: string): Promise<Uint8Array | undefined> {
  try {
    return file === STANDARD_INPUT ? await buffer(process.stdin) : readFileSync(file);
  } catch (error) {
    complain(`can't open ${file}: ${reasonOf(error)}`);
    return undefined;
  }
}

function readImage(path: string): Uint8Array | undefined {
  try {
    return statSync(path).isFile() ? readFileSync(path) : undefined;
  } catch {
    return undefined; // The library warns.
  }
}

/** Replaces a file in one step, so that a failure keeps the earlier one. Devices and pipes are written to. */
function replaceFile(path: string, text: string): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return writeFileSync(path, text);
  const target = existing ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { mode: existing?.mode });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

function write(path: string | undefined, text: string): void {
  try {
    if (path === undefined || path === "/dev/stdout") process.stdout.write(text);
    else replaceFile(path, text);
  } catch (error) {
    complain(`can't write ${path}: ${reasonOf(error)}`);
  }
}

/** The name that -O gives: a.dot.svg, then a.dot.2.svg for the file's second graph. */
function outputName(file: string, graph: number, format: string): string {
  const stem = file === STANDARD_INPUT ? "noname.gv" : file;
  return [stem, ...(graph > 0 ? [graph + 1] : []), ...format.split(":").reverse()].join(".");
}

/** The library's advice suits any caller. This one has a flag for it too. */
function advisingFlags(message: string): string {
  return message.replace("layout=dot draws it in layers", "--layered or $&");
}

async function draw(command: Command): Promise<void> {
  if (command.namesLibrary && !command.quiet)
    console.error("Warning: -l is ignored, since sugi draws no shapes from PostScript libraries");
  const options = { ...command.options, readFile: readImage };
  if (command.likeFile !== undefined) {
    const earlier = await read(command.likeFile);
    if (!earlier) return;
    options.like = new TextDecoder().decode(earlier);
  }
  const engine = new Engine(await compile());
  const formats = command.formats.map((format) => format.split(":")[0] as string);
  let unusedOutputs = command.outputs;
  let readAny = false;

  for (const file of command.files.length > 0 ? command.files : [STANDARD_INPUT]) {
    const text = await read(file);
    if (!text) continue;
    readAny = true;
    const fileName = file === STANDARD_INPUT ? "<stdin>" : file;
    engine
      .drawEach(text, formats, { ...options, fileName })
      .forEach(({ ok, outputs, diagnostics }, graph) => {
        for (const { error, text } of diagnostics) {
          // The module does not know that file's name.
          if (error.message.startsWith("the earlier drawing"))
            complain(`${command.likeFile}: ${error.message}`);
          else if (error.level === "error" || !command.quiet) console.error(advisingFlags(text).trimEnd());
        }
        if (!ok) process.exitCode = EXIT_FAILED;
        if (!outputs) return;
        const paths = command.nameOutputs
          ? command.formats.map((format) => outputName(file, graph, format))
          : unusedOutputs;
        outputs.forEach((output, index) => write(paths[index], output));
        unusedOutputs = [];
      });
  }
  if (!readAny) process.exitCode = EXIT_NOTHING_READ;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") complain(`can't write standard output: ${reasonOf(error)}`);
  process.exit(EXIT_FAILED);
});

try {
  const command = parseCommand(process.argv.slice(2));
  if (command.action === "help") process.stdout.write(USAGE);
  else if (command.action === "version") console.log(`sugi ${version}`);
  else if (command.action === "probe")
    console.error(`dot - graphviz version ${dotVersion} (sugi ${version})`);
  else await draw(command);
} catch (error) {
  complain((error as Error).message);
}
