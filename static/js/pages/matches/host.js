/** What the host can do, on the match page and at the projector. */

import { openDialog, whileOpen } from "../../old/dialog.js";
import { el } from "../../lib/dom.js";
import { button, note } from "../../lib/elements.js";
import { Feedback } from "../../old/feedback.js";
import { formDialog, numberField } from "../../old/forms.js";
import { isRace, latestRound, phaseOf } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";
import { redrawer } from "../../old/redraw.js";
import { nextRoundNumber } from "./rounds.js";

/** @import {FollowedMatch} from "./follow.js" */

export const MAX_MINUTES = 24 * 60;

const HOUSE_LEVELS = [
  { level: 1, text: t("The weakest, and the slowest.") },
  { level: 2, text: t("A steady player.") },
  { level: 3, text: t("The house's best, and quick.") },
];

/**
 * The button that starts the next round, or ends the one that is on.
 * @param {FollowedMatch} followed
 * @param {Feedback} feedback
 */
export function roundButton(followed, feedback) {
  const { match } = followed;
  const phase = phaseOf(match);
  if (phase === "lobby" || phase === "interval") {
    const label = isRace(match) ? t("Start the race") : t("Start round {number}", { number: nextRoundNumber(match) });
    return button(label, () => feedback.run(() => followed.send("POST", "/start")), "gold");
  }
  if (phase !== "round" || isRace(match)) return null;
  const number = latestRound(match)?.number ?? 0;
  const end = () =>
    feedback.confirm([t("End this round now?"), t("Games in play are ranked as they stand."), t("End the round")], () =>
      followed.send("POST", `/deals/${number}/end`),
    );
  return button(t("End round {number}", { number }), end);
}

/** @param {FollowedMatch} followed */
function openMinutes(followed) {
  const hint = t("It applies from the next round.");
  const field = numberField(t("Minutes a round"), "minutes", followed.match.minutes, MAX_MINUTES, hint);
  formDialog(t("Set the minutes"), [field], ({ minutes }) => followed.send("PATCH", "", { minutes: Number(minutes) }));
}

/** @param {FollowedMatch} followed */
function openHousePlayers(followed) {
  const [list, feedback] = [el("ul", { class: "lines" }), new Feedback()];
  const about = note(t("House players are programs. They play blind, at a person's pace."));
  const dialog = openDialog(t("House players"), [about, list, feedback.element], { signal: followed.signal });
  const draw = redrawer(list);
  /** @param {typeof HOUSE_LEVELS[number]} house */
  const line = ({ level, text }) => {
    const isSeated = followed.match.players.some(({ player }) => player.house_level === level);
    const seat = () => feedback.run(() => followed.send("POST", "/house-players", { level }));
    const control = isSeated
      ? el("span", { class: "badge good" }, t("Seated"))
      : button(t("Seat"), seat, "small", { "aria-label": t("Seat the house player of level {level}", { level }) });
    return el("li", {}, el("div", {}, el("strong", {}, t("Level {level}", { level })), note(text)), control);
  };
  followed.onChange(() => draw(HOUSE_LEVELS.map(line)), whileOpen(dialog));
}

/**
 * The buttons that set a match up. A race that has begun has none.
 * @param {FollowedMatch} followed
 * @param {Feedback} feedback
 */
export function hostButtons(followed, feedback) {
  const { match } = followed;
  if (!followed.isHost || match.status === "finished" || (isRace(match) && phaseOf(match) !== "lobby")) return [];
  const house = button(t("House players"), () => openHousePlayers(followed), "small");
  if (isRace(match)) return [house];
  const locked = !match.locked;
  const lock = () => feedback.run(() => followed.send("PATCH", "", { locked }));
  const cost = t("Games in play are ranked as they stand, and deals that have not opened are dropped.");
  const end = () =>
    feedback.confirm([t("End this match now?"), cost, t("End the match")], () => followed.send("POST", "/end"));
  const minutes = plural("{count} minute a round", "{count} minutes a round", match.minutes ?? 0);
  return [
    button(locked ? t("Lock the door") : t("Unlock the door"), lock, "small"),
    match.pace === "live" && button(minutes, () => openMinutes(followed), "small"),
    house,
    button(t("End the match"), end, "small danger"),
  ];
}
