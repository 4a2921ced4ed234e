import { Address } from "./address.js";
import { makeMovable } from "./divider.js";
import { byId } from "./dom.js";
import { showDrafts } from "./draft-list.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { acceptDrops, download, readText, svgBlob } from "./files.js";
import { paintPng } from "./png.js";
import { Renderer } from "./renderer.js";
import { Scheme } from "./scheme.js";
import { Settings } from "./settings.js";
import { listProblems, toast } from "./status.js";
import { type Drawing, View } from "./view.js";
import { ZOOM_STEP } from "./viewport.js";
import { nameOf, type Work } from "./work.js";

const examples = byId<HTMLSelectElement>("examples");
const drafts = new Drafts();
const address = new Address(drafts);
const editor = new Editor(byId("editor"), changed);
const settings = new Settings(byId("settings"), switched);
const scheme = new Scheme(byId("scheme"), draw);
const exporter = new Renderer();
const view = new View({
  onProblems(problems, source) {
    if (source === work.source) editor.mark(problems);
    listProblems(problems, (problem) => editor.goTo(problem));
  },
  onDrawing: drawn,
  onPick: (place, source) => editor.reveal(place, source),
});

let work: Work = { source: "", settings: "" };
/** The browser would not store the text as it is now. */
let isUnsafe = false;

function draw(): void {
  view.draw(work, {
    attributes: settings.attributes,
    staysPut: settings.isOn("like"),
    isDark: scheme.isDark,
  });
}

function drawn(drawing: Drawing | undefined): void {
  for (const id of ["save-svg", "save-png"]) byId<HTMLButtonElement>(id).disabled = !drawing;
  if (!drawing || drawing.layout === work.layout) return;
  work.layout = drawing.layout;
  drafts.keepLayout(work);
}

/**
 * A layout repeats the text that it was drawn from, so a link holds only that of the very text in the editor,
 * never one with something since deleted. A fresh layout needs no storing.
 */
function linkTo(drawing: Drawing | undefined): Work {
  const isNeeded = drawing?.work === work && drawing.job.source === work.source && drawing.job.options.like;
  return { ...work, layout: isNeeded ? drawing.layout : undefined };
}

function keep(): void {
  const { draft } = work;
  const wasUnsafe = isUnsafe;
  isUnsafe = !drafts.keep(work);
  if (isUnsafe && !wasUnsafe)
    toast("This browser cannot keep the draft. Delete some drafts, or copy the text.");
  if (work.draft === draft) return;
  drafts.keepLayout(work);
  address.note(work);
}

/** The text was edited, or that of another work took its place, or both. */
function changed(current: Work): void {
  if (current !== work) {
    work = current;
    settings.restore(work.settings);
    address.note(work);
  }
  const { text } = editor;
  if (text !== work.source) {
    work.source = text;
    keep();
  }
  const example = EXAMPLES.findIndex(({ source }) => source === text);
  examples.value = example < 0 ? "" : String(example);
  refresh();
}

function switched(changesLayout: boolean): void {
  work.settings = settings.save();
  if (changesLayout) work.layout = undefined;
  if (work.draft) keep();
  refresh();
}

function refresh(): void {
  draw();
  address.hold();
  void view.settled().then((drawing) => address.updateSoon(linkTo(drawing)));
}

function loadExample(index: number): void {
  const example = EXAMPLES[index];
  if (example)
    editor.load({ source: example.source, name: example.fileName, settings: example.settings ?? "" });
}

function loadDraft(id: string): void {
  const draft = id === work.draft ? undefined : drafts.open(id);
  if (draft) editor.load(draft);
}

async function loadFile(file: File): Promise<void> {
  try {
    editor.load({
      source: await readText(file),
      name: file.name.replace(/\.[^.]*$/, ""),
      settings: work.settings,
    });
    if (!drafts.list().some(({ source }) => source === work.source)) keep();
  } catch (error) {
    toast(`Cannot open ${file.name}: ${(error as Error).message}`);
  }
}

async function loadAddress(): Promise<void> {
  const linked = await address.read().catch(() => toast("This link is damaged or cut short."));
  if (linked) editor.load(linked);
  else loadExample(0);
}

async function share(): Promise<void> {
  const { fragment, lacks } = await address.update(linkTo(await view.settled()));
  if (lacks === "source") return toast("This graph is too large for a link.");
  const holds = lacks ? "It holds the graph, but has no room for its layout." : "It holds the whole graph.";
  try {
    await navigator.clipboard.writeText(new URL(fragment, location.href).href);
    toast(`Link copied. ${holds}`);
  } catch {
    toast(`The link is in the address bar. ${holds}`);
  }
}

interface Made {
  blob: Blob;
  notice?: string;
}

async function save(extension: string, make: (drawing: Drawing) => Promise<Made>): Promise<void> {
  const drawing = await view.settled();
  if (!drawing) return;
  const isOld = drawing.job.source !== work.source;
  try {
    const { blob, notice } = await make(drawing);
    download(`${nameOf(drawing.work)}.${extension}`, blob);
    const notices = [isOld && "The text has an error, so the last valid drawing was saved.", notice].filter(
      Boolean,
    );
    if (notices.length > 0) toast(notices.join(" "));
  } catch (error) {
    toast(`Cannot make the ${extension.toUpperCase()}: ${(error as Error).message}`);
  }
}

/** Draws the same layout again with the theme as it was asked for, so that `auto` follows the file's reader. */
async function makeSvg({ job }: Drawing): Promise<Made> {
  const options = { ...job.options, graphAttributes: settings.attributes };
  const outcome = await exporter.render({ source: job.source, formats: ["svg"], options });
  if (!outcome?.drawn) throw new Error(outcome?.errors[0]?.message ?? "another is being made");
  return { blob: svgBlob(outcome.drawn.svg) };
}

async function makePng({ svg }: Drawing): Promise<Made> {
  const background = view.paper?.isNeeded ? view.paper.colour : undefined;
  const { blob, width, height, isReduced } = await paintPng(
    svg,
    scheme.isDark ? "dark" : "light",
    background,
  );
  const notice = `The PNG was reduced to ${width} × ${height} pixels, the most that browsers paint. SVG keeps every detail.`;
  return { blob, notice: isReduced ? notice : undefined };
}

const picker = byId<HTMLInputElement>("file");
const clicks: Record<string, () => unknown> = {
  open: () => picker.click(),
  drafts: () => showDrafts(drafts, loadDraft),
  "close-drafts": () => byId<HTMLDialogElement>("draft-dialog").close(),
  share,
  "save-svg": () => save("svg", makeSvg),
  "save-png": () => save("png", makePng),
  "zoom-in": () => view.viewport.zoom(ZOOM_STEP),
  "zoom-out": () => view.viewport.zoom(1 / ZOOM_STEP),
  "zoom-reset": () => view.viewport.showActualSize(),
  "zoom-fit": () => view.viewport.fit(),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

picker.addEventListener("change", () => {
  if (picker.files?.[0]) void loadFile(picker.files[0]);
  picker.value = "";
});
examples.append(...EXAMPLES.map(({ title }, index) => new Option(title, String(index))));
examples.addEventListener("change", () => loadExample(Number(examples.value)));
acceptDrops(loadFile);
makeMovable(byId("divider"));
addEventListener("hashchange", loadAddress);
addEventListener("beforeunload", (event) => isUnsafe && event.preventDefault());
void loadAddress();
