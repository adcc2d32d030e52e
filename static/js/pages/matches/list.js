/** A list of matches, with what each holds for the player. */

import { el } from "../../lib/dom.js";
import { badge, note } from "../../lib/elements.js";
import { formatMoment } from "../../lib/format.js";
import { dealInPlay, matchAddress, matchTitle } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";
import { userText } from "../parts/names.js";
import { PagedList } from "../parts/paged-list.js";
import { playerCount } from "./roster.js";

/** @import {MatchSummary} from "../../lib/api-types.js" */
/** @typedef {PagedList<{items: MatchSummary[], next_cursor: string | null}>} MatchList */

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
  const facts = [playerCount(match), deals, formatMoment(match.starts_at ?? match.created_at)]
    .filter(Boolean)
    .join(" · ");
  return el("li", { key: match.id }, el("div", {}, link, note(facts)), state(match));
}

/** @type {(path: () => string, options: {signal: AbortSignal, everyMs?: number}) => Promise<MatchList>} */
export const loadMatches = (path, options) =>
  /** @type {MatchList} */ (new PagedList(path, MATCHES_ON_A_PAGE, options)).load();

export const matchList = (/** @type {MatchList} */ list, /** @type {string} */ whenEmpty) =>
  list.view(({ items }) => (items.length ? el("ul", { class: "lines close" }, items.map(line)) : note(whenEmpty)));
