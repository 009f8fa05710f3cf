// The imports that `src/wire.rs` declares.

import { ABSENT, DONE, FAILED, describe, reply, replyImports, replyList, textAt, withText } from "./wire.js";

/**
 * Even to name the storage throws, where the player has turned it off.
 * @param {(storage: Storage) => number | void} work
 */
function withStorage(work) {
  try {
    return work(localStorage) ?? DONE;
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    return reply(full ? "the storage is full" : describe(error), FAILED);
  }
}

/**
 * @param {object} parts
 * @param {import("./game.js").Game} parts.game
 * @param {import("./canvas.js").Canvas} parts.canvas
 * @param {import("./files.js").Files} parts.files
 * @param {import("./sound.js").Sound} parts.sound
 * @param {URLSearchParams} parts.query
 * @param {(title: string) => void} parts.setTitle
 */
export function stageImports({ game, canvas, files, sound, query, setTitle }) {
  return {
    ...replyImports,
    ...canvas.devices.imports(),

    page_now: () => performance.now() / 1000,
    page_query: () => replyList([...query].flat()),
    page_warn: withText((text) => console.warn(text)),
    page_fail: withText((text) => game.fail(text)),
    page_end: withText((text) => game.end(text)),

    canvas_title: withText(setTitle),
    canvas_time: () => canvas.time,
    canvas_density: () => canvas.density,

    file_names: () => replyList(files.names()),
    file_read: withText((path) => files.read(path)),
    /** @type {(pointer: number, length: number, ticket: number) => void} */
    file_fetch(pointer, length, ticket) {
      const tell = () => game.call((exports) => exports.stage_fetched(ticket));
      void files.fetch(textAt(pointer, length)).then(tell);
    },

    storage_keys: () => withStorage((storage) => replyList(Object.keys(storage))),
    storage_get: withText((key) =>
      withStorage((storage) => {
        const text = storage.getItem(key);
        return text === null ? ABSENT : reply(text);
      }),
    ),
    /** @type {(key: number, length: number, text: number, count: number) => number} */
    storage_set: (key, length, text, count) =>
      withStorage((storage) => storage.setItem(textAt(key, length), textAt(text, count))),
    storage_remove: withText((key) => withStorage((storage) => storage.removeItem(key))),

    sound_is_taken: () => sound.isTaken(),
  };
}
