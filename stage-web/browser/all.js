// Every test, in one process. `cargo xtask ci firefox` runs this, and `web` runs its two halves.

import "./probe-and-suite.js";
import "./salvage.js";
