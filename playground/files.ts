const DOWNLOAD_LIFE_MS = 60_000;

/** A character of UTF-8 beyond ASCII, or else a stray byte, in text that has one character for each byte. */
const UTF8_SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** Decodes a file as the command line does: UTF-16 after its mark, else UTF-8, with stray bytes as Latin-1. */
export async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes.includes(0)) throw new Error("it is not a text file");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const [utf8, latin1] = [new TextDecoder(), new TextDecoder("latin1")];
    const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    if (/charset\s*=\s*"?(latin-?1|l1|iso[-_]?8859-1)/i.test(binary)) return latin1.decode(bytes);
    return binary.replace(UTF8_SEQUENCE, ({ length }, at: number) =>
      (length > 1 ? utf8 : latin1).decode(bytes.subarray(at, at + length)),
    );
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
