/** What the service worker shows in place of a page that needs the network, until the server answers. */

import { retrying } from "../lib/api.js";
import { currentPlayer } from "../lib/player.js";
import { mountSite } from "../lib/site.js";

// At its own address it stands in for no page.
mountSite(() => retrying(currentPlayer).then(() => location.pathname === "/offline" || location.reload()));
