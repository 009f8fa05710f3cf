// Text input: input methods, phones' keyboards, and a Paste button.

import assert from "node:assert/strict";
import { inTab, until } from "./rig.js";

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
      document.execCommand("delete");
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    });
    await tab.hears("KeyDown(Backspace)", "KeyUp(Backspace)", "KeyDown(Enter)");
    await tab.page.touchscreen.tap(100, 60);
    await tab.hears(/phase: Ended/);
    assert.equal(typed(tab), "so then");
    assert.deepEqual(tab.heard(/^Focus/), []);
  },
  { hasTouch: true, isMobile: true },
);

/**
 * What a text field would hold after all that the game has heard. A key shows as its name.
 * @param {import("./rig.js").Tab} tab
 */
function edited(tab) {
  const edits = tab.heard(/^Text|^KeyDown\((Backspace|Enter)/);
  return edits.map((line) => (line.startsWith("Text") ? line.slice(6, -2) : `<${line.slice(8, -1)}>`)).join("");
}

inTab(
  "a phone's keyboard can delete what it did not type, correct a word, and compose a word again",
  async (tab) => {
    const { page } = tab;
    await tab.open("probe/?field");
    await page.touchscreen.tap(100, 60);
    await fieldHasFocus(tab);
    const session = await page.context().newCDPSession(page);
    let expected = "";
    /** @type {(edits: string) => Promise<unknown>} */
    const gives = (edits) => {
      expected += edits;
      return until(() => `${expected}, not ${edited(tab)}`, () => edited(tab) === expected);
    };
    /** @type {(count: number, text: string) => Promise<void>} as autocorrect does, with no key */
    const replace = (count, text) =>
      page.locator(".stage-text").evaluate(
        (/** @type {HTMLTextAreaElement} */ field, { count, text }) => {
          field.setSelectionRange(field.value.length - count, field.value.length);
          document.execCommand(text ? "insertText" : "delete", false, text);
        },
        { count, text },
      );

    // More than the field holds, in presses that Android names by no key.
    for (let count = 0; count < 10; count++) {
      await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", windowsVirtualKeyCode: 229 });
      await replace(0, "");
    }
    await gives("<Backspace>".repeat(10));
    await page.keyboard.insertText("teh");
    await tab.frames(2);
    await replace(3, "the ");
    await gives("teh<Backspace><Backspace>he ");

    await replace(0, "");
    const end = (await page.inputValue(".stage-text")).length;
    const word = { replacementStart: end - 3, replacementEnd: end };
    await session.send("Input.imeSetComposition", { text: "th", selectionStart: 2, selectionEnd: 2, ...word });
    await gives("<Backspace>".repeat(4));
    await tab.hears(composition("th", 2));
    // A tap, as on an OK button, comes after the word that it ends.
    await page.touchscreen.tap(20, 20);
    await tab.hears("Text('h')", /phase: Started/);
    await gives("th");

    // An iPhone builds a Korean syllable by replacing it, and takes it apart after a real Backspace.
    await page.keyboard.insertText("ㄱ");
    await tab.frames(2);
    await replace(1, "가");
    await page.keyboard.press("Backspace");
    await page.keyboard.insertText("ㄱ");
    await gives("ㄱ<Backspace>가<Backspace>ㄱ");

    // The browser's own Select All must not make the next letter replace the field's text.
    await page.keyboard.press("Control+a");
    await page.keyboard.press("x");
    await page.keyboard.insertText("\n");
    await gives("x<Enter>");
    assert.deepEqual(tab.heard(/^Focus/), []);
  },
  { hasTouch: true, isMobile: true },
);

inTab(
  "on an iPhone, the field that a quick tap asks for has the focus before the tap's handler returns",
  async (tab) => {
    await tab.page.addInitScript(() => Object.assign(window, { GestureEvent: class {} }));
    await tab.open("probe/?field");
    await tab.frames(3);
    const focused = await tab.page.locator("canvas").evaluate((target) => {
      const changedTouches = [new Touch({ identifier: 1, target, clientX: 100, clientY: 60 })];
      for (const type of ["touchstart", "touchend"]) target.dispatchEvent(new TouchEvent(type, { changedTouches }));
      return document.activeElement?.className;
    });
    assert.equal(focused, "stage-text");
  },
  { hasTouch: true, isMobile: true },
);

inTab(
  "a text field takes keys, an input method, the clipboard and a phone's corrections",
  async (tab) => {
    const { page } = tab;
    /** @param {string} text */
    const holds = (text) => tab.hears(`Edited((), "${text}")`);
    await tab.open("probe/?widget");
    await page.touchscreen.tap(200, 100);
    await fieldHasFocus(tab);
    await page.keyboard.type("Ann ");
    await holds("Ann ");
    for (const keys of ["Control+a", "Control+c", "End"]) await page.keyboard.press(keys);
    await tab.frames(3);
    await page.keyboard.press("Control+v");
    await holds("Ann Ann ");
    await page.keyboard.press("Control+Backspace");
    await holds("Ann ");

    const session = await page.context().newCDPSession(page);
    await session.send("Input.imeSetComposition", { text: "zoe", selectionStart: 3, selectionEnd: 3 });
    await page.keyboard.insertText("Zoë");
    await holds("Ann Zoë");
    // The last letter is one too many, so correcting the word must take back only what got in.
    await page.keyboard.insertText(" Smiht");
    await holds("Ann Zoë Smih");
    await page.locator(".stage-text").evaluate((/** @type {HTMLTextAreaElement} */ field) => {
      field.setSelectionRange(field.value.length - 5, field.value.length);
      document.execCommand("insertText", false, "Smith");
    });
    await page.keyboard.press("Enter");
    await tab.hears('Submitted((), "Ann Zoë Smit")');
    await tab.sees("text-field", (picture) => picture.count(0xf7c548) > 0);
    await page.keyboard.press("Escape");
    await page.locator("canvas:focus").waitFor();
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
