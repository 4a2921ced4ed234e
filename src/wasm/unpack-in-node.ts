// Takes the place of npm/unpack.ts in the CommonJS build, since Jest's jsdom hides the web's streams.
import { Buffer } from "node:buffer";
import { gunzipSync } from "node:zlib";

export async function unpack(base64: string): Promise<BufferSource> {
  return gunzipSync(Buffer.from(base64, "base64"));
}
