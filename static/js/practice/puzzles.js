/** The puzzles' page. */

import { get, post } from "../lib/api.js";
import { confirmDialog } from "../old/dialog.js";
import { byId } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { ACTIONS } from "../play/actions.js";
import { showHint } from "../play/coach.js";
import { ask } from "../play/requests.js";
import { watch } from "../play/state.js";
import { Judged } from "./judged.js";
import { openPage, putOnTable, showName } from "./page.js";
import { mountPanel } from "./panel.js";

/** @import {GameView, PuzzleRecord, PuzzleView} from "../lib/api-types.js" */
/** @import {Action} from "../play/actions.js" */
/** @import {State} from "../play/types.js" */
/** @import {Teacher} from "./page.js" */

/** @type {(signal?: AbortSignal) => Promise<GameView>} */
const nextGame = async (signal) => (await post("/puzzles/next", {}, { signal })).game;

/** @type {Teacher} */
function teach(state, table) {
  const judged = new Judged(state, table);
  const result = () => judged.latest?.puzzle?.result ?? "playing";
  const showWinningMove = () => showHint(state, "solver").finally(() => state.signal.aborted || judged.ask());
  const giveIn = async () => {
    const question = t("Show the winning move?");
    const cost = t("The puzzle will count as failed. You can still finish it, unrated.");
    if (await confirmDialog(question, cost, t("Show me"), state.signal)) await showWinningMove();
  };
  const goOn = () => ask(state, "next", async (signal) => putOnTable(await nextGame(signal), teach, signal));
  /** @type {Record<string, Action>} */
  const { showMe, hint, next } = {
    showMe: { ...ACTIONS.hint, label: t("Show me"), run: giveIn },
    hint: { ...ACTIONS.hint, run: showWinningMove },
    next: { label: t("Next puzzle"), icon: "forward", keys: ["n"], run: goOn },
  };

  mountPanel(state, table, () => {
    const verdict = judged.verdict(next);
    const isUnrated = result() === "failed";
    if (verdict) return verdict.mood === "good" && isUnrated ? { ...verdict, title: t("Solved, unrated") } : verdict;
    if (state.game.status !== "playing" && state.game.status !== "won")
      return { title: t("This game is over"), text: judged.latest?.puzzle?.reason ?? "", actions: [next], main: next };
    const title = judged.latest?.puzzle?.own ? t("From a game that you lost") : t("Find the win");
    return isUnrated
      ? { title, badge: t("Unrated"), text: judged.task, actions: [ACTIONS.undo, hint, next] }
      : { title, text: judged.task, actions: [showMe] };
  });
  const shownResult = () => judged.latest?.puzzle?.result;
  watch(shownResult, () => showRatings(state, judged.latest?.puzzle).catch(() => {}), state.signal);
}

/** @type {(state: State, puzzle?: PuzzleView | null) => Promise<void>} The puzzle can be played without them. */
async function showRatings({ game, signal }, puzzle) {
  const title = puzzle ? t("Puzzle, rated {rating}", { rating: puzzle.rating }) : t("Puzzle");
  showName(title, t("Draw {count}", { count: game.rules.draw }));
  if (!puzzle) return;
  /** @type {PuzzleRecord} */
  const { rating } = await get("/players/me/puzzles", { signal });
  const change = puzzle.change === null ? null : formatNumber(puzzle.change, { signDisplay: "always" });
  byId("rating").textContent = change ? t("{rating} ({change})", { rating, change }) : String(rating);
  byId("rating").parentElement?.removeAttribute("hidden");
}

await openPage("puzzle", nextGame, teach);
