/** A page whose template holds all that it says. */

import { startPlainPage } from "../lib/site.js";

startPlainPage();
