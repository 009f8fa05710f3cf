// Gamepads send no events, so each frame compares them with the last.

/** In the standard layout these two buttons are the triggers, which we report as axes 4 and 5. */
const TRIGGERS = [6, 7];

/** @typedef {{ buttons: boolean[], axes: number[] }} Known */

export class Gamepads {
  /** @type {(Known | undefined)[]} what the game has been told, by the browser's index */
  #known = [];
  #send;

  /** @param {import("./events.js").Send} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {boolean} focused whether the game may hear of buttons and sticks
   * @returns {boolean} whether a button went down
   */
  poll(focused) {
    const pads = connected();
    let pressed = false;
    for (let index = 0; index < Math.max(pads.length, this.#known.length); index++) {
      const pad = pads[index];
      if (!pad?.connected) {
        if (this.#known[index]) this.#send("paddisconnected", index);
        this.#known[index] = undefined;
        continue;
      }
      if (!this.#known[index]) this.#send("padconnected", index);
      const known = (this.#known[index] ??= { buttons: [], axes: [] });
      const send = focused ? this.#send : () => {};
      pad.buttons.forEach((button, number) => {
        if (button.pressed === (known.buttons[number] ?? false)) return;
        known.buttons[number] = button.pressed;
        pressed ||= button.pressed;
        send(button.pressed ? "paddown" : "padup", index, number);
      });
      const sticks = [0, 1, 2, 3].map((axis) => pad.axes[axis]);
      [...sticks, ...TRIGGERS.map((number) => pad.buttons[number]?.value)].forEach((value = 0, axis) => {
        if (value !== (known.axes[axis] ?? 0)) send("padmove", index, axis, value);
        // The game lets go of everything with the focus, so a stick still held is news afterwards.
        known.axes[axis] = focused ? value : 0;
      });
    }
    return pressed;
  }
}

/**
 * A pad with no motors takes no notice, and neither does a browser that cannot run them.
 * @param {number} index
 * @param {number} strongMagnitude
 * @param {number} weakMagnitude
 * @param {number} seconds
 */
export function rumble(index, strongMagnitude, weakMagnitude, seconds) {
  const motors = connected()[index]?.vibrationActuator;
  const effect = { strongMagnitude, weakMagnitude, duration: 1000 * seconds };
  (seconds > 0 ? motors?.playEffect("dual-rumble", effect) : motors?.reset())?.catch(() => {});
}

/** A page may be denied gamepads, by a frame's policy or for not being secure. */
function connected() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}
