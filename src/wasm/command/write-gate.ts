const WRITING = 0;
const CLOSED = 1;

/** Lets the thread that takes signals wait for the one that writes files. Both make one from the same memory. */
export class WriteGate {
  readonly #flags: Int32Array;

  constructor(readonly memory = new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT)) {
    this.#flags = new Int32Array(memory);
  }

  /** Never returns once the gate is closed. */
  enter(): void {
    Atomics.store(this.#flags, WRITING, 1);
    if (!Atomics.load(this.#flags, CLOSED)) return;
    this.leave();
    Atomics.wait(this.#flags, CLOSED, 1);
  }

  leave(): void {
    Atomics.store(this.#flags, WRITING, 0);
    Atomics.notify(this.#flags, WRITING);
  }

  /** Returns when no file is being written. */
  close(): void {
    Atomics.store(this.#flags, CLOSED, 1);
    Atomics.wait(this.#flags, WRITING, 1);
  }
}
