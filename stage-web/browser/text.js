// Text input: input methods, phones' keyboards, and a Paste button.

import assert from "node:assert/strict";
import { inTab } from "./rig.js";

/** @type {(text: string, caret: number) => string} */
const composition = (text, caret) => `Composition(Composition { text: "${text}", caret: ${caret} })`;
/** @param {import("./rig.js").Tab} tab */
const typed = (tab) => tab.heard(/^Text/).map((line) => line.slice(6, -2)).join("");
/** @param {import("./rig.js").Tab} tab */
const fieldHasFocus = (tab) => tab.page.locator(".stage-text:focus").waitFor({ state: "attached" });

inTab("an input method composes at the caret, and the focus that it needs is not lost to the game", async (tab) => {
  const { keyboard, mouse } = tab.page;
  await tab.open("probe/?field");
  await mouse.move(100, 60);
  await mouse.down();
  await fieldHasFocus(tab);
  await mouse.up();
  await tab.hears("MouseUp(Left)");
  assert.deepEqual(await tab.page.locator(".stage-text").boundingBox(), { x: 100, y: 60, width: 1, height: 20 });

  const session = await tab.page.context().newCDPSession(tab.page);
  /** @type {(text: string, caret: number) => Promise<unknown>} */
  const compose = (text, caret) =>
    session.send("Input.imeSetComposition", { text, selectionStart: caret, selectionEnd: caret });
  await keyboard.press("a");
  await compose("に 😀ほ", 4);
  await tab.hears("KeyDown(A)", composition("に 😀ほ", 8));
  // The Enter that settles on a candidate is not the game's.
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", code: "Enter", windowsVirtualKeyCode: 229 });
  await keyboard.insertText("日 😀");
  await tab.hears(composition("", 0), "Text('😀')");
  assert.deepEqual(tab.heard(/Enter/), []);

  await compose("か", 1);
  await tab.hears(composition("か", 3));
  // Only the game is told of this key, and it turns text input off.
  await tab.page.locator(".stage-text").dispatchEvent("keydown", { code: "Escape", key: "Escape" });
  await tab.hears(composition("", 0));
  await tab.page.locator("canvas:focus").waitFor();
  await keyboard.press("b");
  await tab.hears("KeyUp(B)");
  assert.equal(typed(tab), "a日 😀b");
  assert.deepEqual(tab.heard(/^Focus/), []);
});

inTab(
  "a phone's keyboard gives text with no keys, and Backspace as a key",
  async (tab) => {
    await tab.open("probe/?field");
    await tab.page.touchscreen.tap(100, 60);
    await fieldHasFocus(tab);
    await tab.page.keyboard.insertText("so then");
    await tab.page.evaluate(() => {
      const edit = new InputEvent("beforeinput", { inputType: "deleteContentBackward", cancelable: true });
      document.activeElement?.dispatchEvent(edit);
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    });
    await tab.hears("KeyDown(Backspace)", "KeyUp(Backspace)", "KeyDown(Enter)");
    await tab.page.touchscreen.tap(100, 60);
    await tab.hears(/phase: Ended/);
    assert.equal(typed(tab), "so then");
    assert.equal(await tab.page.inputValue(".stage-text"), "");
    assert.deepEqual(tab.heard(/^Focus/), []);
  },
  { hasTouch: true, isMobile: true },
);

inTab("a paste with no shortcut is empty unless the player has allowed it", async (tab) => {
  await tab.open("probe/");
  await tab.page.keyboard.press("v");
  await tab.hears('Paste("")');
  await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await tab.page.evaluate(() => navigator.clipboard.writeText("a\0b c"));
  await tab.page.keyboard.press("v");
  await tab.hears('Paste("a\\0b c")');
});
