// All that the player acts through, and what the game can ask of it.

import { Clipboard } from "./clipboard.js";
import { Cursor } from "./cursor.js";
import { Drops } from "./drops.js";
import { Events } from "./events.js";
import { Focus } from "./focus.js";
import { Fullscreen } from "./fullscreen.js";
import { Gamepads, rumble } from "./gamepads.js";
import { listenToKeys } from "./keys.js";
import { Pointers } from "./pointers.js";
import { bytesAt, withText } from "./wire.js";

/** @param {Event} event */
const askFirst = (event) => event.preventDefault();

export class Devices {
  events = new Events();
  gamepads = new Gamepads(this.events.send);
  focus;

  #drops = new Drops(this.events);
  #canvas;
  #clipboard;
  #cursor;
  #fullscreen;
  #pointers;
  #signal;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {AbortSignal} signal
   */
  constructor(canvas, signal) {
    const { send } = this.events;
    this.focus = new Focus(canvas, send);
    this.#fullscreen = new Fullscreen(canvas.parentElement ?? canvas, send);
    this.#canvas = canvas;
    this.#clipboard = new Clipboard(this.focus, send);
    this.#cursor = new Cursor(canvas, signal);
    this.#pointers = new Pointers(canvas, this.focus, send);
    this.#signal = signal;
  }

  /**
   * @param {() => void} focusChanged
   * @param {() => void} tickNow runs the game's next tick before it returns
   */
  listen(focusChanged, tickNow) {
    const signal = this.#signal;
    listenToKeys(this.#canvas, this.focus, this.events.send, signal);
    this.focus.listen(focusChanged, signal);
    this.#drops.listen(this.#canvas, signal);
    for (const part of [this.#fullscreen, this.#clipboard]) part.listen(signal);
    this.#pointers.listen(tickNow, signal);
  }

  /** The game has lost the focus. */
  letGo() {
    this.#pointers.letGo();
    this.#clipboard.forget();
  }

  /** @returns {Record<string, (...values: number[]) => unknown>} what `src/requests.rs` calls */
  imports() {
    return {
      ...this.events.imports(),
      ask_fullscreen: (wanted) => this.#fullscreen.set(Boolean(wanted)),
      ask_cursor_shape: withText((name) => this.#cursor.set(name)),
      ask_cursor_image: (rgba, length, width, x, y) => this.#cursor.setImage(bytesAt(rgba, length), width, x, y),
      ask_cursor_visible: (visible) => this.#cursor.setVisible(Boolean(visible)),
      ask_mouse_grab: (grab) => this.#pointers.setGrab(Boolean(grab)),
      ask_text_start: (left, top, height) => this.focus.startText(left, top, height),
      ask_text_stop: () => this.focus.stopText(),
      ask_copy: withText((text) => this.#clipboard.copy(text)),
      ask_paste: () => this.#clipboard.paste(),
      ask_rumble: rumble,
      ask_files: (accept, largest) => (this.#drops.largest = accept ? largest : undefined),
      // Merely to listen for this keeps some browsers from caching the page.
      ask_before_leaving: (ask) =>
        ask
          ? window.addEventListener("beforeunload", askFirst, { signal: this.#signal })
          : window.removeEventListener("beforeunload", askFirst),
    };
  }
}
