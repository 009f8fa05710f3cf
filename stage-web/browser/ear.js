// Listens to what a page sends to its speaker, after the browser has mixed it.

/** @typedef {{ left: number[], right: number[], rate: number, state: string }} Heard */

/**
 * Call it before the page opens.
 * @param {import("./rig.js").Tab} tab
 * @returns {Promise<() => Promise<Heard | undefined>>} gives the latest 8,192 frames, once there is an output
 */
export async function lendEar(tab) {
  await tab.page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        const speaker = new GainNode(this, { channelCount: 2, channelCountMode: "explicit" });
        speaker.connect(this.destination);
        Object.defineProperty(this, "destination", { value: speaker });
        const sides = speaker.connect(this.createChannelSplitter(2));
        const ears = [0, 1].map((side) => {
          const ear = new AnalyserNode(this, { fftSize: 8192 });
          sides.connect(ear, side);
          return ear;
        });
        Reflect.set(window, "listen", () => {
          const [left, right] = ears.map((ear) => {
            const samples = new Float32Array(ear.fftSize);
            ear.getFloatTimeDomainData(samples);
            return [...samples];
          });
          return { left, right, rate: this.sampleRate, state: this.state };
        });
      }
    };
  });
  return () => tab.page.evaluate(() => Reflect.get(window, "listen")?.());
}

/** @param {number[] | undefined} samples */
export const peak = (samples = []) => Math.max(0, ...samples.map(Math.abs));
