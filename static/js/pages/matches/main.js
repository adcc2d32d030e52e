/** The page of one match, of any kind, found by its id at /match or by its code at /join. */

import { errorText, get, isTransient } from "../../lib/api.js";
import { queryValue } from "../../lib/choice.js";
import { el } from "../../lib/dom.js";
import { linkButton, pageHead, split } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { formatMoment } from "../../lib/format.js";
import { matchAddress, matchPath, matchTitle, phaseOf, projectorAddress, wordsOf } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { openPage, startPage } from "../../lib/page.js";
import { briefRules, loadCatalogue, loadLookup, rulesName } from "../../table/rulebook.js";
import { userText } from "../parts/names.js";
import { invitationPanel, rulesPanel } from "./about.js";
import { dealsPanel } from "./deals.js";
import { FollowedMatch } from "./follow.js";
import { codePage, matchWithCode } from "./joining.js";
import { lanesPanel } from "./lanes.js";
import { ratingNews } from "./ratings.js";
import { resultsSection } from "./results.js";
import { playerCount, playersPanel } from "./roster.js";
import { stageSection } from "./stage.js";

/** @import {MatchView, Presets, Profile} from "../../lib/api-types.js" */
/** @typedef {{followed: FollowedMatch, presets: Presets}} MatchState */

/**
 * Put the table's files in the browser's cache while the lobby waits, so that a newcomer does not start behind.
 * They are fetched outright, since Safari ignores `rel=prefetch`.
 * @param {Presets} presets
 * @param {MatchView} match
 */
async function preloadTable(presets, { deals }) {
  const files = [...document.getElementsByName("table-file")].map((meta) => meta.getAttribute("content") ?? "");
  const download = async (/** @type {string} */ file) => (await fetch(file, { priority: "low" })).blob();
  await Promise.all([...files.map(download), loadLookup(briefRules(presets, deals[0].rules))]);
}

/** @type {(player: Profile | null, signal: AbortSignal) => Promise<MatchState | {code: string, problem?: string}>} */
async function load(player, signal) {
  const [id, code] = [queryValue("id"), queryValue("code")?.trim() ?? ""];
  if (!id && location.pathname !== "/join") await leaveFor("/matches", { replace: true });
  if (!id && !code) return { code };
  try {
    const [match, presets] = await Promise.all([id ? get(matchPath(id)) : matchWithCode(code), loadCatalogue()]);
    if (!id) history.replaceState(null, "", matchAddress(match.id));
    if (match.pace === "live" && match.status !== "finished") preloadTable(presets, match).catch(() => {});
    const options = { signal, everyone: match.host_id === player?.id, playsAfter: 0, onRefusal: () => openPage() };
    return { followed: new FollowedMatch(match, player, options), presets };
  } catch (error) {
    if (id || isTransient(error)) throw error;
    return { code, problem: errorText(error) };
  }
}

/** @param {MatchState} state */
function heading({ followed: { match, isHost }, presets }) {
  const about = match.first_win ? rulesName(presets, match.deals[0].rules) : playerCount(match);
  const eyebrow = [
    el("a", { href: "/matches" }, t("Matches")),
    match.name && ` · ${wordsOf(match).name}`,
    match.starts_at && ` · ${formatMoment(match.starts_at)}`,
    ` · ${about}`,
  ];
  const hasProjector = (isHost && match.run_by === "host" && match.pace === "live") || match.starts_at;
  const projector = hasProjector && linkButton(projectorAddress(match.id), t("Open the projector"));
  return pageHead(eyebrow, userText(matchTitle(match)), projector);
}

/** @param {MatchState} state */
function matchPage(state) {
  const { followed, presets } = state;
  const { match, signal } = followed;
  if (signal.aborted) return null; // the visitor is on their way to the table
  const isLive = match.pace === "live";
  // Where the first win decides, the lanes are the result, and there is no later round to list players for.
  const lanesAreAll = match.first_win && ["round", "finished"].includes(phaseOf(match));
  const players = !lanesAreAll && playersPanel(followed);
  const main = [
    stageSection(followed),
    ratingNews(match),
    (lanesAreAll || (isLive && phaseOf(match) === "round")) && lanesPanel(match),
    !match.first_win && resultsSection(followed),
    isLive && players,
  ];
  const side = [invitationPanel(followed), !isLive && [dealsPanel(followed), players], rulesPanel(match, presets)];
  return [heading(state), split(main, side), followed.notices()];
}

startPage({
  load,
  view: (state) => ("code" in state ? codePage(state) : matchPage(state)),
  title: (state) => ("code" in state ? t("Join a match") : matchTitle(state.followed.match)),
  refusal: { title: t("No match to show"), label: t("Go to the matches") },
});
