// The files of the folder. Only those in its manifest are ever fetched, whatever the game asks for.

import { ABSENT, FAILED, NOT_YET, describe, reply } from "./wire.js";

const FOLDER = new URL("..", import.meta.url);
const MANIFEST = "stage/manifest.json";
const VERSION = 1;

/**
 * @param {string} path
 * @param {(bytes: number) => void} [arrived] hears of each part
 */
async function download(path, arrived) {
  const address = new URL(path.split("/").map(encodeURIComponent).join("/"), FOLDER);
  // Asking the server each time keeps the files of two releases from meeting.
  const response = await fetch(address, { cache: "no-cache" }).catch((error) => {
    throw new Error(`the server could not be reached (${describe(error)})`);
  });
  if (!response.ok) {
    throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
  }
  // Some hosts answer with their front page for a file that they lack.
  if (response.headers.get("content-type")?.startsWith("text/html") && !/\.html?$/i.test(path)) {
    throw new Error("the server sent a web page in its place");
  }
  const counted = response.body?.pipeThrough(
    new TransformStream({
      transform(part, out) {
        arrived?.(part.length);
        out.enqueue(part);
      },
    }),
  );
  return new Uint8Array(await new Response(counted).arrayBuffer());
}

/**
 * @param {string} path
 * @returns {(error: unknown) => never}
 */
const cannotLoad = (path) => (error) => {
  throw new Error(`cannot load ${path}: ${describe(error)}`);
};

export async function readManifest() {
  /** @type {Manifest} */
  const manifest = await download(MANIFEST)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch(cannotLoad(MANIFEST));
  if (manifest.version !== VERSION) {
    throw new Error(`${MANIFEST} is of version ${manifest.version}, and this page reads ${VERSION}`);
  }
  return manifest;
}

/** @typedef {PackedFile & { content?: Uint8Array, failure?: string, fetching?: Promise<void> }} Entry */

export class Files {
  /** @type {Map<string, Entry>} by path, with accents composed */
  #entries;
  #wasm;

  /** @param {Manifest} manifest */
  constructor(manifest) {
    this.#entries = new Map(manifest.files.map((file) => [file.path.normalize(), { ...file }]));
    this.#wasm = manifest.wasm;
  }

  /**
   * Fetches all that the game may want at once, and returns its code.
   * @param {URLSearchParams} query
   * @param {(share: number) => void} progress
   */
  async preload(query, progress) {
    // A flag's file is read before the first frame, and a headless run has no frames to wait in.
    const named = new Set([...query.values()].map((value) => value.normalize()));
    const wanted = [...this.#entries]
      .filter(([path, file]) => !file.lazy || named.has(path) || query.has("headless"))
      .map(([, file]) => file);
    const total = wanted.reduce((sum, file) => sum + file.bytes, this.#wasm.bytes);
    let done = 0;
    /** @param {PackedFile} file */
    const get = ({ path }) =>
      download(path, (bytes) => progress((done += bytes) / total)).catch(cannotLoad(path));

    const code = get(this.#wasm);
    // Browsers refuse some thousands of requests at once.
    const queue = wanted.values();
    const lanes = Array.from({ length: 16 }, async () => {
      for (const file of queue) file.content = await get(file);
    });
    await Promise.all([code, ...lanes]);
    return code;
  }

  names() {
    return [...this.#entries.keys()];
  }

  /** @param {string} path */
  read(path) {
    const file = this.#entries.get(path.normalize());
    if (!file) return ABSENT;
    if (file.content) return reply(file.content);
    return file.failure ? reply(file.failure, FAILED) : NOT_YET;
  }

  /**
   * Never fails: `read` tells how it went. A file that failed before is tried again.
   * @param {string} path
   */
  async fetch(path) {
    const file = this.#entries.get(path.normalize());
    if (!file) return;
    await (file.fetching ??= download(file.path).then(
      (content) => void (file.content = content),
      (error) => void Object.assign(file, { failure: describe(error), fetching: undefined }),
    ));
  }
}
