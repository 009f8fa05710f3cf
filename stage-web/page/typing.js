// Turns edits of the hidden text field into text, keys and compositions.
//
// A phone's keyboard sends few keys. It edits the field instead, and reads it too: to correct a word,
// to compose one again after Backspace, or on an iPhone to rebuild a Korean syllable. So the field
// keeps what has been typed since the game's caret last moved, and the game is told how each edit
// changed that, as presses of Backspace and then text.

/** Stands for the game's own text before the caret. In an empty field, some keyboards drop Backspace. */
const PADDING = " ".repeat(8);
/** Past this many UTF-16 units, the field starts anew at the next word. */
const LONGEST = 256;
/** The edits that the browser may make. Pasting and undoing are the game's business. */
const ALLOWED_EDITS = /^insert(Replacement)?Text$|^delete(Content|Word)Backward$|Composition/;
/** Edits that the game hears of as keys. */
const EDITS_AS_KEYS = new Map([
  ["deleteContentForward", "Delete"],
  ["insertLineBreak", "Enter"],
  ["insertParagraph", "Enter"],
]);

/** @param {string} text */
const graphemes = (text) => Array.from(new Intl.Segmenter().segment(text), (it) => it.segment);

export class Typing {
  #field;
  #send;
  /** The text being composed, which ends the field's value. There is none outside a composition. */
  #composed = /** @type {string | undefined} */ (undefined);
  /** Whether the game has a composition that it has not been told is over. */
  #showsComposition = false;
  /** How much of the padding is left. */
  #padding = PADDING.length;
  /** What follows the padding, as the game has it. */
  #told = "";
  /** While it is false, the game hears nothing. */
  isOn = false;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {import("./events.js").Send} send
   */
  constructor(field, send) {
    this.#field = field;
    this.#send = send;
    this.reset();
  }

  get isComposing() {
    return this.#composed !== undefined;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const field = this.#field;
    field.addEventListener("beforeinput", (event) => this.#beforeEdit(event), { signal });
    field.addEventListener("input", (event) => this.#afterEdit(/** @type {InputEvent} */ (event)), { signal });
    field.addEventListener("compositionstart", () => (this.#composed = ""), { signal });
    field.addEventListener("compositionupdate", ({ data }) => (this.#composed = data), { signal });
    field.addEventListener("compositionend", () => this.commit(), { signal });
  }

  /** Ends any composition, and gives the game its text. */
  commit() {
    this.#composed = undefined;
    this.#tell();
  }

  /** Drops any composition, and all that was typed. Call it when the game's caret may have moved. */
  reset() {
    [this.#composed, this.#padding, this.#told] = [undefined, PADDING.length, ""];
    this.#showComposition("", 0);
    // Setting even the same value would restart a phone's keyboard.
    if (this.#field.value !== PADDING) this.#field.value = PADDING;
    if (!this.#caretIsAtEnd()) this.#field.setSelectionRange(PADDING.length, PADDING.length);
  }

  /** Resets the field if it needs that. An input method would be disturbed by it between two events. */
  tidy() {
    if (this.isComposing) return;
    const isEaten = this.#padding < PADDING.length && this.#told === "";
    const isFull = this.#told.length > LONGEST && this.#told.endsWith(" ");
    if (isEaten || isFull || !this.#caretIsAtEnd()) this.reset();
  }

  /**
   * The game is being sent a Backspace. Says whether the browser must act on the key too, as it must
   * on an iPhone to take one letter off a Korean syllable.
   */
  backspace() {
    const isKorean = /\p{Script=Hangul}$/u.test(this.#told);
    if (isKorean) this.#told = graphemes(this.#told).slice(0, -1).join("");
    else this.reset();
    return isKorean;
  }

  #caretIsAtEnd() {
    return this.#field.selectionStart === this.#field.value.length;
  }

  /** @param {InputEvent} event */
  #beforeEdit(event) {
    if (this.isComposing || ALLOWED_EDITS.test(event.inputType)) return;
    event.preventDefault();
    const key = EDITS_AS_KEYS.get(event.inputType);
    if (!key) return;
    this.#tap(key);
    this.reset();
  }

  /** @param {InputEvent} event */
  #afterEdit({ inputType }) {
    // Safari takes a composition out just before it puts the result in.
    if (inputType !== "deleteCompositionText") this.#tell();
  }

  #tell() {
    if (!this.isOn) return;
    const { value, selectionEnd } = this.#field;
    const composed = this.#composed && value.endsWith(this.#composed) ? this.#composed : "";
    const settled = value.slice(0, value.length - composed.length);
    const spaces = Math.min(settled.search(/[^ ]|$/), this.#padding);
    const typed = settled.slice(spaces);
    if (typed !== this.#told || spaces < this.#padding) {
      this.#showComposition("", 0);
      // The game's text is not the padding, so however much of that went, it counts as one character.
      if (spaces < this.#padding && this.#told === "") this.#tap("Backspace");
      this.#retype(graphemes(this.#told), graphemes(typed));
      [this.#padding, this.#told] = [spaces, typed];
    }
    this.#showComposition(composed, selectionEnd - settled.length);
  }

  /**
   * @param {string[]} before graphemes, as a Backspace in the game removes a whole one
   * @param {string[]} after
   */
  #retype(before, after) {
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    const [removed, added] = [before.slice(same), after.slice(same).join("")];
    // A vowel sign or an accent that joins the last grapheme needs nothing taken back.
    const grows = added.startsWith(removed.join(""));
    if (!grows) removed.forEach(() => this.#tap("Backspace"));
    const lines = added.slice(grows ? removed.join("").length : 0).split("\n");
    for (const [index, line] of lines.entries()) {
      if (index > 0) this.#tap("Enter");
      if (line) this.#send("text", line);
    }
  }

  /** @param {string} key */
  #tap(key) {
    this.#send("keydown", key, "");
    this.#send("keyup", key);
  }

  /**
   * @param {string} text
   * @param {number} caret in UTF-16 units
   */
  #showComposition(text, caret) {
    const bytes = new TextEncoder().encode(text.slice(0, Math.max(caret, 0))).length;
    if (text || this.#showsComposition) this.#send("composition", bytes, text);
    this.#showsComposition = text !== "";
  }
}
