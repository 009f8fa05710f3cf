// Sound: short blocks from the game's mixer, queued end to end a little ahead of the speaker.
// That needs neither a worklet nor shared memory, so it works on any host.

const BLOCK_FRAMES = 1024;
const FEED_EVERY_MS = 10;
// Seconds queued ahead. Each gap adds to them, so a slow machine trades delay for smoothness.
const LEAST_LEAD = 0.06;
const MOST_LEAD = 0.25;
const LEAD_PER_GAP = 0.02;
const LEAD_SHED_PER_BLOCK = 0.00004;
/** How long voices wait for an output that is starting, so that the first is heard whole. */
const WAIT_TO_START_MS = 1000;

export class Sound {
  /** @type {AudioContext | undefined} */
  #context;
  #game;
  #wanted = true;
  #askedAt = -Infinity;
  #lead = LEAST_LEAD;
  /** Where the queue ends, in frames of the context's clock. */
  #end = 0;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    const { signal } = game;
    for (const gesture of ["keydown", "mousedown", "pointerup", "touchend"]) {
      window.addEventListener(gesture, () => this.notice(), { capture: true, signal });
    }
    const timer = setInterval(() => this.feed(), FEED_EVERY_MS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      void this.#context?.close();
    });
  }

  /** Browsers allow sound only from a gesture on. Not every input counts, so each one tries. */
  notice() {
    if (navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
    this.#context ??= new AudioContext();
    this.setWanted(this.#wanted);
  }

  /** @param {boolean} wanted false while the game stands still */
  setWanted(wanted) {
    this.#wanted = wanted;
    const context = this.#context;
    if (!context || context.state === "closed") return;
    if (wanted && context.state !== "running") this.#askedAt = performance.now();
    (wanted ? context.resume() : context.suspend()).catch(() => {});
  }

  isTaken() {
    return this.#context?.state === "running" || performance.now() < this.#askedAt + WAIT_TO_START_MS;
  }

  feed() {
    const context = this.#context;
    if (context?.state !== "running" || !this.#wanted) return;
    const rate = context.sampleRate;
    const now = Math.ceil(context.currentTime * rate);
    if (this.#end < now) {
      if (this.#end > 0) this.#lead = Math.min(this.#lead + LEAD_PER_GAP, MOST_LEAD);
      this.#end = now + BLOCK_FRAMES;
    }
    while (this.#end < now + this.#lead * rate) {
      const buffer = this.#mix(context);
      if (!buffer) {
        this.#end = 0;
        return;
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.#end / rate);
      this.#end += BLOCK_FRAMES;
      this.#lead = Math.max(this.#lead - LEAD_SHED_PER_BLOCK, LEAST_LEAD);
    }
  }

  /** @param {AudioContext} context */
  #mix(context) {
    const pointer = this.#game.call((game) => game.stage_mix(BLOCK_FRAMES, context.sampleRate));
    if (!pointer) return undefined;
    // Or an iPhone's silent switch mutes the game. It also pauses other music, so a game with no sound leaves it.
    if (navigator.audioSession?.type === "auto") navigator.audioSession.type = "playback";
    const samples = new Float32Array(window.wasm_memory.buffer, pointer >>> 0, 2 * BLOCK_FRAMES);
    const buffer = context.createBuffer(2, BLOCK_FRAMES, context.sampleRate);
    for (const channel of [0, 1]) {
      const out = buffer.getChannelData(channel);
      for (let frame = 0; frame < BLOCK_FRAMES; frame++) out[frame] = samples[2 * frame + channel];
    }
    return buffer;
  }
}
