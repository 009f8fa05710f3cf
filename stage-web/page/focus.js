// The focus, and text input. Only an editable element gets an input method or a phone's keyboard,
// so while text input is on, a hidden text field has the focus in place of the canvas.

/** What a phone's keyboard may do to the field without sending a key. */
const EDITS_AS_KEYS = new Map([
  ["deleteContentBackward", "Backspace"],
  ["deleteContentForward", "Delete"],
  ["insertLineBreak", "Enter"],
]);

export class Focus {
  field = document.createElement("textarea");

  #canvas;
  #send;
  #changed = () => {};
  #wantsText = false;
  #composing = false;
  /** Whether the game has a composition that it has not been told is over. */
  #showsComposition = false;
  /** How much of the field's value the game has had. */
  #sent = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./events.js").Send} send
   */
  constructor(canvas, send) {
    this.#canvas = canvas;
    this.#send = send;
    Object.assign(this.field, { className: "stage-text", tabIndex: -1, spellcheck: false, wrap: "off" });
    for (const aid of ["autocapitalize", "autocomplete", "autocorrect"]) this.field.setAttribute(aid, "off");
    this.field.setAttribute("aria-label", "Text for the game");
  }

  /** Whether keys go to the game. */
  isHeld() {
    return document.hasFocus() && [this.#canvas, this.field].some((it) => it === document.activeElement);
  }

  take() {
    (this.#wantsText ? this.field : this.#canvas).focus({ preventScroll: true });
    this.#changed();
  }

  /** An iPhone shows its keyboard only for a focus that is given during a gesture. */
  raiseKeyboard() {
    if (!this.#wantsText) return;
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
    this.#wantsText = true;
    this.#handOver();
  }

  stopText() {
    this.#wantsText = this.#composing = false;
    this.#compose("", 0);
    this.#handOver();
    this.field.value = "";
    this.#sent = 0;
  }

  /** Empties the field. That is left for a frame, as it would disturb an input method between two events. */
  tidy() {
    if (this.#composing || this.#sent === 0) return;
    this.field.value = "";
    this.#sent = 0;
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
    field.addEventListener("beforeinput", (event) => this.#beforeEdit(event), { signal });
    field.addEventListener("input", () => this.#afterEdit(), { signal });
    field.addEventListener("compositionstart", () => (this.#composing = this.#wantsText), { signal });
    field.addEventListener("compositionend", ({ data }) => this.#commit(data), { signal });
    signal.addEventListener("abort", () => field.remove());
  }

  /** The focus is never taken from the rest of the page. */
  #handOver() {
    if (this.isHeld()) this.take();
  }

  /**
   * The game owns the text, so the field may only grow.
   * @param {InputEvent} event
   */
  #beforeEdit(event) {
    if (this.#composing || /^insertText$|Composition/.test(event.inputType)) return;
    event.preventDefault();
    const key = EDITS_AS_KEYS.get(event.inputType);
    if (!key) return;
    this.#send("keydown", key, "");
    this.#send("keyup", key);
  }

  #afterEdit() {
    const { value, selectionEnd } = this.field;
    if (this.#composing) this.#compose(value.slice(this.#sent), selectionEnd - this.#sent);
    else this.#commit(value.slice(this.#sent));
  }

  /**
   * @param {string} text
   * @param {number} caret in UTF-16 units
   */
  #compose(text, caret) {
    const bytes = new TextEncoder().encode(text.slice(0, Math.max(caret, 0))).length;
    if (text || this.#showsComposition) this.#send("composition", bytes, text);
    this.#showsComposition = text !== "";
  }

  /** @param {string} text */
  #commit(text) {
    this.#composing = false;
    this.#compose("", 0);
    this.#sent += text.length;
    if (text && this.#wantsText) this.#send("text", text);
  }
}
