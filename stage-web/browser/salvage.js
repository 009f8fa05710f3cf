// The example game, as `cargo xtask web` packs it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { lendEar, peak } from "./ear.js";
import { SITES, inEveryBrowser, inTab, until } from "./rig.js";

/** @typedef {import("./rig.js").Picture} Picture */
/** @typedef {import("./rig.js").Tab} Tab */

const FOLDER = path.join(SITES, "salvage");
/** One pixel for each of the game's units. */
const viewport = { width: 480, height: 270 };
const GOLD = 0xf7c548;
const SLATE = 0x232a40;
const NIGHT = 0x141726;

/** @type {(...box: number[]) => (picture: Picture) => boolean} the top edge of a focused item, or a rule */
const goldLine = (left, y, right) => (picture) => picture.count(GOLD, [left, y, right, y + 1]) === right - left;
/** @type {(top: number) => (picture: Picture) => boolean} */
const panelAt = (top) => (picture) => goldLine(216, top, 264)(picture) && picture.at(212, top + 2) === NIGHT;

const title = goldLine(200, 140, 280);
const options = panelAt(27);
const chart = panelAt(46);
const paused = panelAt(74);
/** @type {(picture: Picture) => boolean} the cavern's name, which shows until the ship leaves its dock */
const docked = (picture) =>
  // The chart has a heading in the same place, and under a finger none of its cards has the focus.
  !chart(picture) && picture.count(GOLD, [170, 40, 310, 60]) > 200 && picture.count(GOLD, [60, 82, 420, 83]) < 20;
/** @type {(picture: Picture) => number} */
const musicSlider = (picture) => picture.count(GOLD, [240, 66, 356, 76]);

/**
 * From the title to the choice of cavern.
 * @param {Tab} tab
 * @param {(x: number, y: number) => Promise<void>} choose
 */
async function goToChart(tab, choose) {
  await tab.sees("salvage-title", title);
  await choose(240, 148);
  await tab.sees("salvage-hangar", (picture) => !title(picture));
  await choose(160, 140);
  await tab.sees("salvage-chart", chart);
}

test("salvage is under 2.5 MB gzipped", (context) => {
  const files = readdirSync(FOLDER, { recursive: true }).map((name) => path.join(FOLDER, String(name)));
  const sizes = files.filter((file) => statSync(file).isFile()).map((file) => gzipSync(readFileSync(file)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  context.diagnostic(`${sizes.length} files, ${total} bytes gzipped`);
  assert.ok(total < 2_500_000);
});

inEveryBrowser(
  "salvage starts, waits for its cavern, flies, pauses, and keeps its options over a reload",
  async (tab) => {
    const { keyboard } = tab.page;
    const listen = await lendEar(tab);
    const release = await tab.holdBack("engine.wav");
    await tab.open("salvage/");
    assert.equal(await tab.page.title(), "Salvage");
    assert.equal(await listen(), undefined);
    await goToChart(tab, () => keyboard.press("Enter"));
    await until("music", async () => peak((await listen())?.left) > 0.01);

    // The map has come and the engine's sound has not, so the bar is half full.
    await keyboard.press("Enter");
    await tab.sees("salvage-loading", (picture) => goldLine(160, 141, 239)(picture) && picture.at(241, 141) === SLATE);
    release();
    await tab.sees("salvage-docked", docked);
    await keyboard.down("ArrowUp");
    await tab.sees("salvage-flying", (picture) => !docked(picture));
    await keyboard.up("ArrowUp");

    await keyboard.press("Escape");
    const still = await tab.sees("salvage-paused", paused);
    await tab.frames(20);
    assert.ok((await tab.picture()).png.data.equals(still.png.data));

    // Every texture and buffer has to be sent again.
    const context = await tab.contextSwitch();
    await context.evaluate((context) => context?.loseContext());
    await tab.reaches("interrupted");
    await context.evaluate((context) => context?.restoreContext());
    await tab.sees("salvage-restored", (picture) => picture.png.data.equals(still.png.data));

    await tab.page.mouse.click(240, 156);
    const usual = musicSlider(await tab.sees("salvage-options", options));
    await tab.page.mouse.click(280, 71);
    const lowered = musicSlider(await tab.sees("salvage-options", (picture) => musicSlider(picture) < usual));
    // The options are still open: leaving the page is what saves them.
    await tab.page.reload();
    await tab.sees("salvage-title", title);
    assert.deepEqual(await tab.page.evaluate(() => Object.keys(localStorage)), ["salvage/saves/settings.ron"]);
    await tab.page.mouse.click(240, 167);
    assert.equal(musicSlider(await tab.sees("salvage-options", options)), lowered);
    assert.deepEqual(tab.log.filter((line) => !/WebGL|GL Driver/.test(line)), []);
  },
  { viewport },
);

inTab(
  "salvage is played by touch and by a gamepad, and pauses when it was hidden",
  async (tab) => {
    await tab.open("salvage/");
    await goToChart(tab, (x, y) => tab.page.touchscreen.tap(x, y));
    await tab.page.touchscreen.tap(120, 140);
    await tab.sees("salvage-touch", docked);
    await tab.page.touchscreen.tap(444, 222);
    await tab.sees("salvage-touch-flying", (picture) => !docked(picture));
    await tab.setGamepad({ buttons: { 9: 1 } });
    await tab.sees("salvage-paused", paused);
    await tab.setGamepad({ buttons: { 0: 1 } });
    await tab.sees("salvage-resumed", (picture) => !paused(picture));
    await tab.setHidden(true);
    await tab.setHidden(false);
    await tab.sees("salvage-paused", paused);
  },
  { viewport, hasTouch: true },
);

inTab(
  "salvage names a cavern that the server lacks",
  async (tab) => {
    await tab.page.route("**/moss.tmx", (route) => route.fulfill({ status: 404 }));
    await tab.open("salvage/");
    await goToChart(tab, (x, y) => tab.page.mouse.click(x, y));
    await tab.page.mouse.click(120, 140);
    assert.match(await tab.reaches("failed"), /caverns\/moss.tmx: the server answered 404/);
  },
  { viewport },
);

inEveryBrowser("the recording made on a desktop has the same hash at every tick", async (tab) => {
  await tab.open("salvage/?headless&replay=salvage.replay", "ended");

  // That it was really compared, up to its last tick.
  const recording = readFileSync(path.join(FOLDER, "salvage.replay"), "utf8");
  const body = recording.replace(/(.)\}\)\nEnd/, (_, last) => `${last}${last === "{" ? "" : ","}Tiles:0})\nEnd`);
  await tab.page.route("**/salvage/salvage.replay", (route) => route.fulfill({ body }));
  const last = recording.split("Tick(").length - 2;
  assert.equal(
    await tab.open("salvage/?headless&replay=salvage.replay", "failed"),
    `salvage.replay: the replay first differs from the recording at tick ${last}, in the tiles`,
  );
});

inTab("the recording passes the check of rewinding, and can start in its middle", async (tab) => {
  await tab.open("salvage/?headless&replay=salvage.replay&check-rewind&seek=400", "ended");
  assert.match(await tab.open("salvage/?headless&replay=salvage.replay&seek=99999", "failed"), /99999/);
});

inTab(
  "the recording also plays on the canvas, where its cavern comes late",
  async (tab) => {
    const release = await tab.holdBack("glass.tmx");
    await Promise.all([
      tab.page.waitForRequest("**/glass.tmx"),
      tab.open("salvage/?replay=salvage.replay&ticks=240"),
    ]);
    await tab.frames(30);
    release();
    await tab.reaches("ended");
  },
  { viewport },
);
