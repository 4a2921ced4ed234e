import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

const { GRAPHS } = process.env;

/** The paths of the .dot and .gv files in the folder GRAPHS; by default, of all that the checkout holds. */
export const graphs = GRAPHS
  ? readdirSync(GRAPHS)
      .filter((name) => /\.(dot|gv)$/.test(name))
      .map((name) => join(GRAPHS, name))
  : execFileSync("git", ["ls-files", "*.dot", "*.gv"], { encoding: "utf8" }).trim().split("\n");
