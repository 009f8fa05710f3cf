// A browser in a window of a private X server, with real keys, a real mouse and the real clipboard.
// What a driver makes up never reaches a browser's menus, its history or its input method.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { ORIGIN, runInTab, until } from "./rig.js";

/** The probe at twice its size, with a text field of the page's own below it. */
const LAYOUT = `#stage#stage, iframe { display: block; width: 400px; height: 200px; border: 0 }
  body { margin: 0 } textarea { position: absolute; left: 0; top: 250px; width: 400px; height: 50px }`;

const hostPage = createServer((_, response) => {
  response.setHeader("content-type", "text/html");
  response.end(`<!doctype html><link rel="icon" href="data:,"><iframe></iframe>`);
});
await once(hostPage.listen(0, "127.0.0.1").unref(), "listening");
/** Another name makes it another site, and so the frame gets a process of its own. */
const OTHER_SITE = `http://localhost:${/** @type {import("node:net").AddressInfo} */ (hostPage.address()).port}`;

/** @type {import("node:child_process").ChildProcess[]} */
const helpers = [];
/** @type {import("node:child_process").ChildProcess | undefined} */
let windowManager;
after(() => helpers.forEach((helper) => helper.kill()));

/** @type {(program: string, ...args: string[]) => Promise<string>} */
const run = async (program, ...args) => (await promisify(execFile)(program, args)).stdout;

export class Desktop {
  /** Where the page's corner is on the screen. */
  #corner = [0, 0];
  #tab;

  /** @param {import("./rig.js").Tab} tab */
  constructor(tab) {
    this.#tab = tab;
  }

  /**
   * Opens the probe, and gives it the focus with a click.
   * @param {{ query?: string, framed?: boolean }} [how] `framed` puts it in another site's page
   */
  async open({ query = "", framed = false } = {}) {
    const tab = this.#tab;
    const { page } = tab;
    if (framed) {
      tab.origins.push(OTHER_SITE);
      await page.goto(OTHER_SITE);
      const setSource = (/** @type {HTMLIFrameElement} */ frame, /** @type {string} */ src) => void (frame.src = src);
      await page.locator("iframe").evaluate(setSource, `${ORIGIN}/probe/${query}`);
    } else {
      await page.goto(`${ORIGIN}/probe/${query}`);
    }
    await page.addStyleTag({ content: LAYOUT });
    await page.evaluate(() => void document.body.append(document.createElement("textarea")));
    await tab.hears(/^ready/);
    // Only an event can tell where the page is, among the window's bars and borders.
    await page.evaluate(() => {
      window.onmousemove = (it) => Reflect.set(window, "corner", [it.screenX - it.clientX, it.screenY - it.clientY]);
    });
    let nudge = 0;
    this.#corner = await until("the mouse to be over the page", async () => {
      const [x, y] = await page.evaluate(() => [screenX + outerWidth - 100, screenY + outerHeight - 100]);
      await this.do(`mousemove ${x + (nudge++ % 2)} ${y}`);
      return page.evaluate(() => Reflect.get(window, "corner"));
    });
    await this.moveOntoGame();
    // Chromium drops clicks until a page's first frame is on the screen.
    await until("a click", async () => {
      await this.do("click 1 sleep 0.2");
      return tab.heard(/^MouseUp/).length;
    });
    // This comes after the last of them, which the test then cannot take for its own.
    await this.do("key F2");
    await tab.hears("KeyUp(F2)");
  }

  /** A new frame or window takes the mouse only once it has been drawn, so this moves until the game hears. */
  async moveOntoGame() {
    const from = this.#tab.log.length;
    let nudge = 0;
    await until("the game to see the mouse", async () => {
      await this.move(100 + 2 * (nudge++ % 2), 100);
      return this.#tab.log.slice(from).some((line) => line.startsWith("MouseMove"));
    });
  }

  /** @param {string} command for xdotool, in which `key` takes names or key codes */
  async do(command) {
    await run("xdotool", ...command.split(" "));
  }

  /**
   * @param {number} x in the page
   * @param {number} y
   */
  move(x, y) {
    return this.do(`mousemove ${this.#corner[0] + x} ${this.#corner[1] + y}`);
  }

  /** @param {string} layout */
  async setLayout(layout) {
    await run("setxkbmap", layout);
  }

  clipboard() {
    return run("xclip", "-selection", "clipboard", "-out").catch(() => "");
  }

  /** @param {string} text */
  async setClipboard(text) {
    // It stays, to hand the text out, until another program copies.
    const owner = spawn("xclip", ["-selection", "clipboard", "-quiet"], { stdio: ["pipe", "ignore", "ignore"] });
    helpers.push(owner);
    owner.stdin.end(text);
    await until("the clipboard to change", async () => (await this.clipboard()) === text);
  }
}

/**
 * A test with a window of its own, in every browser.
 * @param {string} name
 * @param {(tab: import("./rig.js").Tab, desktop: Desktop) => Promise<void>} body
 */
export function onDesktop(name, body) {
  test(name, { skip: process.platform !== "linux" && "needs X11" }, async () => {
    // Full screen needs one.
    if (!windowManager) helpers.push((windowManager = spawn("openbox", { stdio: "ignore" })));
    await run("setxkbmap", "us");
    await runInTab((tab) => body(tab, new Desktop(tab)), { viewport: null }, true);
  });
}
