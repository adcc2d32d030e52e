/** Asking the server for help: hints, and the moves that finish a game. */

import { errorText, get, post } from "../lib/api.js";
import { after } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { prefersReducedMotion } from "../lib/settings.js";
import { predict } from "../table/position.js";
import { finishingMoves } from "../table/engine.js";
import { describeMove } from "../table/words.js";
import { canUndo, play, undo } from "./moves.js";
import { announce } from "./notices.js";
import { enqueue } from "./queue.js";
import { ask, begin } from "./requests.js";
import { playSound } from "./sound.js";
import { tell, update } from "./state.js";

/** @import {Finish, HintView} from "../lib/api-types.js" */
/** @import {Move, Position} from "../table/types.js" */
/** @import {State} from "./types.js" */

const SLOW_HINT_MS = 300;
const FINISH_STEP_MS = 75;
const LONGEST_FINISH_MS = 3500;

/** @type {(state: State, kind: "fair" | "solver") => Promise<void>} */
export const showHint = (state, kind) =>
  ask(state, kind, async (signal) => {
    after(SLOW_HINT_MS, () => tell(state, t("Thinking…")), signal);
    /** @type {HintView} */
    const { move, reason, verdict, cards } = await post(`/games/${state.game.id}/hints`, { kind }, { signal });
    if (move) announce(t("Hint: {move}.", { move: describeMove(state.lookup, move) }));
    const askSolver = () => showHint(state, "solver").catch((error) => tell(state, errorText(error)));
    const offers = [
      move !== null && { label: t("Play it"), run: () => play(state, { move }), isMain: true },
      verdict === "unwinnable" && !move && canUndo(state) && { label: t("Undo"), run: () => undo(state), isMain: true },
      kind === "fair" && { label: t("Can I still win?"), run: askSolver },
    ];
    tell(state, reason, { move, cards, offers });
  });

/** Send the winning moves at once, so that closing the page cannot lose the win, and show them one by one. */
export const finish = (/** @type {State} */ state) =>
  (state.shown.canFinish ? begin : ask)(state, "finish", async (signal) => {
    const known = finishingMoves(state.shown.position);
    /** @type {Finish} */
    const { moves } = known ? { moves: known } : await get(`/games/${state.game.id}/finish`, { signal });
    update(state, { held: null });
    announce(t("The rest of the cards play themselves."));
    const stepMs = Math.min(FINISH_STEP_MS, LONGEST_FINISH_MS / moves.length);
    if (!prefersReducedMotion()) showInTurn(state, state.shown.position, moves, stepMs);
    enqueue(
      state,
      moves.map((move) => ({ move })),
    );
  });

/** @type {(state: State, position: Position, moves: Move[], stepMs: number) => void} */
function showInTurn(state, position, [move, ...rest], stepMs) {
  const finishing = (move && predict({ position, steps: [] }, move)?.position) || null;
  update(state, { finishing });
  if (!finishing) return;
  playSound("move");
  after(stepMs, () => showInTurn(state, finishing, rest, stepMs), state.signal);
}
