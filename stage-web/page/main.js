// Loads the game and starts it. Of gl.js, which has run before this, only the GL calls are used.

import { Canvas } from "./canvas.js";
import { Files, readManifest } from "./files.js";
import { Game } from "./game.js";
import { stageImports } from "./imports.js";
import { Notice } from "./notice.js";
import { Sound } from "./sound.js";
import { describe } from "./wire.js";

const element = document.getElementById("glcanvas");
const notice = new Notice(element?.parentElement ?? document.body);
const game = new Game(notice);
const hasOwnTitle = document.title !== "";

/** @param {string} title */
function setTitle(title) {
  if (title && !hasOwnTitle) document.title = title;
}

async function start() {
  if (!(element instanceof HTMLCanvasElement)) throw new Error('the page has no <canvas id="glcanvas">');
  if (!window.importObject) throw new Error("cannot load stage/gl.js");
  const sound = new Sound(game);
  const canvas = new Canvas(element, game, notice, sound);
  const query = new URLSearchParams(location.search);

  const manifest = await readManifest();
  setTitle(manifest.name);
  const files = new Files(manifest);
  const code = await files.preload(query, (share) => notice.progress(share));
  const { instance } = await WebAssembly.instantiate(code, {
    env: { ...window.importObject.env, ...canvas.imports() },
    stage: stageImports({ game, canvas, files, sound, query, setTitle }),
  }).catch((error) => {
    throw new Error(`cannot start ${manifest.wasm.path}: ${describe(error)}`);
  });

  game.attach(/** @type {GameExports} */ (/** @type {unknown} */ (instance.exports)));
  const exitCode = game.call((exports) => {
    exports.stage_start();
    return exports.main(0, 0);
  });
  // A game that opened its window lives on in its frames.
  if (exitCode) game.fail(`It ended with the exit code ${exitCode}.`);
  else if (!canvas.isOpen) game.end("");
}

start().catch((error) => game.fail(describe(error)));
