// What the cursor looks like over the canvas.

export class Cursor {
  /** Its value in CSS, whenever it is visible. */
  #look = "default";
  #visible = true;
  #style;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {AbortSignal} signal
   */
  constructor(canvas, signal) {
    this.#style = canvas.style;
    signal.addEventListener("abort", () => this.#style.removeProperty("cursor"));
  }

  /** @param {string} look */
  set(look) {
    this.#look = look;
    this.#style.cursor = this.#visible ? look : "none";
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#visible = visible;
    this.set(this.#look);
  }

  /**
   * @param {Uint8Array} rgba
   * @param {number} width
   * @param {number} x of the hotspot
   * @param {number} y
   */
  setImage(rgba, width, x, y) {
    const image = new ImageData(Uint8ClampedArray.from(rgba), width);
    const canvas = Object.assign(document.createElement("canvas"), { width, height: image.height });
    canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
    this.set(`url("${canvas.toDataURL()}") ${x} ${y}, default`);
  }
}
