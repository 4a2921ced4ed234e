// The WebAssembly module has no glyph outlines, so the browser paints the PNG.
import { svgBlob } from "./files.js";
import { parseSvg } from "./sheet.js";

/** Pixels of a PNG for each CSS pixel, so that it is sharp on dense screens. */
const DENSITY = 2;
/** The largest canvas that every browser gives. */
const MOST_SIDE = 16384;
const MOST_AREA = 4096 * 4096;

export interface Png {
  blob: Blob;
  width: number;
  height: number;
  /** It has fewer pixels than usual, to fit a canvas. */
  isReduced: boolean;
}

/** `scheme` decides the colours of `theme=auto`. Without a `background`, clear parts stay clear. */
export async function paintPng(markup: string, scheme: string, background: string | undefined): Promise<Png> {
  const svg = parseSvg(markup);
  svg.style.colorScheme = scheme;
  const [wide, high] = [svg.width.baseVal.value, svg.height.baseVal.value];
  const scale = Math.min(DENSITY, MOST_SIDE / Math.max(wide, high), Math.sqrt(MOST_AREA / (wide * high)));
  const canvas = new OffscreenCanvas(Math.max(wide * scale, 1), Math.max(high * scale, 1));
  const { width, height } = canvas;
  const image = new Image();
  image.src = URL.createObjectURL(svgBlob(new XMLSerializer().serializeToString(svg)));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));

  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = background ?? "transparent";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return {
    blob: await canvas.convertToBlob({ type: "image/png" }),
    width,
    height,
    isReduced: scale < DENSITY,
  };
}
