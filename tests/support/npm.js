// The npm packages as users get them: packed, and installed in a project outside the checkout.
import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SUGI = process.env.SUGI ?? join(ROOT, "build/sugi");
export const PLATFORM = `${process.platform}-${process.arch}`;

/** Set where the command line's WebAssembly has been built, which only the slow checks do. */
export const HAS_WEBASSEMBLY = Boolean(process.env.WEBASSEMBLY);

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "sugi-npm-")));
after(() => rmSync(scratch, { recursive: true }));

/** Returns the tarballs by the names of their packages. */
export function pack(programs = { [PLATFORM]: SUGI }, umask = "022") {
  const folder = mkdtempSync(join(scratch, "tarballs-"));
  const pairs = Object.entries(programs).map((pair) => pair.join("="));
  const script = `umask ${umask}; . scripts/lib/package/npm.sh; pack_built_npm "$@"`;
  execFileSync("bash", ["-c", script, "bash", folder, ...pairs], { cwd: ROOT });
  return Object.fromEntries(readdirSync(folder).map((file) => [file.split(/-\d/)[0], join(folder, file)]));
}

export function emptyProject() {
  const folder = mkdtempSync(join(scratch, "project-"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return folder;
}

/** Returns the project's folder. Nothing is asked of a registry. */
export function install(tarballs, cwd = emptyProject()) {
  execFileSync("npm", ["install", "--offline", "--no-audit", "--loglevel=error", ...tarballs], { cwd });
  return cwd;
}

/** For PATH: Node, npm and a shell, but neither Graphviz nor a compiler. */
export function barePath() {
  const folder = join(mkdtempSync(join(scratch, "path-")), "bin");
  mkdirSync(folder);
  for (const name of ["node", "npm", "npx", "sh"])
    symlinkSync(execFileSync("which", [name], { encoding: "utf8" }).trim(), join(folder, name));
  return folder;
}
