// What the game has yet to hear of, as the lines that stage-render-miniquad's `window/web/events.rs` reads.
// gl.js has listeners too, but they confuse three keys, miss a release outside the canvas, and take
// pasting and dropping from the whole page.

import { reply } from "./wire.js";

/** @typedef {(...words: (string | number | boolean)[]) => void} Send */

export class Events {
  /** @type {{ line: string, attachment?: string | Uint8Array }[]} */
  #waiting = [];
  /** @type {string | Uint8Array} */
  #attachment = "";

  /** @type {Send} Only the last word may hold spaces, so text from the player goes there. */
  send = (...words) => void this.#waiting.push({ line: words.join(" ") });

  /**
   * @param {string | Uint8Array} attachment
   * @param {string[]} words
   */
  sendWith(attachment, ...words) {
    this.#waiting.push({ line: words.join(" "), attachment });
  }

  imports() {
    return {
      canvas_event: () => {
        const event = this.#waiting.shift();
        this.#attachment = event?.attachment ?? "";
        reply(event?.line ?? "");
        return Boolean(event);
      },
      canvas_attachment: () => reply(this.#attachment),
    };
  }
}
