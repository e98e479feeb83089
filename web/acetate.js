// Importing this defines <acetate-player>.

import { AcetatePlayer } from "./src/element.js";

if (!customElements.get("acetate-player")) customElements.define("acetate-player", AcetatePlayer);

export { AcetatePlayer };
