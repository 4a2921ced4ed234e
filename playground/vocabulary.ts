// The attributes and their values, read from the manual, and colours from sugi's own table.
import manual from "../docs/attributes.md?raw";
import shapes from "../docs/pictures/shapes.dot?raw";
import colourNames from "../src/measure/colour_names.cpp?raw";

/** The manual's letters for the graph, a cluster, another subgraph, a node and an edge. */
export type Kind = "G" | "C" | "S" | "N" | "E";

export interface Attribute {
  name: string;
  help: string;
  values: string[];
}

const words = (text: string): string[] => text.split(" ");
const all = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match[1] as string);

const ARROWS = words(
  "normal inv vee crow box tee diamond dot curve icurve none onormal oinv obox odiamond odot",
);
const COMPASS = words("n ne e se s sw w nw c");
const COLOURS = all(/kCssColours\[\][^;]*/.exec(colourNames)?.[0] ?? "", /"(\w+)"/g);
const FONTS = words("Helvetica Times Courier");

/** The values of those attributes whose line in the manual does not simply list them. */
const VALUES: Record<string, string[]> = {
  arrowhead: ARROWS,
  arrowtail: ARROWS,
  charset: words("utf8 latin1"),
  clusterrank: words("local none global"),
  dock: COMPASS.filter((point) => point !== "c"),
  fixedsize: words("true false shape"),
  fontname: FONTS,
  headport: COMPASS,
  imagescale: words("true false width height both"),
  labelfontname: FONTS,
  layout: ["dot"],
  newrank: words("true false"),
  orientation: [],
  ranksep: [],
  shape: [...all(shapes, /\[shape=(\w+)/g), ...words("Mrecord rect oval none polygon")],
  tailport: COMPASS,
  xdotversion: [],
};

const LINES = words("solid dashed dotted bold invis");
const STYLES: Record<Kind, string[]> = {
  G: ["radial"],
  C: [...LINES, ...words("filled rounded radial striped")],
  S: [],
  N: [...LINES, ...words("filled rounded radial striped wedged diagonals")],
  E: [...LINES, "tapered"],
};

const honoured = /^## Honoured$([^]*?)^## /m.exec(manual)?.[1] ?? "";
const rows = [...honoured.matchAll(/^\| `(\w+)` \| (\w+) \| (.*) \|$/gm)].map(
  ([, name = "", kinds = "", meaning = ""]) => ({ name, kinds, meaning }),
);

/** The words in code in an attribute's line, but for the names of other attributes. */
function listedIn(meaning: string): string[] {
  const listed = all(meaning, /`([a-z]\w*)`/gi).filter((word) => !rows.some(({ name }) => name === word));
  const isSwitch = listed.includes("true") || listed.includes("false");
  return [...new Set(isSwitch ? [...listed, "true", "false"] : listed)];
}

export function attributesOf(kind: Kind): Attribute[] {
  return rows
    .filter(({ kinds }) => kinds.includes(kind))
    .map(({ name, meaning }) => ({
      name,
      help: meaning.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replaceAll("`", ""),
      values:
        name === "style"
          ? STYLES[kind]
          : name.endsWith("color")
            ? COLOURS
            : (VALUES[name] ?? listedIn(meaning)),
    }));
}
