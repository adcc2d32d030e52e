/** Ranked results, with the evidence against those that are flagged. */

import { contestOf, DAILY_RULES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { badge, linkButton, note, panel } from "../../lib/elements.js";
import { formatDuration, formatMoment, formatNumber } from "../../lib/format.js";
import { plural, t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { buttonRow, details, playerLink } from "./desk.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Evidence, ModeratedResult} from "../../lib/api-types.js" */
/** @import {Desk} from "./desk.js" */

/** @type {(gameId: string, label: string) => HTMLElement} */
const watchLink = (gameId, label) => linkButton(`/review?ranked=${encodeURIComponent(gameId)}`, label, "small");

/** @type {(evidence: Evidence) => Child} */
function inWords({ kind, moves, out_of, other_player }) {
  const [agreed, all] = [moves, out_of].map((count) => formatNumber(count ?? 0));
  if (kind === "too_fast") return t("Its moves came faster than a hand can make them.");
  if (kind === "par")
    return t(
      "Its moves number {made}, against {par} in the shortest win that our solver found with every card known.",
      {
        made: agreed,
        par: all,
      },
    );
  if (kind === "solver_line")
    return t(
      "While cards were unseen, {agreed} of its {all} moves to the tableau were those of a solver that knew every card, in the same order.",
      { agreed, all },
    );
  const player = other_player ? playerLink(other_player) : el("span", {}, t("A deleted player"));
  return phrase(
    t(
      "While cards were unseen, {agreed} of its {all} moves to the tableau repeated an earlier game on this deal, and it passed up the same obvious moves. The earlier game: <player/>",
      { agreed, all },
    ),
    { player },
  );
}

/** @param {Pick<ModeratedResult, "origin" | "contest">} result */
export function contestLink(result) {
  const contest = contestOf(result);
  const rules = contest?.daily && ` · ${DAILY_RULES[contest.daily.rules]}`;
  return el("a", { href: contest?.results.href }, contest?.title, rules);
}

/** @type {(desk: Desk, result: ModeratedResult, heading?: Child) => HTMLElement} */
export function resultLine(desk, result, heading) {
  const { player, contest, hidden, flag, evidence, embargo_until } = result;
  const [subject, name] = [{ player_id: player.id, contest }, player.name];
  const facts = [
    result.won ? t("Won") : plural("{count} card on the foundations", "{count} cards on the foundations", result.cards),
    plural("{count} move", "{count} moves", result.moves),
    plural("{count} undo", "{count} undos", result.undos),
    formatDuration(result.elapsed_ms),
  ];
  const earlierGame = evidence.find((each) => each.other_game)?.other_game;
  const watching = !embargo_until && [
    watchLink(result.game_id, t("Watch")),
    earlierGame && watchLink(earlierGame, t("Watch the earlier game")),
  ];
  return el(
    "li",
    { key: result.game_id },
    details(
      heading,
      el(
        "p",
        {},
        contestLink(result),
        hidden && [" ", badge(t("hidden"), "error")],
        flag === "closed" && [" ", badge(t("dealt with"))],
      ),
      note(facts.join(" · ")),
      evidence.map((each) => el("p", { class: "notice" }, inWords(each))),
      embargo_until &&
        note(
          t("The cards stay secret until {time}, from moderators too. The game can be watched then.", {
            time: formatMoment(embargo_until),
          }),
        ),
    ),
    buttonRow(
      watching,
      hidden
        ? desk.button(
            t("Put back on the board"),
            { action: "restore", ...subject },
            t("The result of {name} is no longer hidden.", { name }),
          )
        : desk.button(
            t("Hide this result"),
            { action: "hide", ...subject },
            t("The result of {name} is hidden.", { name }),
            "danger",
          ),
      flag === "open" &&
        !hidden &&
        desk.button(
          t("Let it stand"),
          { action: "close_flag", ...subject },
          t("The flag on {name} has left the queue.", { name }),
        ),
    ),
  );
}

/** @param {Desk} desk */
export function flagsPanel(desk) {
  const line = (/** @type {ModeratedResult} */ result) =>
    resultLine(desk, result, el("p", { class: "subject" }, playerLink(result.player)));
  const caution = note(t("A flag is a reason to look, and no proof: a few honest games get one. It changes no rank."));
  return panel(t("Flagged results"), caution, desk.list("/flags", line, t("No flag is waiting.")));
}
