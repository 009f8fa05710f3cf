// A server, a browser, and a fresh page for each test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { IS_FIREFOX, launch } from "./browsers.js";

/** @typedef {(tab: Tab) => Promise<void>} Body */
/** @typedef {import("playwright-core").BrowserContextOptions} Options */

/** Generous, as a busy machine draws in software. No test waits so long unless it fails. */
const PATIENCE_MS = 60_000;

export const SITES = setting("STAGE_SITES");

const server = spawn(setting("STAGE_PACK"), ["serve", SITES, "--port", "0"], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => server.kill());
const [greeting] = await once(createInterface(server.stdout), "line");
export const ORIGIN = new URL(/http:\S+/.exec(greeting)?.[0] ?? "").origin;
/** @type {(Promise<import("playwright-core").Browser> | undefined)[]} headless and in a window, once needed */
const browsers = [];
after(async () => {
  await Promise.allSettled(browsers.map(async (browser) => (await browser)?.close()));
  server.kill();
});

/** @param {string} name */
function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set; run \`cargo xtask ci web\``);
}

/**
 * @template T
 * @param {string | (() => string)} what
 * @param {() => T | Promise<T>} look
 * @returns {Promise<NonNullable<T>>} its first answer that is not false or empty
 */
export async function until(what, look) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${typeof what === "string" ? what : what()}`);
}

export class Picture {
  /** @param {Buffer} file */
  constructor(file) {
    this.file = file;
    this.png = PNG.sync.read(file);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number} such as 0xff0000
   */
  at(x, y) {
    return this.png.data.readUIntBE(4 * (y * this.png.width + x), 3);
  }

  /**
   * How many pixels of a box have a colour.
   * @param {number} color
   * @param {number[]} box left, top, right and bottom
   */
  count(color, [left, top, right, bottom] = [0, 0, this.png.width, this.png.height]) {
    let count = 0;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) count += Number(this.at(x, y) === color);
    }
    return count;
  }
}

export class Tab {
  /** @type {string[]} what the game and its page wrote to the console */
  log = [];
  /** @type {string[]} what fails the test, if it is still here at the end */
  faults = [];
  /** The servers that it may ask. */
  origins = [ORIGIN];
  #read = 0;

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("console", (message) => this.log.push(message.text()));
  }

  /**
   * @param {string} address a packed game's name, then a slash and any query
   * @param {string} state
   */
  async open(address, state = "running") {
    await this.page.goto(`${ORIGIN}/${address}`);
    return this.reaches(state);
  }

  /**
   * Waits for a state, and returns the message that the page then shows.
   * @param {string} state
   */
  async reaches(state) {
    const now = await until(`the state ${state}`, async () => {
      const now = await this.page.locator("#stage").getAttribute("data-state");
      return [state, "failed"].includes(now ?? "") && now;
    });
    const message = (await this.page.locator(".stage-notice:visible pre").allInnerTexts()).join();
    assert.equal(now, state, message);
    return message;
  }

  /**
   * Waits for each of these on the console, in order and after all that was heard before.
   * @param {(string | RegExp)[]} lines
   */
  async hears(...lines) {
    for (const wanted of lines) {
      /** @type {(line: string, index: number) => boolean} */
      const matches = (line, index) =>
        index >= this.#read && (typeof wanted === "string" ? line === wanted : wanted.test(line));
      const what = () => `${wanted} in:\n${this.log.slice(this.#read).join("\n")}`;
      this.#read = await until(what, () => this.log.findIndex(matches) + 1);
    }
  }

  /** @param {RegExp} pattern of the lines wanted, out of all so far */
  heard(pattern) {
    return this.log.filter((line) => pattern.test(line));
  }

  /** @param {number} count of the browser's frames to let pass */
  async frames(count) {
    await this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /**
   * A driven page always counts as visible, so this tells the scripts otherwise.
   * @param {boolean} hidden
   */
  async setHidden(hidden) {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  /**
   * Makes up a gamepad, in the browser's second place.
   * @param {{ buttons: Record<number, number>, axes?: number[] } | null} state
   */
  async setGamepad(state) {
    await this.page.evaluate((state) => {
      const values = Array.from({ length: 17 }, (_, number) => state?.buttons[number] ?? 0);
      const buttons = values.map((value) => ({ value, pressed: value > 0.5 }));
      const pad = state && { connected: true, buttons, axes: state.axes ?? [0, 0, 0, 0] };
      Object.assign(navigator, { getGamepads: () => [null, pad] });
    }, state);
  }

  /** What loses and restores the canvas's context. */
  contextSwitch() {
    return this.page.evaluateHandle(() =>
      document.querySelector("canvas")?.getContext("webgl")?.getExtension("WEBGL_lose_context"),
    );
  }

  async picture() {
    return new Picture(await this.page.screenshot());
  }

  /**
   * Waits for the screen to show something, and keeps that picture beside the packed games.
   * @param {string} name
   * @param {(picture: Picture) => boolean} shows
   */
  async sees(name, shows) {
    const folder = path.join(SITES, "screenshots");
    mkdirSync(folder, { recursive: true });
    return until(`the picture "${name}"; see ${folder}`, async () => {
      const picture = await this.picture();
      writeFileSync(path.join(folder, `${name}.png`), picture.file);
      return shows(picture) ? picture : undefined;
    });
  }

  /**
   * Holds back the answer to requests for a file, until the returned function is called.
   * @param {string} name
   */
  async holdBack(name) {
    let release = () => {};
    const released = new Promise((resolve) => (release = () => resolve(undefined)));
    await this.page.route(`**/${name}`, (route) => released.then(() => route.continue()));
    return release;
  }
}

/**
 * Gives `body` a tab of its own, which may throw nothing, open no dialog and ask no other server.
 * @param {Body} body
 * @param {Options} [options]
 * @param {boolean} [inWindow] Firefox always has one, which saves starting it twice
 */
export async function runInTab(body, options, inWindow = IS_FIREFOX) {
  const browser = await (browsers[Number(inWindow)] ??= launch(!inWindow));
  const context = await browser.newContext({ viewport: { width: 400, height: 200 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  try {
    const tab = new Tab(await context.newPage());
    const { faults, origins } = tab;
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("dialog", (dialog) => void (faults.push(`a dialog: ${dialog.type()}`), dialog.dismiss()));
    context.on("request", (request) => {
      const url = request.url();
      if (![...origins, "data:"].some((origin) => url.startsWith(origin))) faults.push(url);
    });
    await body(tab);
    assert.deepEqual([...faults, ...tab.heard(/^WebGL: INVALID|GL_INVALID/)], []);
  } finally {
    await context.close();
  }
}

/** @type {(name: string, body: Body, options?: Options) => void} */
export const inEveryBrowser = (name, body, options) => void test(name, () => runInTab(body, options));

/** A test in Chromium alone, as it needs Chromium's emulation or would show nothing new elsewhere. */
export const inTab = IS_FIREFOX ? () => {} : inEveryBrowser;
