/** A page whose template holds all that it says. */

import { mountSite } from "../lib/site.js";

mountSite();
