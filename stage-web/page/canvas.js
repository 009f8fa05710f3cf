// The canvas as a window: its size, its focus, its frames and its context.

import { Gamepads } from "./gamepads.js";
import { listen } from "./input.js";

/** @type {WebGLContextAttributes} */
const CONTEXT = { alpha: false, antialias: false, depth: false };
const LOST =
  "The browser took the graphics (WebGL) context away, as it may when the graphics driver restarts " +
  "or memory runs short. The game goes on if the context returns.";

export class Canvas {
  /** @type {string[]} what the game has yet to take */
  events = [];
  /** Seconds of frames so far. Time in which the game stood still is left out. */
  time = 0;
  /** The canvas's pixels for each CSS pixel. */
  density = 1;
  isOpen = false;

  #canvas;
  #game;
  #notice;
  #sound;
  /** @type {WebGLRenderingContext | null} */
  #gl = null;
  #longestSide = Infinity;
  #highDpi = true;
  #focused = true;
  #lost = false;
  #wantsFullscreen = false;
  /** @type {number | undefined} */
  #lastFrame;
  #send = /** @type {import("./input.js").Send} */ (...words) => void this.events.push(words.join(" "));
  #gamepads = new Gamepads(this.#send);

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./game.js").Game} game
   * @param {import("./notice.js").Notice} notice
   * @param {import("./sound.js").Sound} sound
   */
  constructor(canvas, game, notice, sound) {
    this.#canvas = canvas;
    this.#game = game;
    this.#notice = notice;
    this.#sound = sound;
  }

  /** These take the place of gl.js's imports of the same names. */
  imports() {
    return {
      init_webgl: () => this.#startGl(),
      /** @param {number} highDpi */
      setup_canvas_size: (highDpi) => {
        this.#highDpi = Boolean(highDpi);
        this.#fit();
      },
      run_animation_loop: () => this.#open(),
      /** @param {number} wanted */
      sapp_set_fullscreen: (wanted) => {
        this.#wantsFullscreen = Boolean(wanted);
        if (wanted) this.#enterFullscreen();
        else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
      },
    };
  }

  #startGl() {
    this.#gl = this.#canvas.getContext("webgl", CONTEXT);
    if (!this.#gl) throw new Error("This browser has no WebGL, or has it turned off.");
    this.#longestSide = this.#gl.getParameter(this.#gl.MAX_TEXTURE_SIZE);
    // It finds the context that we made, and adds the extensions to it.
    window.init_webgl(1);
  }

  #open() {
    const { signal } = this.#game;
    if (signal.aborted) return;
    this.isOpen = true;
    this.#uncover();
    listen(this.#canvas, this.#send, signal);
    /** @type {(target: EventTarget, type: string, listener: (event: Event) => void) => void} */
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal });

    on(this.#canvas, "focus", () => this.#followFocus());
    on(this.#canvas, "blur", () => this.#followFocus());
    on(document, "visibilitychange", () => this.#interrupt());
    on(this.#canvas, "webglcontextlost", (event) => {
      // Without this the browser never gives it back.
      event.preventDefault();
      this.#lost = true;
      this.#notice.show("interrupted", "The graphics were lost", LOST);
      this.#interrupt();
    });
    on(this.#canvas, "webglcontextrestored", () => {
      this.#lost = false;
      this.#uncover();
      this.#game.call(() => this.#startGl());
      this.#send("restored");
      this.#interrupt();
    });
    for (const gesture of ["keydown", "mouseup", "touchend"]) {
      on(this.#canvas, gesture, () => this.#enterFullscreen());
    }
    // A page may never come back, and is not told. So it shuts down now, and starts anew if it does.
    on(window, "pagehide", () => {
      this.#send("unload");
      this.#game.call((game) => game.frame());
      window.addEventListener("pageshow", () => location.reload());
    });
    signal.addEventListener("abort", () => this.#canvas.style.removeProperty("cursor"));
    this.#interrupt();
    requestAnimationFrame((now) => this.#frame(now));
  }

  #uncover() {
    this.#notice.hide();
    // A click on the notice has taken the focus.
    if (document.activeElement === document.body) this.#canvas.focus({ preventScroll: true });
  }

  /** The game begins or ceases to stand still. */
  #interrupt() {
    this.#lastFrame = undefined;
    this.#sound.setWanted(!this.#standsStill());
    this.#followFocus();
  }

  #standsStill() {
    return document.hidden || this.#lost;
  }

  #followFocus() {
    const focused = document.hasFocus() && document.activeElement === this.#canvas && !this.#standsStill();
    if (focused !== this.#focused) this.#send(focused ? "focus" : "blur");
    this.#focused = focused;
  }

  /** @param {number} now in milliseconds */
  #frame(now) {
    if (this.#game.signal.aborted) return;
    requestAnimationFrame((next) => this.#frame(next));
    // The context is lost a little before the event says so.
    if (this.#standsStill() || this.#gl?.isContextLost()) return;
    this.time += Math.max(now - (this.#lastFrame ?? now), 0) / 1000;
    this.#lastFrame = now;
    this.#followFocus();
    if (this.#gamepads.poll(this.#focused)) this.#sound.notice();
    const { width, height } = this.#canvas;
    // A new size blanks the canvas, so it is set only here, where a picture follows at once.
    this.#fit();
    this.#game.call((game) => {
      if (width !== this.#canvas.width || height !== this.#canvas.height) {
        game.resize(this.#canvas.width, this.#canvas.height);
      }
      game.frame();
    });
    // Slow frames can crowd out the timer.
    this.#sound.feed();
  }

  /** Measuring each frame catches every cause: the layout, the zoom and a move to another display. */
  #fit() {
    const { width, height } = this.#canvas.getBoundingClientRect();
    const wanted = this.#highDpi ? devicePixelRatio : 1;
    this.density = Math.min(wanted, this.#longestSide / Math.max(width, height));
    /** @param {number} length */
    const pixels = (length) => Math.max(Math.round(length * this.density), 1);
    if (this.#canvas.width !== pixels(width)) this.#canvas.width = pixels(width);
    if (this.#canvas.height !== pixels(height)) this.#canvas.height = pixels(height);
  }

  /** It is refused unless a gesture came just before, so the wish is kept for the next. */
  #enterFullscreen() {
    if (!this.#wantsFullscreen || navigator.userActivation?.isActive === false) return;
    this.#canvas.parentElement?.requestFullscreen?.().then(
      () => (this.#wantsFullscreen = false),
      () => {},
    );
  }
}
