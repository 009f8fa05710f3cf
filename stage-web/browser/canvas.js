// The canvas: its size, its density, a hidden tab and a lost context.

import assert from "node:assert/strict";
import { inTab } from "./rig.js";

const RED = 0xff0000;
const BLUE = 0x0000ff;

/**
 * The probe is blue, 200 by 100, with a red square of 50 in its corner.
 * @param {number} scale
 * @returns {(picture: import("./rig.js").Picture) => boolean}
 */
const probeAt = (scale) => (picture) =>
  picture.count(RED) === 2_500 * scale ** 2 && picture.count(BLUE) === 17_500 * scale ** 2;

/** @param {import("./rig.js").Tab} tab */
const canvasSize = (tab) =>
  tab.page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ { width, height }) => [width, height]);

inTab("the canvas follows the window, and then its element", async (tab) => {
  await tab.open("probe/");
  await tab.sees("probe", probeAt(2));
  await tab.page.setViewportSize({ width: 600, height: 500 });
  await tab.sees("probe-larger", probeAt(3));

  // A canvas of no size must not end the game.
  await tab.page.addStyleTag({ content: "#stage { display: none }" });
  await tab.frames(3);
  assert.deepEqual(await canvasSize(tab), [1, 1]);
  await tab.page.addStyleTag({
    content: "html body div#stage#stage { display: block; width: 200px; height: 100px; margin: 30px 70px }",
  });
  await tab.sees("probe-embedded", probeAt(1));
  assert.deepEqual(await canvasSize(tab), [200, 100]);
  await tab.page.mouse.move(70 + 120, 30 + 40);
  await tab.hears("MouseMove(Vec2(120.0, 40.0))");
});

inTab(
  "the canvas has every pixel of a dense display, also when the density changes",
  async (tab) => {
    await tab.open("probe/");
    assert.deepEqual(await canvasSize(tab), [800, 400]);
    await tab.sees("probe-dense", probeAt(4));
    await tab.page.mouse.move(100, 50);
    await tab.hears("ScaleChanged(2.0)", "MouseMove(Vec2(50.0, 25.0))");

    const session = await tab.page.context().newCDPSession(tab.page);
    const metrics = { width: 400, height: 200, deviceScaleFactor: 1.5, mobile: false };
    await session.send("Emulation.setDeviceMetricsOverride", metrics);
    await tab.hears("ScaleChanged(1.5)", /^Resized/);
    assert.deepEqual(await canvasSize(tab), [600, 300]);
    await tab.page.mouse.move(200, 100);
    await tab.hears("MouseMove(Vec2(100.0, 50.0))");
  },
  { deviceScaleFactor: 2 },
);

inTab("the software renderer shows the same picture", async (tab) => {
  await tab.open("probe/?renderer=soft");
  await tab.sees("probe-soft", probeAt(2));
});

inTab("a game that draws on demand rests until there is input, and keeps its picture", async (tab) => {
  await tab.open("probe/?frames&on-demand=assets/walker.json");
  await tab.hears("frame of 1 ticks");
  await tab.frames(5);
  const heard = tab.log.length;
  await tab.frames(20);
  assert.equal(tab.log.length, heard);
  await tab.sees("probe-at-rest", probeAt(2));
  await tab.page.keyboard.down("a");
  await tab.hears("KeyDown(A)", "frame of 1 ticks");
});

inTab("a hidden tab runs nothing, and owes no ticks when it is shown", async (tab) => {
  await tab.open("probe/?frames");
  await tab.hears(/^frame/);
  await tab.setHidden(true);
  const heard = tab.log.length;
  await tab.page.waitForTimeout(600);
  assert.deepEqual(tab.log.slice(heard), []);
  await tab.setHidden(false);
  await tab.hears("FocusLost", "FocusGained");
  assert.equal(tab.log[heard], "frame of 0 ticks");
});

inTab("a lost context is explained, and the game goes on when it returns", async (tab) => {
  // A game at rest, and with the focus elsewhere, has no other reason to draw.
  await tab.open("probe/?on-demand=assets/walker.json");
  await tab.page.evaluate(() => {
    document.body.appendChild(document.createElement("input")).focus({ preventScroll: true });
  });
  await tab.sees("probe", probeAt(2));
  const context = await tab.contextSwitch();
  await context.evaluate((context) => context?.loseContext());
  assert.match(await tab.reaches("interrupted"), /WebGL\) context/);
  await tab.sees("context-lost", (picture) => picture.count(RED) === 0);

  await context.evaluate((context) => context?.restoreContext());
  await tab.reaches("running");
  await tab.sees("context-restored", probeAt(2));
});

inTab("full screen waits for a gesture, and the game is told when it comes and goes", async (tab) => {
  // Whatever the driver does counts as a gesture, so the page is told otherwise.
  await tab.page.addInitScript(() => Object.defineProperty(navigator, "userActivation", { value: { isActive: false } }));
  await tab.open("probe/");
  await tab.page.keyboard.press("f");
  await tab.hears("KeyUp(F)");
  await tab.frames(5);
  assert.deepEqual(tab.heard(/^Fullscreen/), []);
  await tab.page.evaluate(() => Object.assign(navigator.userActivation, { isActive: true }));
  await tab.page.keyboard.press("a");
  await tab.hears("FullscreenChanged(true)");
  assert.equal(await tab.page.evaluate(() => document.fullscreenElement?.id), "stage");
  await tab.page.keyboard.press("f");
  await tab.hears("FullscreenChanged(false)");
});
