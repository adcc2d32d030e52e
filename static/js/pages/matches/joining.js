/** Taking a seat, by an invitation or by a typed code. */

import { get } from "../../lib/api.js";
import { leaveFor } from "../../old/feedback.js";
import { field, form, nameField } from "../../old/forms.js";
import { isRace, matchAddress, phaseOf } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { ensurePlayer } from "../../lib/player.js";
import { guestNameField, playerNamed, signInFirst, userText } from "../parts/names.js";
import { beginDeal } from "./deals.js";

/** @import {Submit} from "../../old/forms.js" */
/** @import {MatchView} from "../../lib/api-types.js" */
/** @import {FollowedMatch} from "./follow.js" */
/** @import {Stage} from "./stage.js" */

/** @returns {Promise<MatchView>} */
export const matchWithCode = (/** @type {string} */ code) => get(`/match-codes/${encodeURIComponent(code.trim())}`);

export function codeForm(code = "") {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" };
  const box = field(t("Code"), { name: "code", value: code, class: "code-box", maxlength: 40, ...typing });
  /** @type {Submit} */
  const find = async (values) => leaveFor(matchAddress((await matchWithCode(values.code)).id));
  return form([box], t("Join"), find, { inline: true });
}

/** Whether someone new could take a seat, if the door were open and one were free. */
export const takesPlayers = (/** @type {MatchView} */ match) =>
  match.status !== "finished" && match.kind !== "quick" && (match.kind !== "race" || phaseOf(match) === "lobby");

/** @param {FollowedMatch} followed */
function joinForm(followed) {
  const { match, player } = followed;
  const isChallenge = match.kind === "challenge";
  /** @type {Submit} */
  const join = async ({ playerName }) => {
    // A racer's name goes on to the rematch. Elsewhere it is for this match only, and so is never "taken".
    followed.player = await (isRace(match) ? playerNamed(playerName) : ensurePlayer());
    await followed.send("POST", "/players", isRace(match) ? {} : { name: playerName });
    if (isChallenge) await beginDeal(followed, 1);
  };
  if (isRace(match)) return form([guestNameField(player)], t("Join the race"), join, { look: "gold", inline: true });
  const name = nameField(t("Your name"), player?.name, {
    name: "playerName",
    onfocus: ({ target }) => target.select(),
  });
  return form([name], isChallenge ? t("Play this deal") : t("Join the match"), join, { look: "gold" });
}

/**
 * For a visitor with no seat in a match that `takesPlayers`.
 * @param {FollowedMatch} followed
 * @returns {Stage}
 */
export function invitationStage(followed) {
  const { match, player, wasUnseated } = followed;
  const unseated = wasUnseated && t("You are no longer in this match");
  if (match.locked)
    return { title: unseated || t("This match is locked"), text: t("Nobody can join until the host unlocks it.") };
  if (match.size >= match.seats) {
    const full = isRace(match) ? t("This race is full") : t("This match is full");
    return { title: unseated || full, text: t("Stay to watch it, or to take a seat if someone leaves.") };
  }
  const [controls, footnote] = [[joinForm(followed)], signInFirst(player)];
  if (match.kind === "challenge") {
    const text = t("You get the same cards, and one attempt. The clock starts at once.");
    const maker = match.players.find((entrant) => entrant.player.id === match.host_id);
    const dare = maker
      ? phrase(t("Can you beat <name/>?"), { name: userText(maker.label) })
      : t("Can you beat this game?");
    return { title: unseated || dare, text, controls, footnote };
  }
  const isLate = match.pace === "live" && ["countdown", "round"].includes(phaseOf(match));
  const title = unseated || (isRace(match) ? t("You are invited to race") : t("You are invited to play"));
  return { title, text: isLate && lateText(match), controls, footnote };
}

/** What becomes of someone who comes while a round is on. */
export const lateText = (/** @type {MatchView} */ { deals }) =>
  deals.some(({ opens_at }) => opens_at === null)
    ? t("A round is in play. You will be dealt into the next one.")
    : t("The last round is in play, so there is none left to join.");
