/** The puzzles' page. */

import { ApiError, get, post } from "../lib/api.js";
import { confirmDialog } from "../lib/dialog.js";
import { formatNumber } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { Remote } from "../lib/remote.js";
import { ACTIONS } from "../play/actions.js";
import { showHint } from "../play/coach.js";
import { openGame } from "../play/games.js";
import { ask } from "../play/requests.js";
import { chosenKind, openChooser } from "./chooser.js";
import { Judged } from "./judged.js";
import { startPractice } from "./page.js";

/** @import {GameView, PuzzleRecord} from "../lib/api-types.js" */
/** @import {Action} from "../play/actions.js" */
/** @import {Choice} from "./chooser.js" */
/** @import {Panel, Teacher} from "./page.js" */

/** @type {(signal: AbortSignal, choice?: Choice) => Promise<GameView>} */
const nextGame = async (signal, choice = chosenKind()) => (await post("/puzzles/next", choice, { signal })).game;

/** @type {Teacher} */
function teach(state, table) {
  const judged = new Judged(state, table);
  const result = () => judged.latest?.puzzle?.result ?? "playing";
  const isPractice = () => judged.latest?.puzzle?.rated === false;
  const showWinningMove = () => showHint(state, "solver").finally(() => state.signal.aborted || judged.ask());
  const giveIn = async () => {
    const question = t("Show the winning move?");
    const cost = t("The puzzle will count as failed. You can still finish it, unrated.");
    if (isPractice() || (await confirmDialog(question, cost, t("Show me"), state.signal))) await showWinningMove();
  };
  const open = (/** @type {Choice} */ choice) =>
    ask(state, "next", async (signal) => openGame(await nextGame(signal, choice), signal));
  const goOn = () =>
    open(chosenKind()).catch((error) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      openChooser(open, state.signal, error.message);
    });
  /** @type {Record<string, Action>} */
  const { showMe, hint, next, choose } = {
    showMe: { ...ACTIONS.hint, label: t("Show me"), run: giveIn },
    hint: { ...ACTIONS.hint, run: showWinningMove },
    next: { label: t("Next puzzle"), icon: "forward", keys: ["n"], run: goOn },
    choose: { label: t("Choose puzzles"), icon: "settings", keys: ["c"], run: () => openChooser(open, state.signal) },
  };

  /** @returns {Panel} */
  const panel = () => {
    const verdict = judged.verdict(next);
    const isUnrated = result() === "failed";
    if (verdict?.mood === "bad") return verdict;
    if (verdict)
      return {
        ...verdict,
        title: isUnrated || isPractice() ? t("Solved, unrated") : verdict.title,
        actions: [choose, next],
      };
    if (state.game.status !== "playing" && state.game.status !== "won")
      return {
        title: t("This game is over"),
        text: judged.latest?.puzzle?.reason ?? "",
        actions: [choose, next],
        main: next,
      };
    const title = judged.latest?.puzzle?.own ? t("From a game that you lost") : t("Find the win");
    return isUnrated
      ? { title, badge: t("Unrated"), text: judged.task, actions: [ACTIONS.undo, hint, next] }
      : { title, badge: isPractice() ? t("Unrated") : "", text: judged.task, actions: [showMe, choose] };
  };
  /** @type {Remote<PuzzleRecord>} The puzzle can be played without it. */
  const record = new Remote(result, { ask: (_, options) => get("/players/me/puzzles", options), signal: state.signal });
  return () => {
    const puzzle = judged.latest?.puzzle;
    const rating = puzzle && record.value && record.isCurrent && record.value.rating;
    const change = puzzle?.change ?? null;
    const signed = change !== null && formatNumber(change, { signDisplay: "always" });
    const figure = rating ? (signed ? t("{rating} ({change})", { rating, change: signed }) : String(rating)) : false;
    return {
      title: puzzle ? t("Puzzle, rated {rating}", { rating: puzzle.rating }) : t("Puzzle"),
      detail: t("Draw {count}", { count: state.game.rules.draw }),
      facts: [["rating", t("Your rating"), figure]],
      panel: panel(),
    };
  };
}

startPractice({ origin: "puzzle", title: t("Puzzles"), begin: nextGame, teach });
