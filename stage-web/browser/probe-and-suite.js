// The tests of the programs in `examples/tests/web/`. They run while salvage is being built.

import "./real-input.js";
import "./canvas.js";
import "./input.js";
import "./text.js";
import "./requests.js";
import "./sound.js";
import "./files.js";
import "./saves.js";
import "./messages.js";
import "./suite.js";
import "./physics.js";
