/** The results of a challenge, side by side. */

import { el } from "../../lib/dom.js";
import { note } from "../../lib/elements.js";
import { icon } from "../../lib/icons.js";
import { isPlayed, watchAddress } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { resultColumns } from "../boards/leaderboard.js";
import { playerName, rankMark, shownAs } from "../parts/names.js";
import { reportButton } from "../parts/report.js";

/** @import {DealBoard, DealRow, MatchView} from "../../lib/api-types.js" */

/** @type {Record<string, string>} How the maker's game was not played blind and unaided. */
const MARKS = {
  chosen: t("Chose this deal."),
  retried: t("Had played it before."),
  hinted: t("Took hints."),
  paused: t("Paused the clock."),
  offline: t("Played offline."),
};

/** @type {(match: MatchView, board: DealBoard) => HTMLElement} */
export function sideBySide(match, { items, me }) {
  const [deal] = match.deals;
  const canWatch = deal.status === "finished" || isPlayed(deal);
  const isMine = (/** @type {DealRow} */ { player }) => player.id === me?.player.id;
  const card = (/** @type {DealRow} */ row) => {
    const { player, label: name, marks } = row;
    const measures = resultColumns(match.by, items).map(({ title, look, cell }) =>
      el("div", { class: look }, el("dt", {}, title), el("dd", {}, cell(row))),
    );
    const watch = {
      href: watchAddress(match, deal.number, player.id),
      "aria-label": t("Watch the game of {name}", { name }),
    };
    return el(
      "li",
      { class: isMine(row) && "mine", key: player.id },
      el(
        "p",
        { class: "who" },
        rankMark(row.rank),
        playerName(shownAs(row), isMine(row) && t("you")),
        reportButton(row),
      ),
      el("dl", {}, measures),
      marks.length > 0 && note(marks.map((mark) => MARKS[mark]).join(" ")),
      canWatch && !player.deleted && el("a", { class: "button small", ...watch }, icon("play"), t("Watch")),
    );
  };
  const rows = me && !items.some(isMine) ? [...items, me] : items;
  const secret = !canWatch && note(t("Once you have played, you can watch these games."));
  return el("div", { class: "stack" }, el("ol", { class: "side-by-side" }, rows.map(card)), secret);
}
