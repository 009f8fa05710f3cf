// What only real input shows, and where browsers differ most.

import assert from "node:assert/strict";
import { IS_FIREFOX } from "./browsers.js";
import { onDesktop } from "./desktop.js";
import { until } from "./rig.js";

/** Spaces at both ends, lines, markup, a byte order mark and characters of every length. */
const AWKWARD = ' \ufeffpaste 1\n\t<b>"é" 日本 😀 ';

for (const framed of [false, true]) {
  const where = framed ? "in another site's frame" : "in a page of its own";

  onDesktop(`Ctrl+V and Ctrl+C need no permission ${where}, and the page keeps its own`, async (tab, desktop) => {
    await desktop.open({ framed });
    await desktop.setClipboard(AWKWARD);
    await desktop.do("key ctrl+v");
    await tab.hears(/^Paste/);
    await desktop.do("key ctrl+c");
    await until("the game's copy", async () => (await desktop.clipboard()) === `[${AWKWARD}]`);

    await desktop.setClipboard("for the page");
    await desktop.move(100, 270);
    await desktop.do("click 1");
    await tab.hears("FocusLost");
    await desktop.do("key ctrl+v");
    await until("the page's paste", async () => (await tab.page.inputValue("body > textarea")) === "for the page");
    await desktop.setClipboard("for the game");
    await desktop.moveOntoGame();
    await desktop.do("click 1");
    await tab.hears("FocusGained");
    await desktop.do("key ctrl+v");
    await tab.hears('Paste("for the game")');
    assert.equal(tab.heard(/^Paste/).length, 2);
  });
}

onDesktop("another site's frame hears of a release outside it, and of a refused full screen", async (tab, desktop) => {
  await desktop.open({ framed: true });
  await desktop.do("mousedown 1");
  await tab.hears("MouseDown(Left)");
  await desktop.move(500, 220);
  await tab.hears("MouseMove(Vec2(250.0, 110.0))");
  await desktop.do("mouseup 1");
  await tab.hears("MouseUp(Left)", "MouseLeave");

  // The frame has no `allow`. Each toggle asks anew, as the game has been told.
  for (let tries = 0; tries < 2; tries++) {
    await desktop.do("key f");
    await tab.hears("FullscreenChanged(false)");
  }
});

onDesktop("a notch of the wheel is 1, Alt opens no menu, and side buttons stay in the page", async (tab, desktop) => {
  await desktop.open();
  for (const [button, x, y] of [[4, 0, 1], [5, 0, -1], [6, -1, 0], [7, 1, 0]]) {
    await desktop.do(`click ${button}`);
    await tab.hears(`Wheel(Vec2(${x}.0, ${y}.0))`);
  }
  await desktop.do("key alt");
  await tab.hears("KeyUp(LeftAlt)");
  await tab.frames(5);
  await desktop.do("key a");
  await tab.hears("KeyDown(A)");

  // On Linux, Firefox keeps these for itself.
  if (IS_FIREFOX) return;
  await tab.page.evaluate(() => history.pushState(null, "", "#here"));
  await desktop.do("click 9 click 8");
  await tab.hears("MouseDown(Forward)", "MouseUp(Forward)", "MouseDown(Back)", "MouseUp(Back)");
  await tab.frames(10);
  assert.equal(await tab.page.evaluate(() => location.hash), "#here");
});

onDesktop("a French keyboard has places, labels and dead keys, and a text field can paste", async (tab, desktop) => {
  await desktop.open({ query: "?field" });
  await tab.page.locator(".stage-text:focus").waitFor({ state: "attached" });
  await desktop.setClipboard("x");
  await desktop.do("key ctrl+v");
  await tab.hears('Paste("x")');

  await desktop.setLayout("fr");
  const labelledZ = "PhysicalKeyDown { physical: W, logical: Some(Z), key: Some(W) }";
  await desktop.do("key 25");
  await tab.hears(labelledZ, "KeyDown(W)", "Text('z')", "KeyUp(W)");
  await desktop.do("key 34");
  await tab.hears('Composition(Composition { text: "^", caret: 1 })');
  await desktop.do("key 32");
  await tab.hears("Text('ô')");

  // The same key, once text input is off.
  await desktop.do("key Escape");
  await tab.page.locator("canvas:focus").waitFor();
  await desktop.do("key 25");
  await tab.hears(labelledZ, "KeyDown(W)", "Text('z')");
  assert.deepEqual(tab.heard(/^Text/), ["Text('z')", "Text('ô')", "Text('z')"]);
});

onDesktop("a field of the interface has dead keys, and shortcuts by their French labels", async (tab, desktop) => {
  await desktop.open({ query: "?widget" });
  await tab.page.locator(".stage-text:focus").waitFor({ state: "attached" });
  await desktop.setLayout("fr");
  // By their places: z, the dead circumflex, o, and then AltGr with the key that gives @.
  await desktop.do("key 25 34 32 108+19");
  await tab.hears('Edited((), "zô@")');
  await desktop.do("key ctrl+24 ctrl+53");
  await tab.hears('Edited((), "")');
  await until("the cut text", async () => (await desktop.clipboard()) === "zô@");
  await desktop.do("key ctrl+25 End BackSpace ctrl+55 Return");
  await tab.hears('Submitted((), "zôzô@")');
});

onDesktop("Esc frees a grabbed mouse and ends full screen, and the game can have both again", async (tab, desktop) => {
  /** @param {boolean} locked */
  const lockIs = (locked) =>
    until(`the lock to be ${locked}`, () => tab.page.evaluate((it) => !document.pointerLockElement !== it, locked));
  await desktop.open();
  await desktop.do("key g");
  await lockIs(true);
  const moves = tab.heard(/^MouseMove/).length;
  // This goes far past the canvas's edge. One of the probe's units is two pixels.
  await until("raw motion", async () => {
    await desktop.do("mousemove_relative 40 0");
    return tab.heard(/^RawMotion/).reduce((sum, line) => sum + parseFloat(line.split("(")[2]), 0) > 300;
  });
  await desktop.do("click 1");
  await tab.hears("RawMotion(Vec2(20.0, 0.0))", "MouseUp(Left)");
  assert.equal(tab.heard(/^MouseMove/).length, moves);

  await desktop.do("key Escape");
  await lockIs(false);
  await desktop.moveOntoGame();
  // A browser refuses for a moment after Esc.
  await until("a click to lock it again", async () => {
    await desktop.do("click 1 sleep 0.3");
    return tab.page.evaluate(() => Boolean(document.pointerLockElement));
  });
  await desktop.do("keydown shift key g");
  await lockIs(false).finally(() => desktop.do("keyup shift"));

  for (const [key, fullscreen] of [["f", true], ["Escape", false], ["f", true], ["f", false]]) {
    await desktop.do(`key ${key}`);
    await tab.hears(`FullscreenChanged(${fullscreen})`);
  }
});
