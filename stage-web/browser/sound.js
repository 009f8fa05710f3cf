// Sound, heard where it leaves the page.

import assert from "node:assert/strict";
import { lendEar, peak } from "./ear.js";
import { inTab, until } from "./rig.js";

const PITCH = 441;

/**
 * In a pure tone each sample follows from the two before it. A gap, a seam or another pitch breaks that.
 * @param {import("./ear.js").Heard} heard
 */
function isPureTone({ left, rate }) {
  const factor = 2 * Math.cos((2 * Math.PI * PITCH) / rate);
  const errors = left.slice(2).map((sample, index) => sample - factor * left[index + 1] + left[index]);
  return peak(left) > 0.3 && peak(errors) < 2e-4;
}

inTab("a streamed tone is silent before the first gesture, and whole after it", async (tab) => {
  const listen = await lendEar(tab);
  await tab.open("probe/?tone");
  await tab.frames(30);
  assert.equal(await listen(), undefined);

  await tab.page.keyboard.press("a");
  const heard = await until("a pure tone", async () => {
    const heard = await listen();
    return heard && isPureTone(heard) ? heard : undefined;
  });
  assert.equal(peak(heard.right), 0);

  /** @param {string} state */
  const becomes = (state) => until(`sound that is ${state}`, async () => (await listen())?.state === state);
  await tab.setHidden(true);
  await becomes("suspended");
  await tab.setHidden(false);
  await becomes("running");
  await tab.page.keyboard.press("p");
  await becomes("closed");
});

inTab(
  "a tap is a gesture too, and a game that draws on demand is heard while it rests",
  async (tab) => {
    const listen = await lendEar(tab);
    // Only Safari has this. Left as it is, an iPhone's silent switch mutes the game.
    await tab.page.addInitScript(() => Object.assign(navigator, { audioSession: { type: "auto" } }));
    await tab.open("probe/?tone&on-demand=assets/walker.json");
    await tab.page.touchscreen.tap(10, 10);
    await tab.frames(40);
    await until("sound", async () => peak((await listen())?.left) > 0.3);
    assert.equal(await tab.page.evaluate(() => navigator.audioSession?.type), "playback");
  },
  { hasTouch: true },
);
