/** The table's page. */

import { retrying } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { mount } from "../lib/patch.js";
import { mountSite } from "../lib/site.js";
import { mountControls } from "./controls.js";
import { upgradeCopies } from "../lib/copies.js";
import { mountEchoGuard } from "./echo.js";
import { sendLeftovers } from "./games.js";
import { mountTable, openFirstGame } from "./page.js";
import { prepareForOffline } from "./offline.js";
import { openAddress } from "./opening.js";
import { mountOutcome } from "./outcome.js";
import { refresh } from "./presence.js";
import { beforeGames, current, watch } from "./state.js";
import { mountToday } from "./today.js";

/** @import {State} from "./types.js" */

/** Set up all that belongs to a game. Each part ends with the state's signal. */
function mountGame(/** @type {State | null} */ state) {
  if (!state) return;
  mountTable(state, mountOutcome);
  // With no network this waits for the next game, or for the network.
  const prepare = () => prepareForOffline(state.game.rules).catch(() => {});
  addEventListener("online", prepare, { signal: state.signal });
  prepare();
  mountStrip(state).catch(() => {}); // the game can be played without it
  mountToday(state);
}

/** A race's strip has its room from the start. That of another match shows once the match proves to be live. */
async function mountStrip(/** @type {State} */ state) {
  const { contest, signal } = state;
  byId("race").hidden = contest?.kind !== "race";
  if (!contest?.match || contest.kind === "challenge") return;
  const { loadStrip } = await import("../pages/matches/strip.js");
  const strip = await loadStrip(
    contest.match,
    () => retrying(() => refresh(state), { signal }).catch(() => {}),
    signal,
  );
  if (!strip) return;
  byId("race").hidden = false;
  mount(byId("race"), strip.view, signal);
}

/** Let the service worker keep this page and its files, as they are now. */
async function keepPage() {
  const { active } = await navigator.serviceWorker.register("/sw.js");
  active?.postMessage("keep");
}

upgradeCopies();
mountSite();
mountControls();
mountEchoGuard();
watch(() => current, mountGame);
await openFirstGame(() => openAddress(new URLSearchParams(location.search), beforeGames));
// What cannot be sent now is kept for the next visit.
sendLeftovers(current).catch(() => {});
// Browsers allow service workers only over HTTPS or on localhost. Elsewhere a reload needs the network.
keepPage().catch(() => {});
