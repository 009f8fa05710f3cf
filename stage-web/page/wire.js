// Moves text and bytes in and out of the game's memory. `src/wire.rs` is the other end.

export const DONE = 0;
export const ABSENT = 1;
export const NOT_YET = 2;
export const FAILED = 3;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {Uint8Array} */
let pending = new Uint8Array();

/**
 * WebAssembly hands over signed numbers, so an address past 2 GiB comes as a negative one.
 * @param {number} pointer
 * @param {number} length
 */
export function bytesAt(pointer, length) {
  return new Uint8Array(window.wasm_memory.buffer, pointer >>> 0, length >>> 0);
}

/**
 * @param {number} pointer
 * @param {number} length
 */
export function textAt(pointer, length) {
  return decoder.decode(bytesAt(pointer, length));
}

/**
 * An import that takes one string.
 * @template T
 * @param {(text: string) => T} work
 * @returns {(pointer: number, length: number) => T}
 */
export const withText = (work) => (pointer, length) => work(textAt(pointer, length));

/**
 * Leaves something for the game to take when the import returns.
 * @param {string | Uint8Array} value
 * @param {number} status
 */
export function reply(value, status = DONE) {
  pending = typeof value === "string" ? encoder.encode(value) : value;
  return status;
}

/** @param {string[]} items */
export function replyList(items) {
  return reply(Uint8Array.from(items.flatMap((item) => [...encoder.encode(item), 0xff])));
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

export const replyImports = {
  reply_length: () => pending.length,
  /** @param {number} pointer */
  reply_copy: (pointer) => bytesAt(pointer, pending.length).set(pending),
};
