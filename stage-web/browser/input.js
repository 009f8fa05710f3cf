// Keys, the mouse, fingers and gamepads, as the game meets them.

import assert from "node:assert/strict";
import { inTab } from "./rig.js";

/** The browser's names beside ours: each that differs, and one of each kind that does not. */
const KEYS = `KeyA:A KeyK:K Digit7:Digit7 ArrowUp:Up Space:Space Escape:Escape Tab:Tab Enter:Enter
  Slash:Slash Quote:Apostrophe Backquote:GraveAccent BracketLeft:LeftBracket BracketRight:RightBracket
  ShiftLeft:LeftShift ShiftRight:RightShift ControlLeft:LeftControl ControlRight:RightControl
  AltLeft:LeftAlt AltRight:RightAlt MetaLeft:LeftSuper MetaRight:RightSuper ContextMenu:Menu
  F2:F2 PageDown:PageDown Numpad4:Kp4 NumpadAdd:KpAdd NumpadEnter:KpEnter`;

inTab("keys arrive under their own names, with their text", async (tab) => {
  const { keyboard } = tab.page;
  await tab.open("probe/");
  const pairs = KEYS.split(/\s+/).map((pair) => pair.split(":"));
  for (const [code] of pairs) await keyboard.press(code);
  await tab.hears(...pairs.flatMap(([, key]) => [`KeyDown(${key})`, `KeyUp(${key})`]));

  await keyboard.press("Control+KeyB");
  await keyboard.press("Shift+KeyZ");
  await tab.hears("KeyDown(B)", "Text('Z')");
  assert.ok(!tab.log.includes("Text('b')"));
});

inTab("a key's label is what the layout calls it with no modifier held", async (tab) => {
  await tab.open("probe/");
  /** @type {[KeyboardEventInit, string | undefined][]} */
  const presses = [
    [{ code: "KeyW", key: "Z", shiftKey: true }, "Some(Z)"],
    [{ code: "Comma", key: ";" }, "Some(Semicolon)"],
    [{ code: "Comma", key: ".", shiftKey: true }, "Some(Semicolon)"],
    [{ code: "Quote", key: "ù" }, "None"],
    [{ code: "CapsLock", key: "Control", location: 1 }, "Some(LeftControl)"],
    [{ code: "KeyW", key: "ц" }, undefined],
    [{ code: "Numpad4", key: "ArrowLeft" }, undefined],
  ];
  for (const [press, label] of presses) {
    const before = tab.heard(/^PhysicalKeyDown/).length;
    for (const type of ["keydown", "keyup"]) await tab.page.dispatchEvent("canvas", type, press);
    await tab.hears(/^KeyUp/);
    assert.equal(/logical: (\S+),/.exec(tab.heard(/^PhysicalKeyDown/)[before] ?? "")?.[1], label, press.key);
  }
});

inTab("a key pressed twice under Command is two presses, though macOS tells of no release", async (tab) => {
  await tab.open("probe/");
  const press = () => tab.page.dispatchEvent("canvas", "keydown", { code: "KeyZ", key: "z", metaKey: true });
  await press();
  await press();
  await tab.page.dispatchEvent("canvas", "keyup", { code: "MetaLeft", key: "Meta" });
  await tab.hears("KeyDown(Z)", "KeyUp(Z)", "KeyDown(Z)", "KeyUp(Z)");
});

inTab("a held key repeats, and goes up with the focus", async (tab) => {
  await tab.open("probe/");
  await tab.page.keyboard.down("a");
  await tab.page.keyboard.down("a");
  await tab.page.locator("canvas").blur();
  await tab.hears("KeyDown(A)", "KeyRepeat(A)", "FocusLost");
  await tab.page.mouse.click(10, 10);
  await tab.hears("FocusGained", "MouseDown(Left)");
});

inTab("the mouse clicks, scrolls, and drags out of the canvas", async (tab) => {
  const { mouse } = tab.page;
  await tab.open("probe/");
  await mouse.click(100, 60, { button: "right" });
  await mouse.click(100, 60, { button: "middle" });
  await tab.hears("MouseMove(Vec2(50.0, 30.0))", "MouseDown(Right)", "MouseUp(Right)", "MouseUp(Middle)");
  // A touchpad, which has no notches.
  await tab.page.evaluate(() => {
    const turn = { deltaX: 100, deltaY: -50, wheelDeltaX: -300, wheelDeltaY: 150 };
    document.querySelector("canvas")?.dispatchEvent(new WheelEvent("wheel", turn));
  });
  await tab.hears("Wheel(Vec2(1.0, 0.5))");

  await tab.page.addStyleTag({ content: "#stage { width: 200px; max-height: 100px }" });
  await tab.hears(/^Resized/);
  await mouse.down();
  await mouse.move(300, 150);
  await mouse.up();
  await tab.hears("MouseDown(Left)", "MouseMove(Vec2(300.0, 150.0))", "MouseUp(Left)", "MouseLeave");
});

inTab(
  "two fingers are told apart, and are not also a mouse",
  async (tab) => {
    await tab.open("probe/");
    const session = await tab.page.context().newCDPSession(tab.page);
    /** @type {(id: number, phase: string, x: number, y: number) => string} */
    const touch = (id, phase, x, y) => `Touch { id: ${id}, phase: ${phase}, pos: Vec2(${x}.0, ${y}.0) }`;
    const first = { id: 1, x: 40, y: 20 };
    const second = { id: 2, x: 300, y: 100 };

    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first, second] });
    await tab.hears(touch(1, "Started", 20, 10), touch(2, "Started", 150, 50));
    const moved = [first, { ...second, y: 160 }];
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: moved });
    await session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await tab.hears(touch(2, "Moved", 150, 80), touch(2, "Cancelled", 150, 80));
    await tab.page.touchscreen.tap(100, 100);
    await tab.hears(/phase: Ended, pos: Vec2\(50.0, 50.0\)/);
    await tab.frames(5);
    assert.deepEqual(tab.log.filter((line) => line.startsWith("Mouse")), []);
  },
  { hasTouch: true, isMobile: true, deviceScaleFactor: 3 },
);

inTab("a gamepad connects, presses, leans and leaves", async (tab) => {
  await tab.open("probe/");
  await tab.setGamepad({ buttons: { 0: 1, 7: 0.75, 14: 1 }, axes: [0, -1, 0.5, 0] });
  await tab.hears(
    "PadConnected(PadId(1))",
    "PadDown(PadId(1), South)",
    "PadDown(PadId(1), Left)",
    "PadMove(PadId(1), LeftY, -1.0)",
    "PadMove(PadId(1), RightX, 0.5)",
    "PadMove(PadId(1), RightTrigger, 0.75)",
  );
  await tab.setGamepad({ buttons: { 9: 1, 14: 1 }, axes: [0, -1, 0, 0] });
  await tab.hears("PadUp(PadId(1), South)", "PadDown(PadId(1), Start)", "PadMove(PadId(1), RightX, 0.0)");

  await tab.page.locator("canvas").blur();
  await tab.setGamepad({ buttons: { 3: 1 }, axes: [0, -1, 0, 0] });
  await tab.frames(3);
  await tab.page.locator("canvas").focus();
  await tab.hears("FocusGained", "PadMove(PadId(1), LeftY, -1.0)");
  assert.ok(!tab.log.includes("PadDown(PadId(1), North)"));

  await tab.setGamepad(null);
  await tab.hears("PadDisconnected(PadId(1))");
});
