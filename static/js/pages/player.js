/** The page of a player's profile. */

import { post, request } from "../lib/api.js";
import { queryValue } from "../lib/choice.js";
import { DAILY_RULES } from "../lib/contest.js";
import { openDialog } from "../lib/dialog.js";
import { el } from "../lib/dom.js";
import { button, emptyState, figures, note, pageHead, panel, split } from "../lib/elements.js";
import { Feedback, leaveFor } from "../lib/feedback.js";
import { formatDate, formatNumber } from "../lib/format.js";
import { form, selectField, switchField } from "../lib/forms.js";
import { icon } from "../lib/icons.js";
import { matchAddress } from "../lib/matches.js";
import { inContext, t } from "../lib/messages.js";
import { loadSubject, startPage } from "../lib/page.js";
import { ensurePlayer } from "../lib/player.js";
import { settings } from "../lib/settings.js";
import { medal, trophyName } from "../lib/trophies.js";
import { loadCatalogue } from "../table/rulebook.js";
import { gameLinks, resultColumns } from "./boards/leaderboard.js";
import { arenaLine } from "./matches/arenas.js";
import { ratingPanel } from "./matches/ratings.js";
import { dataTable } from "./parts/data-table.js";
import { nameOf } from "./parts/names.js";
import { PagedList } from "./parts/paged-list.js";
import { openReport } from "./parts/report.js";
import { totalsBand } from "./record/totals.js";

/** @import {DailyResult, HeadToHead, Meetings, PageDailyResult, PlayerProfile, Presets, Profile} from "../lib/api-types.js" */
/** @import {Column} from "./parts/data-table.js" */
/** @typedef {Awaited<ReturnType<typeof load>>} State */

/**
 * @param {Profile | null} reader
 * @param {AbortSignal} signal
 */
async function load(reader, signal) {
  const path = `/players/${encodeURIComponent(queryValue("id") || reader?.id || "nobody")}`;
  const [profile, presets] = await Promise.all([loadSubject(path, { signal }), loadCatalogue()]);
  /** @type {PagedList<PageDailyResult>} */
  const results = new PagedList(() => `${path}/results`, 10, { signal });
  results.set(profile.value.results);
  return { profile, presets, results, isOwn: profile.value.id === reader?.id, feedback: new Feedback() };
}

/** @param {PlayerProfile} player */
function openChallenge({ id, name }) {
  let rules = settings.rules === "draw3" ? "draw3" : "draw1";
  const send = async () => {
    await ensurePlayer();
    await leaveFor(matchAddress((await post(`/players/${id}/challenges`, { rules }, { signal })).id));
  };
  const fields = () => [
    el("p", {}, t("You both get the same new deal, and a week to play it. They are told on their next visit.")),
    selectField(t("Rules"), Object.entries(DAILY_RULES), rules, (chosen) => (rules = chosen)),
  ];
  const { signal } = openDialog(t("Challenge {name}", { name }), () => form(fields(), t("Send the challenge"), send));
}

/** @type {(player: PlayerProfile, page: PageDailyResult) => HTMLElement} */
function resultsTable({ id, name }, { items }) {
  if (!items.length) return emptyState(t("No ranked results yet"), t("Results appear here as they come in."));
  const key = (/** @type {DailyResult} */ { date, rules }) => `${date}/${rules}`;
  const daily = (/** @type {DailyResult} */ { date, rules, league, rank, total }) => [
    el("a", { href: `/daily?date=${date}&rules=${rules}&league=${league}` }, formatDate(date, { dateStyle: "medium" })),
    el("small", {}, DAILY_RULES[rules], " · ", t("Rank {rank} of {total}", { rank, total })),
  ];
  const links = (/** @type {DailyResult} */ row) =>
    row.closed && gameLinks(name, `/review?daily=${key(row)}&player=${id}`, `/dailies/${key(row)}/games/${id}`);
  /** @type {Column<DailyResult>[]} */
  const columns = [
    { title: t("Daily"), look: "name", cell: daily },
    ...resultColumns("score"),
    { title: t("Game"), untitled: true, look: "links", cell: links },
  ];
  return dataTable({ caption: t("Ranked results"), columns, key }, items);
}

/** @param {PlayerProfile} player */
function arenasPanel({ arenas }) {
  const lines = arenas.map((arena) =>
    arenaLine(arena, el("span", {}, t("Rank {rank} of {total}", { rank: arena.rank, total: arena.size }))),
  );
  return lines.length > 0 && panel(t("Arenas"), el("ul", { class: "lines close" }, lines));
}

/** @param {HeadToHead} meetings */
function headToHead({ dailies, matches }) {
  /** @type {(title: string, counts: Meetings) => import("../lib/dom.js").Child} */
  const score = (title, { won, lost, tied }) =>
    won + lost + tied > 0 && [
      el("h3", {}, title),
      figures([
        [t("You were ahead"), formatNumber(won)],
        [t("They were ahead"), formatNumber(lost)],
        [t("Tied"), formatNumber(tied)],
      ]),
    ];
  const scores = [score(t("Dailies"), dailies), score(t("Races and matches"), matches)];
  return panel(
    t("Head to head"),
    scores.some(Boolean) ? scores : note(t("You two have not played the same deal yet.")),
  );
}

/** @param {State} state */
function publicSwitch({ profile, feedback }) {
  const choose = (/** @type {boolean} */ wanted) =>
    feedback.run(async () => {
      const saved = await request("PATCH", "/players/me", { body: { public: wanted } });
      profile.set({ ...profile.value, public: saved.public });
      await profile.refresh();
    });
  const more = t("Your streak, trophies and totals. Never your time zone, or a game that you have not shared.");
  return panel(
    t("What others see"),
    note(t("Anyone can open this page from your name on a board.")),
    switchField(t("Show more on my profile"), more, profile.value.public, choose),
    feedback.view(),
  );
}

/** @type {(trophies: NonNullable<PlayerProfile["trophies"]>, presets: Presets) => HTMLElement | false} */
function trophiesPanel(trophies, presets) {
  const items = trophies.map((trophy) => el("li", {}, medal(trophy.level), trophyName(trophy, presets)));
  return items.length > 0 && panel(t("Trophies"), el("ul", { class: "trophies" }, items));
}

/** @param {State} state */
function view(state) {
  /** @type {PlayerProfile} */
  const player = state.profile.value;
  const { totals, streak, trophies, rating, head_to_head } = player;
  const actions = [
    button(inContext("to challenge a player", "Challenge"), () => openChallenge(player), "primary"),
    button([icon("flag"), inContext("to report a player", "Report")], () => openReport(player)),
  ];
  const results = el(
    "section",
    { class: "panel stack board-panel profile-results", "aria-label": t("Ranked results") },
    el("h2", {}, t("Ranked results")),
    state.results.view((page) => resultsTable(player, page)),
  );
  const side = [
    state.isOwn ? publicSwitch(state) : head_to_head && headToHead(head_to_head),
    player.house_level && panel(t("The house"), el("p", {}, t("This is one of the site's own computer players."))),
    trophies && trophiesPanel(trophies, state.presets),
  ];
  return [
    pageHead(t("Profile"), nameOf(player), !state.isOwn && !player.house_level && el("div", { class: "row" }, actions)),
    player.public && totals && streak && totalsBand(totals, streak),
    split([results, arenasPanel(player), rating && ratingPanel(rating)], side),
  ];
}

startPage({
  load,
  view,
  title: ({ profile }) => profile.value.name,
  refusal: { title: t("This profile cannot be shown"), label: t("Standings"), href: "/standings" },
});
