/** Everything a player can do besides moving cards. The toolbar, the menu and the keys are all made from this list. */

import { errorText, isSignedOut } from "../lib/api.js";
import { dailyOf } from "../lib/contest.js";
import { openDialog } from "../lib/dialog.js";
import { el } from "../lib/dom.js";
import { toggleMenu } from "../lib/menu.js";
import { t } from "../lib/messages.js";
import { signInAddress } from "../lib/player.js";
import { finish, showHint } from "./coach.js";
import { giveUp, retry } from "./games.js";
import { tap } from "./hand.js";
import { onKey } from "./keys.js";
import { loadDialogs } from "./lazy.js";
import { redo, undo } from "./moves.js";
import { setPaused } from "./pause.js";
import { current, isEmbargoed, isOffline, isPlaying, tell } from "./state.js";

/** @import {IconName} from "../lib/icons.js" */
/** @import {Offer, State} from "./types.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {IconName} icon
 * @property {string[]} keys
 * @property {(state: State | null) => unknown} run
 * @property {(state: State | null) => string | undefined} [blocker] Why it cannot be done now, if it cannot.
 */

/** @typedef {(state: State) => string} Check Gives a reason against an action, or nothing. */

/** @type {(run: (state: State) => unknown, ...checks: Check[]) => Pick<Action, "blocker" | "run">} */
const onGame = (run, ...checks) => ({
  blocker: (state) => (state ? checks.map((check) => check(state)).find(Boolean) : t("No game is on the table.")),
  run: (state) => state && run(state),
});

const EMBARGO = t("Hints and reviews wait until this deal has closed, to keep it fair for everyone.");

/** @type {Record<"inPlay" | "over" | "open" | "finishable" | "casual" | "online", Check>} */
const { inPlay, over, open, finishable, casual, online } = {
  inPlay: (state) => (isPlaying(state) ? "" : t("This game is over.")),
  over: ({ game }) => (game.status === "playing" ? t("A game can be reviewed once it is over.") : ""),
  open: (state) => (isEmbargoed(state) ? EMBARGO : ""),
  finishable: ({ shown }) => (shown.canFinish ? "" : t("The game cannot finish itself yet.")),
  casual: ({ contest }) => (contest ? t("The clock of a ranked game never pauses.") : ""),
  online: (state) => (isOffline(state) ? t("An offline game has no ghosts.") : ""),
};

/** @type {Check} Under the embargo, only a daily can be played again, as a further try. */
function repeatable(state) {
  if (!isEmbargoed(state)) return "";
  if (!dailyOf(state.game)) return t("This deal can be played again once it has closed.");
  return state.contest && isPlaying(state) ? t("You can try again once your ranked attempt is over.") : "";
}

const draw = (/** @type {State} */ state) => tap(state, "stock", null);
const hint = (/** @type {State} */ state) => showHint(state, "fair");
const solve = (/** @type {State} */ state) => showHint(state, "solver");
const pause = (/** @type {State} */ state) => setPaused(state, true);
const review = (/** @type {State} */ { game }) => location.assign(`/review?game=${game.id}`);
const share = async (/** @type {State} */ state) => (await loadDialogs()).openShare(state);
const ghost = async (/** @type {State} */ state) => (await loadDialogs()).openGhosts(state);
const rules = async (/** @type {State} */ state) => (await loadDialogs()).openRules(state);
/** @returns {Promise<void>} */
const keys = async () => (await loadDialogs()).openKeys(Object.values(ACTIONS));

/** @type {Record<string, Action>} */
export const ACTIONS = {
  draw: { label: t("Draw"), icon: "add", keys: ["d"], ...onGame(draw, inPlay) },
  undo: { label: t("Undo"), icon: "undo", keys: ["u", "z"], ...onGame(undo, inPlay) },
  redo: { label: t("Redo"), icon: "redo", keys: ["y"], ...onGame(redo, inPlay) },
  hint: { label: t("Hint"), icon: "hint", keys: ["h"], ...onGame(hint, inPlay, open) },
  solve: { label: t("Can I still win?"), icon: "search", keys: ["s"], ...onGame(solve, inPlay, open) },
  finish: { label: t("Finish"), icon: "finish", keys: ["a"], ...onGame(finish, inPlay, finishable) },
  pause: { label: t("Pause"), icon: "pause", keys: ["b"], ...onGame(pause, inPlay, casual) },
  deal: { label: t("New game"), icon: "add", keys: ["n"], run: async (old) => (await loadDialogs()).openChooser(old) },
  retry: { label: t("Retry this deal"), icon: "retry", keys: ["r"], ...onGame(retry, repeatable) },
  ghost: { label: t("Race a ghost"), icon: "ghost", keys: ["x"], ...onGame(ghost, repeatable, online) },
  resign: { label: t("Give up"), icon: "flag", keys: ["g"], ...onGame(giveUp, inPlay) },
  review: { label: t("Review"), icon: "search", keys: ["v"], ...onGame(review, over, open) },
  record: { label: t("Open a game record"), icon: "download", keys: ["p"], run: () => location.assign("/review") },
  lessons: { label: t("Lessons"), icon: "star", keys: ["t"], run: () => location.assign("/guide#course") },
  share: { label: t("Share this deal"), icon: "share", keys: ["l"], ...onGame(share) },
  rules: { label: t("Rules of this game"), icon: "help", keys: ["i"], ...onGame(rules) },
  settings: {
    label: t("Settings"),
    icon: "settings",
    keys: ["o"],
    run: async () => (await loadDialogs()).openSettings(keys),
  },
  keys: { label: t("Keys"), icon: "keys", keys: ["?"], run: keys },
  more: { label: t("More"), icon: "more", keys: ["m"], run: () => toggleMenu("menu") },
};

export const titleOf = (/** @type {Action} */ action) => `${action.label} (${action.keys[0].toUpperCase()})`;

/** @type {(offered: () => Action[], signal: AbortSignal) => void} */
export function performOnKeys(offered, signal) {
  onKey((key) => {
    const action = offered().find((each) => each.keys.includes(key));
    if (action) perform(action);
    return action !== undefined;
  }, signal);
}

/** Do an action on the game at the table, or say why not. */
export async function perform(/** @type {Pick<Action, "label" | "run" | "blocker">} */ { label, run, blocker }) {
  const state = current;
  /** @type {(text: string, offers?: Offer[]) => unknown} */
  const say = (text, offers) =>
    text && (state ? tell(state, text, { offers }) : openDialog(label, () => el("p", {}, text)));
  const reason = blocker?.(state);
  try {
    await (reason ? say(reason) : run(state));
  } catch (error) {
    const offers = [isSignedOut(error) && { label: t("Sign in"), href: signInAddress(), isMain: true }];
    say(errorText(error), offers);
  }
}
