// Saves in local storage.

import assert from "node:assert/strict";
import { ORIGIN, inTab } from "./rig.js";

const KEY = "probe-b/saves/tally.ron";

inTab("a save outlives a reload, and leaving the page shuts the game down once", async (tab) => {
  await tab.open("probe/");
  await tab.page.keyboard.press("s");
  await tab.hears(/stores: 0, shutdowns: 0/, "stored");
  await tab.page.reload();
  await tab.hears(/stores: 1, shutdowns: 1, note: "<img .* & é"/);

  await tab.reaches("running");
  await tab.page.keyboard.press("q");
  await tab.reaches("ended");
  await tab.page.getByRole("button", { name: "Start again" }).click();
  await tab.hears(/stores: 1, shutdowns: 2/);
});

inTab("a damaged save is kept aside", async (tab) => {
  await tab.page.goto(`${ORIGIN}/probe/stage/manifest.json`);
  await tab.page.evaluate((key) => localStorage.setItem(key, "(version: 1, va"), KEY);
  await tab.open("probe/");
  await tab.hears(/stores: 0/, /tally.ron in local storage.*kept as tally.ron.kept-1/);
  const stored = await tab.page.evaluate(() => Object.entries(localStorage));
  assert.deepEqual(stored, [[`${KEY}.kept-1`, "(version: 1, va"]]);
});

inTab("a full storage is an error that loses nothing", async (tab) => {
  await tab.open("probe/");
  await tab.page.evaluate(() => {
    for (let size = 1 << 24; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler-${size}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  await tab.page.keyboard.press("s");
  await tab.hears(`cannot write ${KEY} in local storage: the storage is full`);
  await tab.reaches("running");
});

inTab("a game runs where storage is turned off", async (tab) => {
  await tab.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await tab.open("probe/");
  await tab.hears(`cannot read ${KEY} in local storage: access is denied`);
});
