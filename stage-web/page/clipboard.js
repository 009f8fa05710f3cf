// The clipboard. A page may use it unasked only in the events of the browser's own Copy and Paste,
// which also work in another site's frame. `navigator.clipboard` is for when there is no such event.

import { describe } from "./wire.js";

/** On macOS a shortcut goes by way of the menu, so its paste event can come after the game has asked. */
const WAIT_FOR_EVENT_MS = 100;

export class Clipboard {
  /** @type {string | undefined} what the clipboard holds, if that has been seen since the focus came */
  #known;
  /** @type {ReturnType<typeof setTimeout> | undefined} set while the game waits for a paste event */
  #waiting;
  #focus;
  #send;

  /**
   * @param {import("./focus.js").Focus} focus
   * @param {import("./events.js").Send} send
   */
  constructor(focus, send) {
    this.#focus = focus;
    this.#send = send;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    // A canvas cannot be edited, so the event may go to any element.
    document.addEventListener("paste", (event) => this.#hear(event), { capture: true, signal });
  }

  /** Another program may change the clipboard while the game has no focus. */
  forget() {
    this.#known = undefined;
  }

  /** @param {string} text */
  copy(text) {
    this.forget();
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", (this.#known = text));
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    window.addEventListener("copy", fill, true);
    document.execCommand("copy");
    window.removeEventListener("copy", fill, true);
    if (this.#known === undefined) {
      write(text).catch((error) => console.warn(`nothing was copied: ${describe(error)}`));
    }
  }

  paste() {
    if (this.#known !== undefined) {
      this.#answer(this.#known);
      return;
    }
    this.#waiting ??= setTimeout(async () => {
      this.#waiting = undefined;
      this.#send("paste", await read().catch(() => ""));
    }, WAIT_FOR_EVENT_MS);
  }

  /** @param {ClipboardEvent} event */
  #hear(event) {
    if (!this.#focus.isHeld()) return;
    event.preventDefault();
    this.#known = event.clipboardData?.getData("text/plain") ?? "";
    if (this.#waiting) this.#answer(this.#known);
  }

  /** @param {string} text */
  #answer(text) {
    clearTimeout(this.#waiting);
    this.#waiting = this.#known = undefined;
    this.#send("paste", text);
  }
}

/**
 * Both are `async` so that they fail in one way, also on a page that is not secure and has no `clipboard`.
 * @param {string} text
 */
async function write(text) {
  return navigator.clipboard.writeText(text);
}

/** The browser may put a question to the player, so this needs a gesture. */
async function read() {
  return navigator.userActivation?.isActive ? navigator.clipboard.readText() : "";
}
