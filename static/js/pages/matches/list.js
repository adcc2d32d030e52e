/** A list of matches, with what each holds for the player. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { badge, note } from "../../lib/elements.js";
import { formatMoment } from "../../lib/format.js";
import { dealInPlay, matchAddress, matchTitle } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";
import { userText } from "../parts/names.js";
import { pagedList } from "../../old/paged-list.js";
import { playerCount } from "./roster.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {MatchSummary} from "../../lib/api-types.js" */

const MATCHES_ON_A_PAGE = 8;

/** @param {MatchSummary} match */
function state(match) {
  if (dealInPlay(match)) return badge(t("Your game is on"), "good");
  if (match.to_play) return badge(plural("{count} deal to play", "{count} deals to play", match.to_play), "good");
  return badge({ waiting: t("Not begun"), running: t("In play"), finished: t("Finished") }[match.status]);
}

/** @param {MatchSummary} match */
function line(match) {
  const link = el("a", { href: matchAddress(match.id) }, el("strong", {}, userText(matchTitle(match))));
  const deals = match.deals.length > 1 && plural("{count} deal", "{count} deals", match.deals.length);
  const facts = [playerCount(match), deals, formatMoment(match.created_at)].filter(Boolean).join(" · ");
  return el("li", {}, el("div", {}, link, note(facts)), state(match));
}

/**
 * @param {() => string} path Where the API lists them.
 * @param {() => Child} whenEmpty
 * @param {AbortSignal} signal
 */
export function matchList(path, whenEmpty, signal) {
  const draw = (/** @type {{items: MatchSummary[], next_cursor: string | null}} */ { items }) =>
    items.length ? el("ul", { class: "lines close" }, items.map(line)) : whenEmpty();
  /** @type {(paging: string, options: {signal: AbortSignal}) => Promise<any>} */
  const ask = (paging, options) => get(`${path()}${path().includes("?") ? "&" : "?"}${paging}`, options);
  return pagedList(MATCHES_ON_A_PAGE, ask, draw, { signal });
}
