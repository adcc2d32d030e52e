/** What the host can do, on the match page and at the projector. */

import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { badge, button, note } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { formDialog, numberField } from "../../lib/forms.js";
import { latestRound, phaseOf } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";

/** @import {FollowedMatch} from "./follow.js" */

export const MAX_MINUTES = 24 * 60;

const HOUSE_LEVELS = [
  { level: 1, text: t("The weakest, and the slowest.") },
  { level: 2, text: t("A steady player.") },
  { level: 3, text: t("The house's best, and quick.") },
];

/** The button that starts the next round, or ends the one that is on, for a visitor who may do so. */
export function roundButton(/** @type {FollowedMatch} */ followed) {
  const { match, isHost, feedback } = followed;
  const [phase, number] = [phaseOf(match), latestRound(match)?.number ?? 0];
  if (["lobby", "interval"].includes(phase) && (isHost || (match.seated && match.host_away))) {
    const label = match.first_win ? t("Start the race") : t("Start round {number}", { number: number + 1 });
    return followed.button(label, () => followed.send("POST", "/start"), "gold");
  }
  const end = () =>
    feedback.confirm([t("End this round now?"), t("Games in play are ranked as they stand."), t("End the round")], () =>
      followed.send("POST", `/deals/${number}/end`),
    );
  return phase === "round" && isHost && match.run_by === "host" && button(t("End round {number}", { number }), end);
}

/** @param {FollowedMatch} followed */
function openMinutes(followed) {
  const hint = t("It applies from the next round.");
  const field = () => numberField(t("Minutes a round"), "minutes", followed.match.minutes, MAX_MINUTES, hint);
  formDialog(t("Set the minutes"), field, ({ minutes }) => followed.send("PATCH", "", { minutes: Number(minutes) }));
}

/** @param {FollowedMatch} followed */
function openHousePlayers(followed) {
  const feedback = new Feedback();
  const line = (/** @type {typeof HOUSE_LEVELS[number]} */ { level, text }) => {
    const seat = () => feedback.run(() => followed.send("POST", "/house-players", { level }));
    const control = followed.match.players.some(({ player }) => player.house_level === level)
      ? badge(t("Seated"), "good")
      : button(t("Seat"), seat, "small", { "aria-label": t("Seat the house player of level {level}", { level }) });
    return el("li", {}, el("div", {}, el("strong", {}, t("Level {level}", { level })), note(text)), control);
  };
  const about = t("House players are programs. They play blind, at a person's pace.");
  const body = () => [note(about), el("ul", { class: "lines" }, HOUSE_LEVELS.map(line)), feedback.view()];
  openDialog(t("House players"), body, { signal: followed.signal });
}

/** The buttons that set a match up. */
export function hostButtons(/** @type {FollowedMatch} */ followed) {
  const { match, isHost, feedback } = followed;
  if (!isHost || match.status === "finished") return [];
  const house = button(t("House players"), () => openHousePlayers(followed), "small");
  if (match.run_by === "players") return phaseOf(match) === "lobby" ? [house] : [];
  const locked = !match.locked;
  const cost = t("Games in play are ranked as they stand, and deals that have not opened are dropped.");
  const end = () =>
    feedback.confirm([t("End this match now?"), cost, t("End the match")], () => followed.send("POST", "/end"));
  const minutes = plural("{count} minute a round", "{count} minutes a round", match.minutes ?? 0);
  return [
    followed.button(
      locked ? t("Lock the door") : t("Unlock the door"),
      () => followed.send("PATCH", "", { locked }),
      "small",
      { key: "lock" },
    ),
    match.pace === "live" && button(minutes, () => openMinutes(followed), "small", { key: "minutes" }),
    house,
    button(t("End the match"), end, "small danger"),
  ];
}
