/** A race against a recorded game. Its progress is a function of the player's clock, so it pauses and reloads with it. */

import { el } from "../lib/dom.js";
import { button } from "../lib/elements.js";
import { formatDuration } from "../lib/format.js";
import { ghostsPath } from "../lib/ghosts.js";
import { renewableSignal } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { Remote } from "../lib/remote.js";
import { own } from "../lib/storage.js";
import { cardsHome, faceDownCount, packSize } from "../table/position.js";
import { ghostOf, GHOSTS, rememberGhost } from "./games.js";
import { loadDialogs } from "./lazy.js";
import { elapsedMs, isOffline, update, watch } from "./state.js";

/** @import {Ghost, PlayerBadge} from "../lib/api-types.js" */
/** @import {Runner} from "../pages/matches/lanes.js" */
/** @import {State} from "./types.js" */

/** @type {PlayerBadge} */
const ONESELF = { id: "", name: t("You"), guest: false, bot: false, house_level: null, deleted: false };

/** As the server has it: the deal was no surprise, and is played from its first move. */
export const takesGhost = (/** @type {State} */ { game }) =>
  game.status === "playing" && ["chosen", "retry"].includes(game.origin) && !game.opening_moves;

/** @type {(state: State, id: string | null) => void} */
export function chooseGhost(state, id) {
  rememberGhost(state.game, id);
  update(state);
}

/** @type {(ghost: Ghost, nowMs: number) => Runner} */
function ghostAt({ kind, player, status, steps, elapsed_ms }, nowMs) {
  // Where the clock waited for the first move, that move has the time 0. It waits for the player's too.
  const { cards, face_down } = steps.findLast((step) => nowMs > 0 && step.elapsed_ms <= nowMs) ?? steps[0];
  const isOver = nowMs > 0 && nowMs >= elapsed_ms;
  const end = isOver ? { status, elapsed_ms } : { status: /** @type {const} */ ("playing"), elapsed_ms: null };
  return { player, label: kind === "best" ? t("Your best") : player.name, rank: null, cards, face_down, ...end };
}

/** @type {(state: State) => Runner} */
function ownRunner({ game: { status, elapsed_ms }, shown: { position } }) {
  const progress = { cards: cardsHome(position).length, face_down: faceDownCount(position) };
  const time = status === "playing" ? null : elapsed_ms;
  return { player: ONESELF, label: ONESELF.name, rank: null, ...progress, status, elapsed_ms: time };
}

/** @type {(state: State, ghost: Ghost) => string} How the race has come out, once that is settled. */
export function raceOutcome(state, ghost) {
  const [{ status }, lead] = [state.game, ghost.elapsed_ms - elapsedMs(state)];
  if (ghost.status !== "won") {
    const cards = cardsHome(state.shown.position).length;
    return status !== "playing" && cards > (ghost.steps.at(-1)?.cards ?? 0) ? t("You got further than the ghost") : "";
  }
  if (status !== "won") return status === "playing" && lead > 0 ? "" : t("The ghost won");
  if (Math.abs(lead) < 1000) return lead > 0 ? t("You just beat the ghost") : t("The ghost won");
  const time = formatDuration(Math.abs(lead));
  return lead > 0 ? t("You beat the ghost by {time}", { time }) : t("The ghost won by {time}", { time });
}

/** @type {(state: State, id: string, signal: AbortSignal) => Remote<Ghost>} */
export const loadGhost = ({ game }, id, signal) =>
  new Remote(`${ghostsPath(game.id)}/${encodeURIComponent(id)}`, { signal });

const openChooser = async (/** @type {State} */ state) => (await loadDialogs()).openGhosts(state);

/** A link may name a ghost, or ask with an empty `ghost` for the choice. It does so once, and not at each reload. */
function obeyAddress(/** @type {State} */ state) {
  const address = new URL(location.href);
  const id = address.searchParams.get("ghost");
  if (id === null) return;
  address.searchParams.delete("ghost");
  history.replaceState(null, "", address);
  if (!id) openChooser(state).catch(() => {});
  else if (takesGhost(state)) rememberGhost(state.game, id);
}

/** Gives the view of its lanes, which is null with no ghost. They have their room before the ghost has come. */
export function followGhost(/** @type {State} */ state) {
  const { game, lookup, signal } = state;
  const nextGhost = renewableSignal(signal);
  /** @type {(() => Element | null) | null} */
  let lanes = null;
  const follow = async (/** @type {string | null} */ id) => {
    const life = nextGhost();
    lanes = id ? () => null : null;
    if (!id) return;
    const [{ strip }, { lane }] = await Promise.all([
      import("../pages/matches/strip.js"),
      import("../pages/matches/lanes.js"),
    ]);
    if (life.aborted) return;
    const [remote, goal] = [loadGhost(state, id, life), packSize(lookup)];
    lanes = () => {
      const ghost = remote.value;
      const runners = ghost ? [ownRunner(state), ghostAt(ghost, elapsedMs(state))] : [];
      return strip({
        action: button(t("Ghost"), () => openChooser(state), "", { title: t("Race a ghost") }),
        headline: ghost && raceOutcome(state, ghost),
        label: t("Racers"),
        lanes: runners.map((runner, place) => lane(runner, { goal, isMine: !place })),
        instead: !ghost && remote.notice(),
      });
    };
    update(state);
  };
  if (isOffline(state)) return () => null;
  obeyAddress(state);
  own.onStored(GHOSTS, () => update(state), signal);
  watch(() => ghostOf(game), follow, signal);
  return () => lanes && el("section", { id: "race", class: "race-slot", "aria-label": t("Ghost") }, lanes());
}
