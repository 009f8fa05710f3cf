// The only way into the game, which stays shut once it has stopped: after a trap nothing in it is sound.

import { describe } from "./wire.js";

export class Game {
  /** @type {GameExports | undefined} */
  #exports;
  #notice;
  #stopping = new AbortController();

  /** @param {import("./notice.js").Notice} notice */
  constructor(notice) {
    this.#notice = notice;
  }

  /** Aborted when the game stops. Every listener goes with it. */
  get signal() {
    return this.#stopping.signal;
  }

  /** @param {GameExports} exports */
  attach(exports) {
    this.#exports = window.wasm_exports = exports;
    window.wasm_memory = exports.memory;
  }

  /**
   * @template T
   * @param {(exports: GameExports) => T} work
   * @returns {T | undefined} nothing, if the game is not there or fails
   */
  call(work) {
    if (!this.#exports || this.signal.aborted) return undefined;
    try {
      return work(this.#exports);
    } catch (error) {
      // After a panic this adds the stack, and the panic's own message stays on the page.
      console.error(error);
      const trapped = error instanceof WebAssembly.RuntimeError;
      this.fail(trapped ? `It crashed, or ran out of memory: ${error.message}` : describe(error));
      return undefined;
    }
  }

  /** @param {string} text */
  fail(text) {
    if (this.signal.aborted) return;
    console.error(text);
    this.#stopping.abort();
    this.#notice.show("failed", "The game has stopped", text);
  }

  /** @param {string} text */
  end(text) {
    if (this.signal.aborted) return;
    this.#stopping.abort();
    this.#notice.show("ended", text ? "" : "The game has ended", text);
  }
}
