/** The review page: one's own game, someone's game in a daily or a match, or a record file. */

import { errorText, get, isSignedOut, isTransient, post } from "../lib/api.js";
import { challengeButton } from "../lib/challenge.js";
import { contestOf } from "../lib/contest.js";
import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { button, linkButton } from "../lib/elements.js";
import { Feedback } from "../old/feedback.js";
import { formatDate, formatDuration, formatNumber } from "../lib/format.js";
import { ifSlow, renewableSignal } from "../lib/lifetime.js";
import { matchAddress, matchPath } from "../lib/matches.js";
import { plural, t } from "../lib/messages.js";
import { phrase } from "../lib/phrase.js";
import { signInAddress } from "../lib/player.js";
import { mountSite } from "../lib/site.js";
import { briefRules, loadCatalogue, loadLookup, rulesName, rulesText } from "../table/rulebook.js";
import { coachGame } from "./coaching.js";
import { Replay } from "./replay.js";

/** @import * as Api from "../lib/api-types.js" */
/** @import {Child} from "../lib/dom.js" */

const nextSignal = renewableSignal();

const [firstKind, firstTitle] = [byId("kind").textContent, byId("title").textContent];

/** Show one thing in place of the last, whose replay and requests end. */
async function show(/** @type {(signal: AbortSignal) => Promise<unknown>} */ open) {
  const signal = nextSignal();
  for (const id of ["findings", "next", "problem", "details", "offers"]) fill(byId(id));
  showHeading(firstKind, firstTitle);
  const findings = byId("findings");
  const onSlow = () => signal.aborted || findings.childElementCount || fill(findings, t("Waiting for the server…"));
  try {
    await ifSlow(open(signal), onSlow);
  } catch (error) {
    if (signal.aborted) return;
    const again = isTransient(error) && button(t("Try again"), () => show(open), "small");
    fill(findings);
    fill(
      byId("problem"),
      errorText(error),
      " ",
      isSignedOut(error) ? linkButton(signInAddress(), t("Sign in"), "small") : again,
    );
  }
}

/** @type {(kind: Child, ...title: Child[]) => void} */
function showHeading(kind, ...title) {
  fill(byId("kind"), kind);
  fill(byId("title"), title);
}

/** @type {(summary: Child | Child[], ...offers: Child[]) => void} */
function showFindings(summary, ...offers) {
  fill(byId("findings"), el("p", { class: "summary" }, summary));
  fill(byId("offers"), offers);
}

/** @type {(rules: string, deck: string) => HTMLElement} */
const playLink = (rules, deck) => linkButton(`/play?${new URLSearchParams({ rules, deck })}`, t("Play this deal"));

/** @param {string} path */
const recordLink = (path) =>
  el("a", { class: "button", href: `/api/v1${path}/record`, download: true }, t("Download the record"));

/**
 * @param {Api.Replay} game
 * @param {{kind: string, name?: string, isCoached?: boolean, signal: AbortSignal}} options What the page shows, and whose moves they are.
 */
async function showGame(game, { kind, name = t("Replay"), isCoached = false, signal }) {
  const { rules, deck, status, moves, frames } = game;
  const [lookup, catalogue] = await Promise.all([loadLookup(rules), loadCatalogue()]);
  signal.throwIfAborted();
  const end = frames[frames.length - 1];
  const [home, count] = [end.foundations.flat().length, Object.keys(lookup.faces).length];
  const time = game.elapsed_ms ?? moves.at(-1)?.elapsed_ms ?? 0;
  const facts = [
    plural("{count} move", "{count} moves", moves.length),
    time >= 1000 && formatDuration(time),
    rules.scoring !== "none" && t("score {score}", { score: formatNumber(game.score ?? end.score) }),
  ];
  const title = status === "won" ? t("Won") : t("{home} of {count} cards", { home, count });
  showHeading(`${kind} · ${rulesName(catalogue, rules)}`, title, el("small", {}, facts.filter(Boolean).join(" · ")));
  const line = { name, moves: moves.map(({ move }) => move), frames };
  // The coach's reasons name cards in the stock.
  const hasRibbon = isCoached || rules.thoughtful;
  const replay = new Replay(lookup, line, { thoughtful: rules.thoughtful, hasRibbon, signal });
  return { replay, link: playLink(rulesText(briefRules(catalogue, rules)), deck) };
}

/** Someone who looks back at one round of a live match must not miss the next. */
function enterNextRound(/** @type {string} */ matchId, /** @type {AbortSignal} */ signal) {
  import("../pages/matches/follow.js")
    .then(async ({ followIfLive }) => (await followIfLive(matchId, signal))?.enterRounds())
    .catch(() => {}); // the game can be watched without it
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
async function reviewGame(id, signal) {
  const path = `/games/${encodeURIComponent(id)}`;
  const [game, summary] = await Promise.all([get(`${path}/replay`, { signal }), get(path, { signal })]);
  const { replay } = await showGame(game, { kind: t("Review"), name: t("Your game"), isCoached: true, signal });
  const [contest, feedback] = [contestOf(summary), new Feedback()];
  const others = contest
    ? linkButton(contest.results.href, contest.results.label)
    : challengeButton(id, feedback, signal);
  fill(byId("offers"), others, recordLink(path), feedback.element);
  if (contest?.kind === "match" && contest.match) enterNextRound(contest.match.id, signal);
  await coachGame(replay, path, Number(address.mistake));
}

/** @type {(path: string, kind: string, signal: AbortSignal, ...offers: Child[]) => Promise<void>} */
async function watchRanked(path, kind, signal, ...offers) {
  const game = await get(path, { signal });
  const { link } = await showGame(game, { kind, signal });
  const played = game.player?.house_level ? t("Played by <name/>, a house player.") : t("Played by <name/>.");
  const download = !path.startsWith("/admin/") && recordLink(path);
  showFindings(phrase(played, { name: el("bdi", {}, game.player?.name) }), ...offers, link, download);
}

/** @type {(address: Record<string, string>, signal: AbortSignal) => Promise<void>} `daily` is as "2026-12-25/draw3". */
async function watchDaily({ daily, player = "", line }, signal) {
  const [date, rules = ""] = daily.split("/");
  const [path, kind] = [
    ["/dailies", ...[date, rules].map(encodeURIComponent)].join("/"),
    t("Daily, {date}", { date: formatDate(date) }),
  ];
  if (!line) return watchRanked(`${path}/games/${encodeURIComponent(player)}`, kind, signal);
  const { link } = await showGame(await get(`${path}/line?of=${encodeURIComponent(line)}`, { signal }), {
    kind,
    signal,
  });
  const par = t("Par: the shortest win known, found with every card shown.");
  showFindings(line === "par" ? par : t("The house's best player, who sees only what you see and never undoes."), link);
}

/** @type {(address: Record<string, string>, signal: AbortSignal) => Promise<void>} */
function watchMatch({ match, deal = "1", player = "" }, signal) {
  const path = [matchPath(match), ...["deals", deal, "games", player].map(encodeURIComponent)].join("/");
  enterNextRound(match, signal);
  return watchRanked(path, t("Match"), signal, linkButton(matchAddress(match), t("Back to the results"), "primary"));
}

/** @type {(gameId: string, signal: AbortSignal) => Promise<void>} */
function watchAsModerator(gameId, signal) {
  const back = linkButton("/admin", t("Go to the queue"), "primary");
  return watchRanked(`/admin/games/${encodeURIComponent(gameId)}`, t("Moderation"), signal, back);
}

/** @type {(file: File, signal: AbortSignal) => Promise<void>} */
async function readRecord(file, signal) {
  const { link } = await showGame(await post("/replays", file, { signal }), { kind: t("Record"), signal });
  showFindings(phrase(t("Every move in <file/> is legal."), { file: el("bdi", {}, file.name) }), link);
}

mountSite();
const picker = /** @type {HTMLInputElement} */ (byId("record-file"));
picker.addEventListener("change", async () => {
  const [file] = picker.files ?? [];
  if (!file) return;
  history.replaceState(null, "", "/review");
  await show((signal) => readRecord(file, signal));
  // Emptied, so that the same file can be chosen again once it is mended.
  picker.value = "";
});
const address = Object.fromEntries(new URLSearchParams(location.search || location.hash.slice(1)));
if (address.game) show((signal) => reviewGame(address.game, signal));
else if (address.daily) show((signal) => watchDaily(address, signal));
else if (address.match) show((signal) => watchMatch(address, signal));
else if (address.ranked) show((signal) => watchAsModerator(address.ranked, signal));
else if ("deck" in address) location.replace(`/solve#${new URLSearchParams(address)}`);
else byId("opener").toggleAttribute("open", true);
