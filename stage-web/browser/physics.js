// The example `physics`, which must come to the same bits as on a desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { SITES, inEveryBrowser } from "./rig.js";

inEveryBrowser("a recording of rigid bodies that was made on a desktop has the same hash at every tick", async (tab) => {
  const address = "bodies/?headless&replay=physics.replay";
  await tab.open(address, "ended");

  // That the bodies were really compared, up to the last tick.
  const recording = readFileSync(path.join(SITES, "bodies", "physics.replay"), "utf8");
  const body = recording.replace(/Physics:\d+\}\)\nEnd/, "Physics:0})\nEnd");
  await tab.page.route("**/bodies/physics.replay", (route) => route.fulfill({ body }));
  const last = recording.split("Tick(").length - 2;
  assert.equal(
    await tab.open(address, "failed"),
    `physics.replay: the replay first differs from the recording at tick ${last}, in the physics`,
  );
});
