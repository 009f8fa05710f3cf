// The focus, and text input. Only an editable element gets an input method or a phone's keyboard,
// so while text input is on, a hidden text field has the focus in place of the canvas.

import { Typing } from "./typing.js";

export class Focus {
  field = document.createElement("textarea");
  typing;

  #canvas;
  #changed = () => {};

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./events.js").Send} send
   */
  constructor(canvas, send) {
    this.#canvas = canvas;
    this.typing = new Typing(this.field, send);
    Object.assign(this.field, { className: "stage-text", tabIndex: -1, spellcheck: false, wrap: "off" });
    for (const aid of ["autocapitalize", "autocomplete", "autocorrect"]) this.field.setAttribute(aid, "off");
    this.field.setAttribute("aria-label", "Text for the game");
  }

  /** Whether keys go to the game. */
  isHeld() {
    return document.hasFocus() && [this.#canvas, this.field].some((it) => it === document.activeElement);
  }

  take() {
    (this.typing.isOn ? this.field : this.#canvas).focus({ preventScroll: true });
    this.#changed();
  }

  /**
   * A button or a finger comes down. It may move the game's caret or its focus, so what was being
   * composed goes to the game first.
   */
  press() {
    if (this.typing.isComposing) {
      // Only this makes an input method finish.
      this.field.blur();
      this.typing.commit();
    }
    this.typing.reset();
    this.take();
  }

  /** An iPhone shows its keyboard only for a focus that is given during a gesture. */
  raiseKeyboard() {
    if (!this.typing.isOn) return;
    this.field.blur();
    this.take();
  }

  /**
   * All in the canvas's pixels. The list of candidates opens beside the field.
   * @param {number} left
   * @param {number} top
   * @param {number} height
   */
  startText(left, top, height) {
    /** @type {(length: number, whole: number) => number} outside the canvas, it could scroll the page */
    const share = (length, whole) => Math.min(Math.max((100 * length) / whole, 0), 100);
    const [x, y] = [share(left, this.#canvas.width), share(top, this.#canvas.height)];
    const tall = Math.min(share(height, this.#canvas.height), 100 - y);
    Object.assign(this.field.style, { left: `min(${x}%, 100% - 1px)`, top: `${y}%`, height: `${tall}%` });
    if (!this.field.isConnected) this.#canvas.after(this.field);
    if (!this.typing.isOn) this.typing.reset();
    this.typing.isOn = true;
    this.#handOver();
  }

  stopText() {
    this.typing.isOn = false;
    this.#handOver();
    this.typing.reset();
  }

  /**
   * @param {() => void} changed hears when the focus may have come or gone
   * @param {AbortSignal} signal
   */
  listen(changed, signal) {
    const { field } = this;
    this.#changed = changed;
    const follow = () => {
      this.#handOver();
      changed();
    };
    for (const element of [this.#canvas, field]) {
      // While a script moves the focus from one of them to the other, neither has it.
      for (const type of ["focus", "blur"]) element.addEventListener(type, () => queueMicrotask(follow), { signal });
    }
    this.typing.listen(signal);
    signal.addEventListener("abort", () => field.remove());
  }

  /** The focus is never taken from the rest of the page. */
  #handOver() {
    if (this.isHeld()) this.take();
  }
}
