// Full screen, which the player can leave at any time and the browser can refuse.

export class Fullscreen {
  /** @type {boolean | undefined} what the game has asked, until it has had its answer */
  #wanted;
  #reported = false;
  #changing = false;
  #element;
  #send;

  /**
   * @param {HTMLElement} element holds the canvas
   * @param {import("./events.js").Send} send
   */
  constructor(element, send) {
    this.#element = element;
    this.#send = send;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    for (const gesture of ["keydown", "mouseup", "touchend"]) {
      this.#element.addEventListener(gesture, () => this.#pursue(), { signal });
    }
    const follow = () => this.#wanted === undefined && this.#isOn() !== this.#reported && this.#report();
    document.addEventListener("fullscreenchange", follow, { signal });
  }

  /** @param {boolean} wanted */
  set(wanted) {
    this.#wanted = wanted;
    void this.#pursue();
  }

  #isOn() {
    return document.fullscreenElement === this.#element;
  }

  /** Only the latest wish is answered, since the game would take an older answer for the player's choice. */
  async #pursue() {
    if (this.#changing || this.#wanted === undefined) return;
    for (let tried; tried !== this.#wanted && this.#wanted !== this.#isOn(); ) {
      // It is refused unless a gesture came just before, so the wish is kept for the next.
      if (this.#wanted && document.fullscreenEnabled && navigator.userActivation?.isActive === false) return;
      tried = this.#wanted;
      this.#changing = true;
      // An iPhone has neither method. What came of it is read back below.
      await (tried ? this.#element.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
      this.#changing = false;
    }
    this.#wanted = undefined;
    this.#report();
  }

  #report() {
    this.#reported = this.#isOn();
    this.#send("fullscreen", this.#reported);
  }
}
