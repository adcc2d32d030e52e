/** The page of one of the guide's lessons: the first game, or the position for one theme. */

import { post } from "../lib/api.js";
import { leaveFor } from "../lib/feedback.js";
import { t } from "../lib/messages.js";
import { ACTIONS } from "../play/actions.js";
import { showHint } from "../play/coach.js";
import { COURSE } from "./course.js";
import { teachFirstGame } from "./first-game.js";
import { Judged } from "./judged.js";
import { startPractice } from "./page.js";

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
  const detail = t("Draw {count}", { count: state.game.rules.draw });
  // The question is about the first move. After that, what is left to do is as in a puzzle.
  const text = () => (state.shown.steps.length ? judged.task : task);
  return () => {
    const verdict = judged.verdict(next);
    const panel = verdict ? { ...verdict, badge: title } : { title, text: text(), actions: [ACTIONS.undo, hint, next] };
    return { title: place, detail, panel };
  };
}

const begin = () => post(`/lessons/${COURSE[at]?.id ?? "first-game"}/games`);
startPractice({ origin: "lesson", title: t("Lesson"), begin, teach: at < 0 ? teachFirstGame : teachTheme });
