/** The table's page. */

import { artInUse } from "../cards/art.js";
import { indexOf, rankWord } from "../cards/names.js";
import { dailyOf, GRADES, unrankedName } from "../lib/contest.js";
import { el } from "../lib/dom.js";
import { formatDuration, formatNumber } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { settings } from "../lib/settings.js";
import { recallEntry } from "../lib/storage.js";
import { baseIsOpen, baseOf } from "../table/lookup.js";
import { ACTIONS, performOnKeys } from "./actions.js";
import { pauseButton, toolbar } from "./controls.js";
import { OWN_GAME, rememberLink } from "./games.js";
import { followGhost } from "./ghost.js";
import { prepareForOffline } from "./offline.js";
import { openAddress } from "./opening.js";
import { followOutcome } from "./outcome.js";
import { startTable } from "./page.js";
import { mountPause } from "./pause.js";
import { catchUp } from "./presence.js";
import { elapsedMs, isBegun, isPlaying, scoreOf, update, versionOf, watch } from "./state.js";
import { followDay } from "./today.js";

/** @import {Table} from "../table/table.js" */
/** @import {Parts} from "./page.js" */
/** @import {State} from "./types.js" */

/** @type {Record<string, string | undefined>} */
const ORIGINS = { winnable: t("Winnable deal"), retry: t("Another try"), offline: t("Offline game") };

/** @type {(state: State, table: Table, day: ReturnType<typeof followDay>) => () => Parts} */
function mountGame(state, table, day) {
  const { game, contest, name, signal } = state;
  const [outcome, strip] = [followOutcome(state, table), followMatch(state)];
  const ghost = followGhost(state);
  mountPause(state);
  // A link's deal takes the place of the game in progress only once it is played.
  watch(
    () => !contest && isBegun(state) && isPlaying(state),
    (isUnderWay) => isUnderWay && rememberLink(OWN_GAME, game),
    signal,
  );
  // With no network this waits for the next game, or for the network.
  const prepare = () => prepareForOffline(game.rules).catch(() => {});
  addEventListener("online", prepare, { signal });
  prepare();
  // Browsers allow service workers only over HTTPS or on localhost. Elsewhere a reload needs the network.
  keeping ??= keepPage().catch(() => {});
  const title = dailyOf(game) ? t("Daily: {name}", { name }) : name;
  const detail = contest?.title ?? unrankedName(game) ?? GRADES[recallEntry("grades", game.id)] ?? ORIGINS[game.origin];
  return () => {
    const [beside, { chips, notices }] = [strip() ?? ghost(), day(state)];
    return {
      title,
      detail,
      facts: facts(state),
      besideFacts: pauseButton(state),
      above: !beside && chips,
      beside,
      notices: [outcome(), notices],
      below: toolbar(state),
    };
  };
}

/** @type {(state: State) => Parts["facts"]} */
function facts(state) {
  const { game, lookup } = state;
  const { position } = state.shown;
  const passes = lookup.passes ?? 0;
  const base = position.baseRank !== null && rankWord(indexOf(lookup, baseOf(position).starts[0]).rank);
  return [
    ["base", t("Base"), baseIsOpen(position) ? t("any") : base],
    ["pass", t("Pass"), passes > 1 && position.piles.waste && t("{pass} of {passes}", { pass: position.pass, passes })],
    ["score", t("Score"), game.rules.scoring !== "none" && formatNumber(scoreOf(state))],
    ["moves", t("Moves"), formatNumber(versionOf(state))],
    ["time", t("Time"), settings.showTimer && formatDuration(elapsedMs(state))],
  ];
}

/** The strip has its room from the start, so that the cards stay put when it is filled. */
function followMatch(/** @type {State} */ state) {
  const { game, contest, signal } = state;
  if (!game.live || !contest?.match) return () => null;
  const [match, label] = [contest.match, contest.kind === "race" ? t("Race") : t("Match")];
  /** @type {(() => Element) | undefined} */
  let strip;
  import("../pages/matches/strip.js")
    .then(({ loadStrip }) => loadStrip(match, () => catchUp(state), signal))
    .then((view) => ((strip = view), update(state)))
    .catch(() => {}); // the game can be played without it
  return () => el("section", { id: "race", class: "race-slot", "aria-label": label }, strip?.());
}

/** Let the service worker keep this page, its files and its art, as they are now. */
async function keepPage() {
  const registration = await navigator.serviceWorker.register("/sw.js");
  // Left to itself, the browser looks for a new version only when it finds the time.
  if (registration.active) registration.update().catch(() => {});
  (await navigator.serviceWorker.ready).active?.postMessage(artInUse());
}

/** @type {Promise<void> | undefined} */
let keeping;

startTable((signal) => {
  const day = followDay(signal);
  performOnKeys(() => Object.values(ACTIONS), signal);
  return {
    open: (opening) => openAddress(new URLSearchParams(location.search), opening),
    mountGame: (state, table) => mountGame(state, table, day),
    withNoGame: () => ({ title: "Klondike", above: day(null).chips, below: toolbar(null) }),
  };
});
