// Emscripten's NODERAWFS takes every file for a regular one. This mends what src/cli would notice.
import { accessSync, constants, fstatSync, lstatSync, type BigIntStats, type Stats, statSync } from "node:fs";
import { isatty } from "node:tty";
import type { Module } from "./module.js";

const RETRY_MILLISECONDS = 2;
const ACCESS: Record<string, number> = { r: constants.R_OK, w: constants.W_OK, x: constants.X_OK };

/** Files are told apart by their inodes, and those of Windows and overlayfs can be too large for a number. */
function withExactInode(status: Stats, exact: () => BigIntStats): Stats {
  return Number.isSafeInteger(status.ino) ? status : Object.assign(status, { ino: exact().ino });
}

export function mendFiles({ FS, ERRNO_CODES }: Module): void {
  const { open, stat, fstat } = FS;
  const bigint = { bigint: true } as const;

  FS.streams.forEach((stream) => (stream.tty = isatty(stream.nfd)));

  FS.open = (...words) => {
    const stream = open(...words);
    stream.seekable = fstatSync(stream.nfd).isFile();
    return stream;
  };

  // The caller may have left its pipe non-blocking, and Node has no poll().
  const never = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  for (const name of ["read", "write"] as const) {
    const transfer = FS[name];
    FS[name] = (...words) => {
      for (;;) {
        try {
          return transfer(...words);
        } catch (error) {
          if ((error as { errno?: number }).errno !== ERRNO_CODES.EAGAIN) throw error;
          Atomics.wait(never, 0, 0, RETRY_MILLISECONDS);
        }
      }
    };
  }

  FS.stat = (path, dontFollow) =>
    withExactInode(stat(path, dontFollow), () => (dontFollow ? lstatSync : statSync)(path, bigint));
  FS.fstat = (file) => withExactInode(fstat(file), () => fstatSync(FS.getStreamChecked(file).nfd, bigint));

  FS.nodePermissions = ({ path }, wanted) => {
    try {
      for (const letter of wanted) accessSync(path, ACCESS[letter]);
      return 0;
    } catch {
      return 1;
    }
  };
}
