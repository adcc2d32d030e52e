/** Taking a seat, by an invitation or by a typed code. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { leaveFor } from "../../lib/feedback.js";
import { selectAll } from "../../lib/focus.js";
import { field, form, nameField } from "../../lib/forms.js";
import { isPlayed, matchAddress, matchPath, phaseOf, wordsOf } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { isMembersOnly } from "../../lib/operator.js";
import { messagePage } from "../../lib/page.js";
import { phrase } from "../../lib/phrase.js";
import { ensurePlayer } from "../../lib/player.js";
import { guestNameField, playerNamed, signInFirst, userText } from "../parts/names.js";
import { beginDeal } from "./deals.js";
import { nextRoundText } from "./rounds.js";

/** @import {Submit} from "../../lib/forms.js" */
/** @import {MatchView} from "../../lib/api-types.js" */
/** @import {FollowedMatch} from "./follow.js" */

/** @returns {Promise<MatchView>} */
export function matchWithCode(/** @type {string} */ typed) {
  // A link may be pasted in its place, with or without the message around it.
  const [, name, value] = typed.match(/[?&](code|id)=([\w-]+)/) ?? [];
  if (name === "id") return get(matchPath(value));
  return get(`/match-codes/${encodeURIComponent((value ?? typed).replace(/[/.\s]+/g, "-"))}`);
}

/** @param {{code: string, problem?: string}} asked What the address held, and why that led nowhere. */
export function codePage({ code, problem }) {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" };
  const box = field(t("Code or link"), { name: "code", value: code, class: "code-box", ...typing });
  /** @type {Submit} */
  const find = async (values) => leaveFor(matchAddress((await matchWithCode(values.code)).id));
  const content = [
    el("p", { class: "notice error", role: "alert" }, problem),
    form(box, t("Join"), find, { inline: true }),
  ];
  return messagePage(
    t("Join a match"),
    isMembersOnly
      ? t("Type the code that your host shows.")
      : t("Type the code that your host shows. No sign-up is needed."),
    content,
  );
}

/** Whether someone new could take a seat, if the door were open and one were free. */
export const takesPlayers = (/** @type {MatchView} */ match) =>
  (match.starts_at ? match.deals.at(-1)?.status === "waiting" : match.status !== "finished") &&
  (match.late_join || (phaseOf(match) === "lobby" && match.run_by !== "server"));

/** @param {FollowedMatch} followed */
function joinForm(followed) {
  const { match, player } = followed;
  // A name goes on to a race's rematch and an arena's archive. Elsewhere it is for this match only, and never "taken".
  const isOwnName = ["players", "server"].includes(match.run_by);
  /** @type {Submit} */
  const join = async ({ playerName: name }) => {
    followed.player = await (isOwnName ? playerNamed(name) : ensurePlayer());
    await followed.send("POST", "/players", isOwnName || name === followed.player.name ? {} : { name });
    if (match.run_by === "maker" && !match.deals.some(isPlayed)) await beginDeal(followed, match.deals[0]);
  };
  const name = isOwnName
    ? guestNameField(player)
    : nameField(t("Your name"), player?.name, { name: "playerName", onfocus: selectAll });
  return form(name, wordsOf(match).join, join, { look: "gold" });
}

/** @param {MatchView} match */
function invitationWords(match) {
  // With a set start, whoever comes during the countdown is still dealt in.
  const isLate = match.pace === "live" && ["round", !match.starts_at && "countdown"].includes(phaseOf(match));
  if (match.run_by !== "maker" || match.deals.some(isPlayed))
    return { title: t("You are invited to play"), text: isLate ? lateText(match) : nextRoundText(match) };
  const maker = match.players.find((entrant) => entrant.player.id === match.host_id);
  const title = maker
    ? phrase(t("Can you beat <name/>?"), { name: userText(maker.label) })
    : t("Can you beat this game?");
  return { title, text: t("You get the same cards, and one attempt. The clock starts at once.") };
}

/** @type {import("./stage.js").StageOf} For a visitor with no seat in a match that `takesPlayers`. */
export function invitationStage(followed) {
  const { match, player } = followed;
  if (match.locked) return { title: t("This match is locked"), text: t("Nobody can join until the host unlocks it.") };
  if (match.size >= match.seats)
    return { title: wordsOf(match).full, text: t("Stay to watch it, or to take a seat if someone leaves.") };
  return { ...invitationWords(match), controls: joinForm(followed), footnote: signInFirst(player) };
}

/** What becomes of someone who comes while a round is on. */
export const lateText = (/** @type {MatchView} */ { deals }) =>
  deals.some(({ opens_at }) => opens_at === null)
    ? t("A round is in play. You will be dealt into the next one.")
    : t("The last round is in play, so there is none left to join.");
