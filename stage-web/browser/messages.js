// The query as flags, and what the page says when the game cannot go on.

import assert from "node:assert/strict";
import { ORIGIN, inTab } from "./rig.js";

const MARKUP = '<img src=x onerror="window.injected=1"> & é';

/** @param {import("./rig.js").Tab} tab */
async function assertStayedText(tab) {
  assert.equal(await tab.page.locator("img, b").count(), 0);
  assert.equal(await tab.page.evaluate(() => "injected" in window), false);
}

inTab("a panic shows its place and its message, as text, and nothing runs after it", async (tab) => {
  await tab.open("probe/?frames");
  assert.equal(await tab.page.title(), "Probe <b>");
  await tab.page.keyboard.press("p");
  const message = await tab.reaches("failed");
  assert.match(message, /^The game panicked at .*probe.rs:\d+/);
  assert.ok(message.endsWith(MARKUP), message);
  await assertStayedText(tab);
  await tab.sees("panic", (picture) => picture.count(0xf0743e) > 100);

  const heard = tab.log.length;
  await tab.page.keyboard.press("a");
  await tab.frames(5);
  assert.equal(tab.log.length, heard);
});

inTab("an error shuts the game down, and shows as text", async (tab) => {
  await tab.open("probe/");
  await tab.page.keyboard.press("e");
  assert.equal(await tab.reaches("failed"), MARKUP);
  await tab.hears("stored");
  await assertStayedText(tab);
});

inTab("the query gives flags, and what is no flag is passed over", async (tab) => {
  await tab.open("probe/?utm_source=a%20b&keys=Up:2-4&ticks=6&fbclid&%ff=%#seed=x", "ended");
  await tab.hears("KeyDown(Up)", "KeyUp(Up)", "stored");
  assert.match(await tab.open("probe/?help", "ended"), /\?read=FILE +count the lines/);
});

inTab("a flag that cannot work is refused by name", async (tab) => {
  const bad = await tab.open(`probe/?seed=${encodeURIComponent(MARKUP)}`, "failed");
  assert.ok(bad.startsWith('?seed cannot be "<img src=x'), bad);
  await assertStayedText(tab);
  assert.match(await tab.open("probe/?record=a", "failed"), /^\?record is for writing a file/);
  assert.match(await tab.open("probe/?headless", "failed"), /would never end/);
});

inTab("a browser with no WebGL is told so", async (tab) => {
  await tab.page.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  assert.match(await tab.open("probe/", "failed"), /has no WebGL/);
});

inTab("a page whose scripts cannot run says so", async (tab) => {
  await tab.page.route("**/main.js", (route) => route.abort());
  await tab.page.goto(`${ORIGIN}/probe/`);
  await tab.page.getByText("scripts have not run").waitFor();
});
