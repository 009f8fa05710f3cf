// Files by fetch: before the start and on demand, slow and missing.

import assert from "node:assert/strict";
import { ORIGIN, inTab, until } from "./rig.js";

inTab("the page's bar waits for a slow file, and the game then loads it at once", async (tab) => {
  const release = await tab.holdBack("coin.json");
  await tab.open("probe/?read=coin.json", "loading");
  const share = async () => Number(await tab.page.locator("progress").getAttribute("value"));
  await until("the code to arrive", async () => (await share()) > 0.99);
  assert.ok((await share()) < 1);
  await tab.sees("page-loading", (picture) => picture.count(0xd6e0f0) > 500);
  assert.deepEqual(tab.log, []);
  await tab.page.mouse.click(10, 10);
  release();
  await tab.hears("read 16 lines");
  await tab.reaches("running");
  await tab.page.keyboard.press("a");
  await tab.hears("KeyDown(A)");
});

inTab("a lazy file is fetched once, when it is asked for, and cannot be had at once before", async (tab) => {
  /** @type {string[]} */
  const asked = [];
  tab.page.on("request", (request) => request.url().endsWith(".wav") && asked.push(request.url()));
  const release = await tab.holdBack("chime.wav");
  await tab.open("probe/");
  assert.deepEqual(asked, []);

  await tab.page.keyboard.press("n");
  await tab.hears(/^assets\/sounds\/chime.wav: it has not arrived yet.* use a gate/);
  await tab.page.keyboard.press("l");
  release();
  await tab.hears("loaded");
  await tab.page.keyboard.press("n");
  await tab.hears("loaded at once");
  assert.deepEqual(asked, [`${ORIGIN}/probe/assets/sounds/chime.wav`]);
});

inTab("a lazy file that fails says why, and is tried again", async (tab) => {
  /** @type {[(route: import("playwright-core").Route) => Promise<void>, RegExp][]} */
  const failures = [
    [(route) => route.fulfill({ status: 404 }), /chime.wav: the server answered 404/],
    [(route) => route.abort(), /chime.wav: the server could not be reached/],
    [(route) => route.fulfill({ contentType: "text/html", body: "Hi" }), /chime.wav: .* a web page/],
  ];
  await tab.open("probe/");
  for (const [answer, message] of failures) {
    await tab.page.route("**/chime.wav", answer, { times: 1 });
    await tab.page.keyboard.press("l");
    await tab.hears(message);
    await tab.frames(3);
  }
  await tab.page.keyboard.press("l");
  await tab.hears("loaded");
});

inTab("a file that the start needs and the server lacks is named", async (tab) => {
  for (const path of ["assets/coin.json", "stage/game.wasm", "stage/manifest.json", "stage/gl.js"]) {
    await tab.page.route(`**/${path}`, (route) => route.fulfill({ status: 404 }), { times: 1 });
    const message = await tab.open("probe/", "failed");
    assert.ok(message.startsWith(`cannot load ${path}`), message);
  }
  await tab.page.route("**/game.wasm", (route) => route.fulfill({ body: "cut short" }));
  assert.match(await tab.open("probe/", "failed"), /^cannot start stage\/game.wasm: /);
});

inTab("a file that was never packed is named, and never fetched", async (tab) => {
  /** @type {string[]} */
  const asked = [];
  tab.page.on("request", (request) => request.resourceType() === "fetch" && asked.push(request.url()));
  assert.equal(await tab.open("probe/?read=none.txt", "failed"), "assets/none.txt: no such file");
  assert.match(await tab.open("probe/?read=Coin.json", "failed"), /assets\/coin.json exists, and letter case/);
  assert.match(await tab.open("probe/?read=../../salvage/index.html", "failed"), /no such file$/);
  assert.deepEqual(asked.filter((url) => /none|Coin|salvage/.test(url)), []);
});

inTab("each editor's format, and a mod in an archive, shows its green square", async (tab) => {
  await tab.open("probe/?formats");
  const slots = [0, 1, 2, 3, 4, 5, 6];
  await tab.sees("formats", (picture) => slots.every((slot) => picture.at(20 * slot + 8, 128) === 0x00ff00));
});
