/** The side of a match's page: its invitation, its rules and its commitments. */

import { el } from "../../lib/dom.js";
import { labelledCode, leadingIf, note, panel } from "../../lib/elements.js";
import { copyField } from "../../lib/forms.js";
import { matchAddress, phaseOf, wordsOf } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { houseRules, rulesName } from "../../table/rulebook.js";
import { dealName } from "./deals.js";
import { takesPlayers } from "./joining.js";

/** @import {DealView, MatchView, Presets} from "../../lib/api-types.js" */
/** @import {FollowedMatch} from "./follow.js" */

const HOW_RANKED = {
  time: t("Most cards on the foundations comes first, and the fastest of the wins."),
  moves: t("Most cards on the foundations comes first, and the win in the fewest moves."),
  score: t("Most cards on the foundations comes first, and the win with the best score."),
};

/** A code in two halves, to be read aloud. */
export function spacedCode(/** @type {string} */ code) {
  const half = Math.ceil(code.length / 2);
  return el("strong", { class: "match-code", translate: "no" }, `${code.slice(0, half)} ${code.slice(half)}`);
}

/** Where a code is typed. */
export const joinPlace = () => el("strong", { translate: "no" }, `${location.host}/join`);

/** @param {FollowedMatch} followed */
export function invitationPanel({ match, isHost }) {
  const { id, code, locked, seated, size } = match;
  if (!takesPlayers(match) || locked || !(seated || isHost || match.run_by === "players")) return null;
  const typed = code && note(phrase(t("Or type <code/> at <place/>"), { code: spacedCode(code), place: joinPlace() }));
  const invitation = panel(t("Invite"), copyField(wordsOf(match).link, location.origin + matchAddress(id)), typed);
  return leadingIf(isHost && size <= 1, invitation);
}

/** The different rules of a match's deals. A match made over the API can have several. */
const rulesOf = (/** @type {{deals: DealView[]}} */ { deals }) => [
  ...new Map(deals.map(({ rules }) => [JSON.stringify(rules), rules])).values(),
];

/** @param {MatchView} match */
function howItIsWon(match) {
  if (match.first_win)
    return [
      t("The first win takes it. The clock never pauses, and after 15 minutes the rest rank by cards, then time."),
      match.rated && phaseOf(match) !== "lobby" && t("This race is rated."),
    ];
  const limit =
    match.minutes !== null && plural("A game has {count} minute.", "A game has {count} minutes.", match.minutes);
  const trophy =
    match.starts_at &&
    t("The top three earn a trophy, if they finish ahead of three players whose ratings are established.");
  return [HOW_RANKED[match.by], limit, trophy];
}

/** @type {(match: MatchView) => HTMLElement[]} */
function commitments({ id, deals }) {
  const lines = deals.flatMap((deal) => {
    const { number, commitment, seed } = deal;
    if (commitment === null) return [];
    const hash = labelledCode(dealName(deal), commitment);
    const check = `printf %s '${id}:${number}:${seed}' | sha256sum`;
    return seed === null ? [hash] : [hash, labelledCode(t("This prints the commitment"), check)];
  });
  if (lines.length === 0) return [];
  const verify = labelledCode(t("This replays every closed deal"), `klondike verify ${location.origin} ${id}`);
  return [
    note(t("A hash of its secret seed fixes each deal before anyone plays it, even the host.")),
    ...lines,
    verify,
  ];
}

/** @type {(match: MatchView, presets: Presets) => HTMLElement} */
export function rulesPanel(match, presets) {
  const sets = rulesOf(match).map((rules) => {
    const changes = houseRules(presets, rules);
    const { description } = presets.items.find(({ id }) => id === rules.preset) ?? {};
    const house = changes && [" ", t("House rules: {changes}.", { changes })];
    return el("p", {}, el("strong", {}, rulesName(presets, rules)), el("br"), description, house);
  });
  const hashes = el("div", { class: "stack" }, commitments(match));
  const fairness = hashes.hasChildNodes() && el("details", {}, el("summary", {}, t("A fair deal")), hashes);
  return panel(t("The rules"), sets, note(howItIsWon(match).filter(Boolean).join(" ")), fairness);
}
