// Starts the browser under test, which can reach nothing but this machine.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.STAGE_BROWSER === "firefox";

const CHROMIUM_FLAGS = [
  "--enable-unsafe-swiftshader",
  "--use-angle=swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** Playwright turns off updates, telemetry and safe browsing. With no DNS, nothing else gets out either. */
const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
  // Or the focus would not follow the window's.
  "focusmanager.testmode": false,
  "webgl.force-enabled": true,
  // Spare processes only take time from the tests.
  "dom.ipc.processPrelaunch.enabled": false,
  "browser.newtab.preload": false,
};

/**
 * @param {string} variable may name the program
 * @param {string[]} names to look for on the path
 */
function find(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env[variable] ?? onPath.find(existsSync) ?? assert.fail(`set ${variable} to its path`);
}

/** @param {boolean} headless */
export function launch(headless) {
  if (!IS_FIREFOX) {
    return chromium.launch({ executablePath: find("CHROMIUM", "chromium"), args: CHROMIUM_FLAGS, headless });
  }
  // This channel is an ordinary Firefox, driven over WebDriver BiDi.
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: find("FIREFOX", "firefox-esr", "firefox"),
    firefoxUserPrefs: FIREFOX_PREFERENCES,
    headless,
  });
}
