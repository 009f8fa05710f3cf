/** What a game exports. `frame` and `resize` are miniquad's, and a game with no window lacks them. */
interface GameExports {
  memory: WebAssembly.Memory;
  main(argc: number, argv: number): number;
  frame(): void;
  resize(width: number, height: number): void;
  stage_start(): void;
  stage_fetched(ticket: number): void;
  stage_mix(frames: number, rate: number): number;
}

/** What stage-pack writes to `stage/manifest.json`. */
interface Manifest {
  version: number;
  name: string;
  wasm: PackedFile;
  files: PackedFile[];
}

interface PackedFile {
  path: string;
  bytes: number;
  lazy: boolean;
}

/** The globals of miniquad's gl.js that we use. */
interface Window {
  importObject?: { env: WebAssembly.ModuleImports };
  init_webgl(version: number): void;
  wasm_exports: GameExports;
  wasm_memory: WebAssembly.Memory;
}

/** Only Safari has it. */
interface Navigator {
  audioSession?: { type: string };
}

/** Every browser has these, though no standard does. */
interface WheelEvent {
  wheelDeltaX: number;
  wheelDeltaY: number;
}
