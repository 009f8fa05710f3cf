// The mouse and fingers.

const TOUCH_PHASES = /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]);
/** One notch of a wheel, in the units of `wheelDelta`. Those of `delta` differ by browser and system. */
const NOTCH = 120;
/** A touchpad has no notches, and its `wheelDelta` is three times its pixels. This many count as one. */
const PIXELS_PER_NOTCH = 100;
/**
 * WebKit, which alone has this event, opens a phone's keyboard only for a focus that is given inside
 * the handler of a tap. So there the game must answer a tap before that handler returns.
 */
const KEYBOARD_NEEDS_HANDLER = "GestureEvent" in window;

export class Pointers {
  /** @type {Set<number>} the mouse's buttons */
  #held = new Set();
  #isOver = false;
  #wantsGrab = false;
  #canvas;
  #focus;
  #send;
  #tickNow = () => {};

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./focus.js").Focus} focus
   * @param {import("./events.js").Send} send
   */
  constructor(canvas, focus, send) {
    this.#canvas = canvas;
    this.#focus = focus;
    this.#send = send;
  }

  /**
   * @param {() => void} tickNow runs the game's next tick before it returns
   * @param {AbortSignal} signal
   */
  listen(tickNow, signal) {
    this.#tickNow = tickNow;
    const canvas = this.#canvas;
    const options = { passive: false, signal };
    // A drag that starts on the canvas is followed outside it, as a window's would be.
    window.addEventListener("mousemove", (event) => this.#move(event), options);
    window.addEventListener("mouseup", (event) => this.#up(event), options);
    canvas.addEventListener("pointerdown", (event) => this.#capture(event), options);
    canvas.addEventListener("mousedown", (event) => this.#down(event), options);
    canvas.addEventListener("mouseleave", () => this.#leave(), options);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    for (const phase of TOUCH_PHASES) canvas.addEventListener(phase, (event) => this.#touch(event), options);
    signal.addEventListener("abort", () => this.setGrab(false));
  }

  /** @param {boolean} wanted */
  setGrab(wanted) {
    this.#wantsGrab = wanted;
    if (!wanted) this.#unlock();
    else if (this.#focus.isHeld()) this.#lock();
  }

  /** The game has lost the focus, and with it every button. */
  letGo() {
    this.#held.clear();
    this.#unlock();
  }

  #isLocked() {
    return document.pointerLockElement === this.#canvas;
  }

  /** It may be refused, as it is with no gesture or just after Esc. Each click tries again. */
  #lock() {
    if (!this.#wantsGrab || this.#isLocked()) return;
    /** @param {PointerLockOptions} [options] */
    const request = async (options) => this.#canvas.requestPointerLock(options);
    // Not every system can leave out its acceleration.
    request({ unadjustedMovement: true })
      .catch((error) => (error.name === "NotSupportedError" ? request() : undefined))
      .then(() => this.#wantsGrab || this.#unlock())
      .catch(() => {});
  }

  #unlock() {
    if (this.#isLocked()) document.exitPointerLock();
  }

  /**
   * Without this, a frame in another site's page never hears of a release outside it.
   * @param {PointerEvent} event
   */
  #capture({ pointerId, pointerType, isTrusted }) {
    // It throws for a locked pointer, and for one that a script made up.
    if (pointerType !== "touch" && isTrusted && !this.#isLocked()) this.#canvas.setPointerCapture(pointerId);
  }

  /** @param {MouseEvent} event */
  #move(event) {
    if (this.#isLocked()) {
      const [x, y] = this.#toPixels(event.movementX, event.movementY);
      if (event.type === "mousemove" && (x || y)) this.#send("rawmotion", x, y);
    } else if (this.#held.size > 0 || (event.target === this.#canvas && this.#contains(event))) {
      this.#isOver = true;
      this.#send("mousemove", ...this.#position(event));
    }
  }

  /** @param {MouseEvent} event */
  #down(event) {
    // Or a drag would select the page's text, and the middle button scroll it.
    event.preventDefault();
    this.#focus.press();
    this.#held.add(event.button);
    this.#move(event);
    this.#send("mousedown", event.button);
    this.#lock();
  }

  /** @param {MouseEvent} event */
  #up(event) {
    if (!this.#held.has(event.button)) return;
    // Or a side button would leave the page, and on Linux the middle one would paste.
    event.preventDefault();
    this.#move(event);
    this.#held.delete(event.button);
    this.#send("mouseup", event.button);
    if (!this.#contains(event)) this.#leave();
  }

  #leave() {
    if (!this.#isOver || this.#held.size > 0 || this.#isLocked()) return;
    this.#isOver = false;
    this.#send("mouseleave");
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const { deltaMode, deltaX, deltaY, wheelDeltaX, wheelDeltaY } = event;
    const isSmooth =
      deltaMode === WheelEvent.DOM_DELTA_PIXEL &&
      Math.hypot(wheelDeltaX + 3 * deltaX, wheelDeltaY + 3 * deltaY) < 5;
    if (isSmooth) this.#send("wheel", deltaX / PIXELS_PER_NOTCH, -deltaY / PIXELS_PER_NOTCH);
    else this.#send("wheel", -wheelDeltaX / NOTCH, wheelDeltaY / NOTCH);
  }

  /** @param {TouchEvent} event */
  #touch(event) {
    // Or a tap would come again as a click.
    if (event.cancelable) event.preventDefault();
    if (event.type === "touchstart") this.#focus.press();
    for (const touch of event.changedTouches) {
      this.#send(event.type, touch.identifier >>> 0, ...this.#position(touch));
    }
    if (event.type !== "touchend") return;
    if (KEYBOARD_NEEDS_HANDLER && event.touches.length === 0) this.#tickNow();
    this.#focus.raiseKeyboard();
  }

  /**
   * The target of a captured pointer's events is the canvas, wherever it is.
   * @param {MouseEvent} event
   */
  #contains(event) {
    const [x, y] = this.#position(event);
    return x >= 0 && y >= 0 && x < this.#canvas.width && y < this.#canvas.height;
  }

  /** @param {{ clientX: number, clientY: number }} point */
  #position({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return this.#toPixels(clientX - left, clientY - top);
  }

  /**
   * From CSS pixels to the canvas's own.
   * @param {number} x
   * @param {number} y
   */
  #toPixels(x, y) {
    const { width, height } = this.#canvas.getBoundingClientRect();
    return [(x * this.#canvas.width) / width, (y * this.#canvas.height) / height];
  }
}
