// Keys, by place and by label, and the text that they type on the canvas.

/** These stay the browser's: reload, full screen and the developer's tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
/** The text field makes text out of these, as it does out of characters. */
const TEXT_KEYS = ["Dead", "Compose", "Unidentified"];
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
/** The `keyCode` of a key that an input method has taken. The first and last have no `isComposing`. */
const TAKEN = 229;

/** @param {string} key */
const isCharacter = (key) => [...key].length === 1;

/**
 * A phone's keyboard has no places, but it does name Backspace and Enter.
 * @param {KeyboardEvent} event
 */
const placeOf = ({ code, key }) => code || (isCharacter(key) ? "" : key);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./focus.js").Focus} focus its field has the keys in place of the canvas while text input is on
 * @param {import("./events.js").Send} send
 * @param {AbortSignal} signal
 */
export function listenToKeys(canvas, { field, typing }, send, signal) {
  /** @type {Set<string>} macOS reports no release of a key while Command is down */
  const underCommand = new Set();
  /** @type {Map<string, string>} by place */
  const labels = new Map();

  /** @param {KeyboardEvent} event */
  const down = (event) => {
    const inField = event.target === field;
    if (inField) typing.tidy();
    if (inField && (event.isComposing || event.keyCode === TAKEN)) return;
    const place = placeOf(event);
    // Windows reports AltGr, which types characters, as Ctrl with Alt.
    const shortcut = event.metaKey || (event.ctrlKey && !event.altKey) || (event.shiftKey && event.key === "Insert");
    const forField = inField && !shortcut && (isCharacter(event.key) || TEXT_KEYS.includes(event.key));
    if (inField && event.key === "Backspace") {
      if (shortcut || event.altKey) typing.reset();
      if (!typing.backspace()) event.preventDefault();
    } else if (!forField) {
      if (inField && !MODIFIERS.includes(event.key)) typing.reset();
      if (!shortcut && !BROWSER_KEYS.includes(place)) event.preventDefault();
    }

    if (!event.repeat && underCommand.delete(place)) send("keyup", place);
    if (event.metaKey && !MODIFIERS.includes(event.key)) underCommand.add(place);
    send("keydown", place, labelOf(event, labels));
    if (!shortcut && !inField && isCharacter(event.key)) send("text", event.key);
  };
  /** @param {KeyboardEvent} event */
  const up = (event) => {
    // Or Firefox would give the next key to its menu bar.
    if (event.key === "Alt") event.preventDefault();
    send("keyup", placeOf(event));
    if (event.key === "Meta") {
      underCommand.forEach((place) => send("keyup", place));
      underCommand.clear();
    }
  };
  for (const element of /** @type {HTMLElement[]} */ ([canvas, field])) {
    element.addEventListener("keydown", down, { signal });
    element.addEventListener("keyup", up, { signal });
  }
}

/**
 * What the layout calls a key with no modifier held: a character, another key's code, or nothing.
 * An event tells only what the key gives now, so that is remembered for when a modifier hides it.
 * @param {KeyboardEvent} event
 * @param {Map<string, string>} labels
 */
function labelOf(event, labels) {
  const { code, key } = event;
  // Num Lock changes what these do, but not what is printed on them.
  if (code.startsWith("Numpad")) return "";
  const onOtherLevel = event.altKey || event.getModifierState("AltGraph");
  if (!onOtherLevel && !event.shiftKey) {
    const side = event.location === KeyboardEvent.DOM_KEY_LOCATION_RIGHT ? "Right" : "Left";
    labels.set(code, MODIFIERS.includes(key) ? key + side : key);
  } else if (!labels.has(code) && /^[a-z]$/i.test(key)) {
    return key;
  }
  return labels.get(code) ?? "";
}
