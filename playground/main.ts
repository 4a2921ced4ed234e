import type { Attributes } from "sugi";
import { makeMovable } from "./divider.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { acceptDrops, download, pngBlob, readText, svgBlob } from "./files.js";
import { decodeFragment, encodeFragment } from "./link.js";
import { Renderer } from "./renderer.js";
import { Scheme } from "./scheme.js";
import { Settings } from "./settings.js";
import { Sheet } from "./sheet.js";
import { listProblems, showFigures, showState, toast } from "./status.js";
import { Viewport, ZOOM_STEP } from "./viewport.js";
import type { Job } from "./worker.js";

/** Browsers refuse a page that rewrites its address too often. */
const ADDRESS_DELAY_MS = 400;
/** A drawing that takes longer than this is announced. */
const SLOW_MS = 300;

/** The drawing on the screen. */
interface Drawing {
  job: Job;
  svg: string;
  /** The -Tdot output, for the next drawing to be like. */
  layout: string | undefined;
}

const examples = byId<HTMLSelectElement>("examples");
const editor = new Editor(byId("editor"), edited);
const sheet = new Sheet(byId("sheet"), (name) => editor.reveal(name));
const viewport = new Viewport(byId("viewport"), byId("sheet"), (scale) => {
  byId("zoom-reset").textContent = `${Math.round(scale * 100)}%`;
});
const settings = new Settings(byId("settings"), switched);
const scheme = new Scheme(byId("scheme"), () => void draw(drawing?.job.options.like));
const renderer = new Renderer();
const exporter = new Renderer();

let drawing: Drawing | undefined;
let fileName = "graph";
/** Counts the texts loaded, so that a late drawing of the previous one is dropped. */
let loads = 0;
let addressTimer: number | undefined;
let slowTimer: number | undefined;

/** theme=auto follows the system, but on this page the drawing should follow the page's own button. */
function onThisPage({ theme, ...others }: Attributes): Attributes {
  return theme === "dark" || (theme === "auto" && scheme.isDark) ? { ...others, theme: "dark" } : others;
}

async function draw(like: string | undefined): Promise<void> {
  const load = loads;
  const job: Job = {
    source: editor.text,
    formats: settings.isOn("like") ? ["svg", "dot"] : ["svg"],
    options: { graphAttributes: onThisPage(settings.attributes), like },
  };
  slowTimer ??= window.setTimeout(() => showState("Drawing…"), SLOW_MS);
  const outcome = await renderer.render(job);
  if (!outcome || load !== loads) return;
  clearTimeout(slowTimer);
  slowTimer = undefined;

  const problems = outcome.errors;
  if (job.source === editor.text) editor.mark(problems);
  listProblems(problems, (problem) => editor.goTo(problem));
  if (outcome.output?.svg) {
    show({ job, svg: outcome.output.svg, layout: outcome.output.dot }, outcome.milliseconds);
  } else if (drawing && problems.length > 0) {
    byId("sheet").classList.add("stale");
    showState("Showing the last valid graph");
  } else {
    forgetDrawing();
    sheet.clear();
    showState(problems.length > 0 ? "Nothing to draw yet" : "Try digraph { a -> b }");
  }
}

function show(next: Drawing, milliseconds: number): void {
  const isFirst = !drawing;
  drawing = next;
  byId("sheet").classList.remove("stale");
  sheet.show(next.svg, !isFirst, () => (isFirst ? viewport.fit() : viewport.refresh()));
  showFigures({
    nodes: sheet.count("node"),
    edges: sheet.count("edge"),
    bytes: svgBlob(next.svg).size,
    milliseconds,
  });
  allowDownloads(true);
}

function forgetDrawing(): void {
  drawing = undefined;
  allowDownloads(false);
}

function allowDownloads(allowed: boolean): void {
  for (const id of ["save-svg", "save-png"]) byId<HTMLButtonElement>(id).disabled = !allowed;
}

function edited(): void {
  examples.value = "";
  void draw(settings.isOn("like") ? drawing?.layout : undefined);
  updateAddressSoon();
}

function switched(): void {
  void draw(undefined);
  updateAddressSoon();
}

function load(source: string, name: string): void {
  loads++;
  fileName = name;
  examples.value = "";
  forgetDrawing();
  editor.replace(source);
  void draw(undefined);
}

function loadExample(index: number): void {
  const example = EXAMPLES[index];
  if (!example) return;
  settings.restore(new URLSearchParams(example.settings));
  load(example.source, example.fileName);
  examples.value = String(index);
}

async function loadFile(file: File): Promise<void> {
  try {
    load(await readText(file), file.name.replace(/\.[^.]*$/, ""));
    updateAddressSoon();
  } catch (error) {
    toast(`Cannot open ${file.name}: ${(error as Error).message}`);
  }
}

async function loadAddress(): Promise<void> {
  const shared = await decodeFragment(location.hash).catch(() => toast("This link is damaged or cut short."));
  if (!shared) return loadExample(0);
  settings.restore(shared.settings);
  load(shared.source, "graph");
}

async function updateAddress(): Promise<void> {
  history.replaceState(null, "", await encodeFragment({ source: editor.text, settings: settings.save() }));
}

function updateAddressSoon(): void {
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(updateAddress, ADDRESS_DELAY_MS);
}

async function share(): Promise<void> {
  await updateAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    toast("Link copied. It holds the whole graph.");
  } catch {
    toast("The link is in the address bar. It holds the whole graph.");
  }
}

/** Draws the same layout again with the theme as it was asked for, so that `auto` follows the file's reader. */
async function saveSvg(): Promise<void> {
  if (!drawing) return;
  const options = { ...drawing.job.options, graphAttributes: settings.attributes };
  const outcome = await exporter.render({ source: drawing.job.source, formats: ["svg"], options });
  if (outcome?.output?.svg) download(`${fileName}.svg`, svgBlob(outcome.output.svg));
  else if (outcome) toast(`Cannot make the SVG: ${outcome.errors[0]?.message}`);
}

async function savePng(): Promise<void> {
  try {
    if (drawing) download(`${fileName}.png`, await pngBlob(drawing.svg));
  } catch (error) {
    toast(`Cannot make the PNG: ${(error as Error).message}`);
  }
}

const picker = byId<HTMLInputElement>("file");
const clicks: Record<string, () => unknown> = {
  open: () => picker.click(),
  share,
  "save-svg": saveSvg,
  "save-png": savePng,
  "zoom-in": () => viewport.zoom(ZOOM_STEP),
  "zoom-out": () => viewport.zoom(1 / ZOOM_STEP),
  "zoom-reset": () => viewport.showActualSize(),
  "zoom-fit": () => viewport.fit(),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

picker.addEventListener("change", () => {
  if (picker.files?.[0]) void loadFile(picker.files[0]);
  picker.value = "";
});
examples.append(...EXAMPLES.map(({ title }, index) => new Option(title, String(index))));
examples.addEventListener("change", () => {
  loadExample(Number(examples.value));
  updateAddressSoon();
});
acceptDrops(loadFile);
makeMovable(byId("divider"));
addEventListener("hashchange", loadAddress);
void loadAddress();
