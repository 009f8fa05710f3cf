// Files that are dropped on the canvas. Until the game asks for them, they are the browser's affair.

import { describe } from "./wire.js";

/** One drop reads at most this many times the largest file, as on a desktop. */
const FILES_AT_ONCE = 4;

export class Drops {
  /** @type {number | undefined} the most bytes that are read of one file, while files are accepted */
  largest;
  #events;

  /** @param {import("./events.js").Events} events */
  constructor(events) {
    this.#events = events;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {AbortSignal} signal
   */
  listen(canvas, signal) {
    /** @param {DragEvent} event */
    const take = (event) => {
      const { dataTransfer } = event;
      if (this.largest === undefined || !dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      dataTransfer.dropEffect = "copy";
      if (event.type === "drop") void this.#read([...dataTransfer.items], this.largest);
    };
    for (const type of /** @type {const} */ (["dragenter", "dragover", "drop"])) {
      canvas.addEventListener(type, take, { signal });
    }
  }

  /**
   * @param {DataTransferItem[]} items
   * @param {number} largest
   */
  async #read(items, largest) {
    // The items are emptied when the event ends.
    const dropped = items.map((item) => ({ file: item.getAsFile(), entry: item.webkitGetAsEntry() }));
    const most = FILES_AT_ONCE * largest;
    let total = 0;
    for (const { file, entry } of dropped) {
      if (!file) continue;
      /** @param {string} cause */
      const refuse = (cause) => this.#events.sendWith(cause, "fileunread", file.name);
      if (entry?.isDirectory) refuse("it is a folder");
      else if (file.size > largest) this.#events.send("filetoolarge", file.name);
      else if (total + file.size > most) refuse(`more than ${most >> 20} MiB were dropped at once`);
      else {
        total += file.size;
        await file.arrayBuffer().then(
          (buffer) => this.#events.sendWith(new Uint8Array(buffer), "file", file.name),
          (error) => refuse(describe(error)),
        );
      }
    }
  }
}
