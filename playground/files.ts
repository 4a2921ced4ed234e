import { parseSvg } from "./sheet.js";

/** Pixels of a PNG for each CSS pixel, so that it is sharp on dense screens. */
const PNG_DENSITY = 2;
/** The largest canvas that every browser gives. */
const MOST_CANVAS_SIDE = 16384;
const MOST_CANVAS_AREA = 4096 * 4096;
const DOWNLOAD_LIFE_MS = 60_000;

/** Decodes a file as the command line does: UTF-16 after its mark, else UTF-8, else Latin-1. */
export async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes.includes(0)) throw new Error("it is not a text file");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("latin1").decode(bytes);
  }
}

/** Calls back with a file that is dropped anywhere on the page. */
export function acceptDrops(onFile: (file: File) => void): void {
  const carriesFile = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const follow = (event: DragEvent): void => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    // The editor would paste the file into its text.
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    const file = event.dataTransfer?.files[0];
    if (event.type === "drop" && file) onFile(file);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const)
    addEventListener(type, follow, { capture: true });
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

export function svgBlob(markup: string): Blob {
  return new Blob([markup], { type: "image/svg+xml" });
}

/** The WebAssembly module has no glyph outlines, so the browser paints the PNG. */
export async function pngBlob(markup: string): Promise<Blob> {
  const svg = parseSvg(markup);
  const width = svg.width.baseVal.value;
  const height = svg.height.baseVal.value;
  const scale = Math.min(
    PNG_DENSITY,
    MOST_CANVAS_SIDE / Math.max(width, height),
    Math.sqrt(MOST_CANVAS_AREA / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.max(width * scale, 1), Math.max(height * scale, 1));
  const image = new Image();
  image.src = URL.createObjectURL(svgBlob(markup));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
