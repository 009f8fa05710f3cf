// What a game asks of its window: cursors, the title, rumble, dropped files and a word before closing.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Picture, inEveryBrowser, inTab, until } from "./rig.js";

const SHAPES = `default pointer text crosshair move wait help not-allowed
  ew-resize ns-resize nesw-resize nwse-resize`.split(/\s+/);

/**
 * Presses one of the probe's keys, and waits until the page has what the game then asked.
 * @param {import("./rig.js").Tab} tab
 * @param {string} keys
 */
async function ask(tab, keys) {
  const [modifier, letter] = keys.split("+");
  const { keyboard } = tab.page;
  if (letter) await keyboard.down(modifier);
  await keyboard.press(`Key${letter ?? keys}`);
  await tab.hears(`KeyUp(${letter ?? keys})`);
  if (letter) await keyboard.up(modifier);
}

inEveryBrowser("the cursor takes each shape and a picture, and the title stays text", async (tab) => {
  const cursor = () => tab.page.evaluate(() => document.querySelector("canvas")?.style.cursor ?? "");
  await tab.open("probe/");
  for (const shape of SHAPES) {
    await ask(tab, "M");
    assert.equal((await cursor()) || "default", shape);
  }
  await ask(tab, "H");
  await ask(tab, "I");
  assert.equal(await cursor(), "none");
  await ask(tab, "J");
  const [, file] = /^url\("data:image\/png;base64,(.*)"\) 2 1, default$/.exec(await cursor()) ?? assert.fail();
  const picture = new Picture(Buffer.from(file, "base64"));
  assert.deepEqual([picture.png.width, picture.png.height], [3, 2]);
  assert.deepEqual([picture.at(0, 0), picture.at(0, 1)], [0xff0000, 0x0000ff]);

  await ask(tab, "T");
  assert.equal(await tab.page.title(), '<img src=x onerror="window.injected=1"> & é');
});

inTab("a gamepad rumbles and stops, and one with no motors takes no notice", async (tab) => {
  await tab.open("probe/");
  await ask(tab, "R");
  await tab.setGamepad({ buttons: {} });
  await ask(tab, "R");
  await tab.page.evaluate(() => {
    const tell = async (/** @type {unknown[]} */ ...args) => console.log(`motors: ${JSON.stringify(args)}`);
    Object.assign(navigator.getGamepads()[1] ?? {}, { vibrationActuator: { playEffect: tell, reset: tell } });
  });
  await ask(tab, "R");
  await ask(tab, "Shift+R");
  // The motors are told before or after the key comes up, by how the frames fall.
  await until("the motors to stop", () => tab.heard(/^motors/).length === 2);
  assert.deepEqual(tab.heard(/^motors/), [
    'motors: ["dual-rumble",{"strongMagnitude":1,"weakMagnitude":0.25,"duration":500}]',
    "motors: []",
  ]);
});

inTab("dropped files are read only while the game takes them, and within the limits", async (tab) => {
  const folder = mkdtempSync(path.join(tmpdir(), "stage-drop-"));
  /** @type {(name: string, size?: number) => string} */
  const file = (name, size = 3) => {
    writeFileSync(path.join(folder, name), Uint8Array.of(255, 0, 32));
    truncateSync(path.join(folder, name), size);
    return path.join(folder, name);
  };
  /** @returns {Promise<boolean>} whether the page claims a drop */
  const claims = () =>
    tab.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([], "made-up"));
      return !document.querySelector("canvas")?.dispatchEvent(new DragEvent("dragover", { dataTransfer, cancelable: true }));
    });
  try {
    await tab.open("probe/");
    assert.equal(await claims(), false);
    await ask(tab, "D");
    assert.equal(await claims(), true);
    await tab.page.evaluate(() => {
      const { arrayBuffer } = Blob.prototype;
      File.prototype.arrayBuffer = function () {
        console.log(`reading ${this.name}`);
        return arrayBuffer.call(this);
      };
    });

    mkdirSync(path.join(folder, "art"));
    const full = ["1", "2", "3", "4"].map((name) => file(name, 16 << 20));
    const files = [file("é & a.bin"), path.join(folder, "art"), file("huge", (16 << 20) + 1), ...full, file("empty", 0)];
    const session = await tab.page.context().newCDPSession(tab.page);
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 50, y: 50, data: { items: [], files, dragOperationsMask: 1 } });
    }
    await tab.hears(
      'FileDropped(DroppedFile { name: "é & a.bin", path: None, bytes: Ok(3) })',
      "holds [255, 0, 32]",
      "art: it is a folder",
      /^huge is larger than 16 MiB/,
      /name: "3", path: None, bytes: Ok\(16777216\)/,
      "4: more than 64 MiB were dropped at once",
      "holds []",
    );
    assert.deepEqual(tab.heard(/^reading/), ["é & a.bin", "1", "2", "3", "empty"].map((name) => `reading ${name}`));
    await ask(tab, "Shift+D");
    assert.equal(await claims(), false);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

inTab("the browser asks before leaving only while the game wants it to", async (tab) => {
  const reload = () => tab.page.evaluate(() => void setTimeout(() => location.reload()));
  await tab.open("probe/");
  await ask(tab, "U");
  await reload();
  await until("the question", () => tab.faults.length);
  assert.deepEqual(tab.faults.splice(0), ["a dialog: beforeunload"]);

  // The player has stayed, and the game has not been shut down.
  await ask(tab, "Shift+U");
  await reload();
  await tab.hears(/^ready .* shutdowns: 1/);
  await ask(tab, "U");
  await tab.page.keyboard.press("q");
  await tab.reaches("ended");
  await reload();
  await tab.hears(/^ready .* shutdowns: 2/);
});
