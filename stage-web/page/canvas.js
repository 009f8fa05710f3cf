// The canvas as a window: its size, its focus, its frames and its context.

import { Devices } from "./devices.js";

/** @type {WebGLContextAttributes} */
const CONTEXT = { alpha: false, antialias: false, depth: false };
const LOST =
  "The browser took the graphics (WebGL) context away, as it may when the graphics driver restarts " +
  "or memory runs short. The game goes on if the context returns.";
/** A little over a tick at the usual rate. */
const TICK_MS = 17;

export class Canvas {
  devices;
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
  /** @type {number | undefined} */
  #lastFrame;
  #send;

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
    this.devices = new Devices(canvas, game.signal);
    this.#send = this.devices.events.send;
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
    this.devices.listen(
      () => this.#followFocus(),
      () => this.#tickNow(),
    );
    /** @type {(target: EventTarget, type: string, listener: (event: Event) => void) => void} */
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal });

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
    // A page may never come back, and is not told. So it shuts down now, and starts anew if it does.
    on(window, "pagehide", () => {
      this.#send("unload");
      this.#game.call((game) => game.frame());
      window.addEventListener("pageshow", () => location.reload());
    });
    this.#interrupt();
    requestAnimationFrame((now) => this.#frame(now));
  }

  #uncover() {
    this.#notice.hide();
    // A click on the notice has taken the focus.
    if (document.activeElement === document.body) this.devices.focus.take();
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
    const focused = this.devices.focus.isHeld() && !this.#standsStill();
    if (focused === this.#focused) return;
    this.#focused = focused;
    this.#send(focused ? "focus" : "blur");
    if (!focused) this.devices.letGo();
  }

  /** @param {number} now in milliseconds */
  #frame(now) {
    if (this.#game.signal.aborted) return;
    requestAnimationFrame((next) => this.#frame(next));
    this.#advance(now);
  }

  /** Runs a frame early, with a tick's worth of time that the frames after it then go without. */
  #tickNow() {
    // Taps that come faster than frames must not run the clock ahead.
    if (this.#lastFrame === undefined || this.#lastFrame > performance.now() + TICK_MS) return;
    this.#advance(this.#lastFrame + TICK_MS);
  }

  /** @param {number} now in milliseconds */
  #advance(now) {
    // The context is lost a little before the event says so.
    if (this.#standsStill() || this.#gl?.isContextLost()) return;
    this.time += Math.max(now - (this.#lastFrame ?? now), 0) / 1000;
    this.#lastFrame = Math.max(now, this.#lastFrame ?? now);
    this.#followFocus();
    this.devices.focus.typing.tidy();
    if (this.devices.gamepads.poll(this.#focused)) this.#sound.notice();
    const { width, height } = this.#canvas;
    const { density } = this;
    // A new size blanks the canvas, so it is set only here, where a picture follows at once.
    this.#fit();
    if (density !== this.density) this.#send("scale", this.density);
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
}
