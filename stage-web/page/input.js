// Keys, the mouse and fingers, as the lines that stage-render-miniquad's `window/web/events.rs` reads.
// gl.js has listeners too, but they confuse three keys, miss a release outside the canvas, and take
// pasting and dropping from the whole page.

/** @typedef {(...words: (string | number)[]) => void} Send */

/** These stay the browser's: reload, full screen and the developer's tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
/** One notch of a wheel in pixels, lines and pages. */
const NOTCH = [100, 3, 1];
const TOUCH_PHASES = /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 * @param {AbortSignal} signal
 */
export function listen(canvas, send, signal) {
  listenToKeys(canvas, send, signal);
  listenToMouse(canvas, send, signal);
  for (const phase of TOUCH_PHASES) {
    /** @param {TouchEvent} event */
    const report = (event) => {
      // Or a tap would come again as a click.
      if (event.cancelable) event.preventDefault();
      if (phase === "touchstart") canvas.focus({ preventScroll: true });
      for (const touch of event.changedTouches) {
        send(phase, touch.identifier >>> 0, ...position(canvas, touch));
      }
    };
    canvas.addEventListener(phase, report, { passive: false, signal });
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 * @param {AbortSignal} signal
 */
function listenToKeys(canvas, send, signal) {
  /** @type {Set<string>} */
  const underCommand = new Set();
  /** @param {KeyboardEvent} event */
  const down = (event) => {
    // Windows reports AltGr, which types characters, as Ctrl with Alt.
    const shortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (!shortcut && !BROWSER_KEYS.includes(event.code)) event.preventDefault();
    if (event.metaKey && event.key !== "Meta") underCommand.add(event.code);
    send(event.repeat ? "keyrepeat" : "keydown", event.code);
    const [first, second] = event.key;
    if (!shortcut && first && !second) send("text", first.codePointAt(0) ?? 0);
  };
  /** @param {KeyboardEvent} event */
  const up = (event) => {
    send("keyup", event.code);
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") {
      underCommand.forEach((code) => send("keyup", code));
      underCommand.clear();
    }
  };
  canvas.addEventListener("keydown", down, { signal });
  canvas.addEventListener("keyup", up, { signal });
}

/**
 * A drag that starts on the canvas is followed outside it, as a window's would be.
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 * @param {AbortSignal} signal
 */
function listenToMouse(canvas, send, signal) {
  /** @type {Set<number>} */
  const held = new Set();
  /** @param {MouseEvent} event */
  const move = (event) => {
    if (event.target === canvas || held.size > 0) send("mousemove", ...position(canvas, event));
  };
  /** @param {MouseEvent} event */
  const down = (event) => {
    // Or a drag would select the page's text, and the middle button scroll it.
    event.preventDefault();
    canvas.focus({ preventScroll: true });
    held.add(event.button);
    move(event);
    send("mousedown", event.button);
  };
  /** @param {MouseEvent} event */
  const up = (event) => {
    if (!held.has(event.button)) return;
    move(event);
    held.delete(event.button);
    send("mouseup", event.button);
    if (event.target !== canvas) leave();
  };
  const leave = () => held.size === 0 && send("mouseleave");
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const notch = NOTCH[event.deltaMode];
    send("wheel", event.deltaX / notch, -event.deltaY / notch);
  };
  window.addEventListener("mousemove", move, { signal });
  window.addEventListener("mouseup", up, { signal });
  canvas.addEventListener("mousedown", down, { signal });
  canvas.addEventListener("mouseleave", leave, { signal });
  canvas.addEventListener("blur", () => held.clear(), { signal });
  canvas.addEventListener("wheel", wheel, { passive: false, signal });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}

/**
 * In the canvas's own pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {{ clientX: number, clientY: number }} point
 */
function position(canvas, { clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [((clientX - left) * canvas.width) / width, ((clientY - top) * canvas.height) / height];
}
