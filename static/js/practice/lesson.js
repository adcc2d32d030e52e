/** The page of one of the guide's lessons: the first game, or the position for one theme. */

import { post } from "../lib/api.js";
import { leaveFor } from "../old/feedback.js";
import { t } from "../lib/messages.js";
import { ACTIONS } from "../play/actions.js";
import { showHint } from "../play/coach.js";
import { COURSE } from "./course.js";
import { teachFirstGame } from "./first-game.js";
import { Judged } from "./judged.js";
import { openPage, showName } from "./page.js";
import { mountPanel } from "./panel.js";

/** @import {Action} from "../play/actions.js" */
/** @import {Teacher} from "./page.js" */

const asked = new URLSearchParams(location.search).get("id");
const at = COURSE.findIndex(({ id }) => id === asked);

/** @type {Teacher} */
function teachTheme(state, table) {
  const judged = new Judged(state, table);
  const [{ title, task }, following] = COURSE.slice(at);
  const [label, address] = following
    ? [t("Next lesson"), `/lesson?id=${following.id}`]
    : [t("Go on to the puzzles"), "/puzzles"];
  /** @type {Action} */
  const next = { label, icon: "forward", keys: ["n"], run: () => leaveFor(address) };
  const hint = { ...ACTIONS.hint, run: () => showHint(state, "solver") };
  const place = t("Lesson {number} of {count}", { number: at + 1, count: COURSE.length });
  showName(place, t("Draw {count}", { count: state.game.rules.draw }));
  // The question is about the first move. After that, what is left to do is as in a puzzle.
  const text = () => (state.shown.steps.length ? judged.task : task);
  mountPanel(state, table, () => {
    const verdict = judged.verdict(next);
    return verdict ? { ...verdict, badge: title } : { title, text: text(), actions: [ACTIONS.undo, hint, next] };
  });
}

const begin = () => post(`/lessons/${COURSE[at]?.id ?? "first-game"}/games`);
await openPage("lesson", begin, at < 0 ? teachFirstGame : teachTheme);
