/** The moderators' page: the queue, the players, the audit log and the site's figures. */

import { queryValue } from "../../lib/choice.js";
import { el } from "../../lib/dom.js";
import { linkButton, note, pageHead, panel } from "../../lib/elements.js";
import { listed, t } from "../../lib/messages.js";
import { loadSubject, messagePage, startPage } from "../../lib/page.js";
import { signInAddress } from "../../lib/player.js";
import { Remote } from "../../lib/remote.js";
import { Desk, buttonRow, lines, playerLink } from "./desk.js";
import { figurePanels } from "./figures.js";
import { logPanel } from "./log.js";
import { firstSeen, playerButtons, reportQuote, reportsPanel, searchPanel, searchPath } from "./players.js";
import { flagsPanel, resultLine } from "./results.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {PlayerFile, Profile} from "../../lib/api-types.js" */

/**
 * @typedef {object} Tab
 * @property {string} label
 * @property {(desk: Desk) => any} load
 * @property {(desk: Desk, data: any) => Child} view
 */

const FIGURES_MS = 30_000;

/** @type {Record<string, Tab>} */
const TABS = {
  queue: {
    label: t("Queue"),
    load: (desk) => ({ reports: desk.list(() => "/reports"), flags: desk.list(() => "/flags") }),
    view: (desk, { reports, flags }) => [reportsPanel(desk, reports), flagsPanel(desk, flags)],
  },
  players: { label: t("Players"), load: (desk) => desk.list(searchPath), view: (_, found) => searchPanel(found) },
  log: { label: t("Audit log"), load: (desk) => desk.list(() => "/actions"), view: logPanel },
  figures: {
    label: t("Charts"),
    // Only these refresh by themselves: a list that moved under the pointer could get the wrong player banned.
    load: ({ keep, signal }) => keep(new Remote("/admin/figures", { signal, everyMs: FIGURES_MS })),
    view: (_, site) => [site.notice(), site.value && figurePanels(site.value)],
  },
};

/** @type {Tab} It takes the place of the search. */
const PLAYER_TAB = { label: TABS.players.label, load: loadPlayer, view: playerPanels };

/** @param {Desk} desk */
async function loadPlayer(desk) {
  const path = `/players/${encodeURIComponent(queryValue("player") ?? "")}`;
  const file = desk.keep(await loadSubject(`/admin${path}`, { signal: desk.signal }));
  const [reports, results, log] = ["reports", "results", "actions"].map((part) => desk.list(() => `${path}/${part}`));
  return { file, reports, results, log };
}

/** @type {(desk: Desk, data: Awaited<ReturnType<typeof loadPlayer>>) => Child} */
function playerPanels(desk, { file, reports, results, log }) {
  /** @type {PlayerFile} */
  const { player, names_in_matches: names } = file.value;
  const about = [
    el("h2", {}, playerLink(player)),
    note(firstSeen(player), " · ", el("code", {}, player.id)),
    names.length > 0 && el("p", {}, t("Names in matches: {names}", { names: listed(names) })),
    buttonRow(playerButtons(desk, player)),
  ];
  const reportLines = lines(
    reports,
    (each) => el("li", { key: each.id }, reportQuote(each)),
    t("Nobody has reported them."),
  );
  const resultLines = lines(results, (each) => resultLine(desk, each), t("They have finished no ranked game."));
  return [
    el("section", { class: "panel stack", "aria-label": t("Player") }, about),
    panel(t("Reports"), reportLines),
    panel(t("Results"), resultLines),
    logPanel(desk, log),
  ];
}

/**
 * @param {Profile | null} player
 * @param {AbortSignal} signal
 */
async function load(player, signal) {
  if (!player?.moderator || player.banned) return null;
  const [desk, asked] = [new Desk(signal), queryValue("view") ?? ""];
  const tab = queryValue("player") ? PLAYER_TAB : Object.hasOwn(TABS, asked) ? TABS[asked] : TABS.queue;
  const data = await tab.load(desk);
  await desk.refresh();
  return { desk, tab, data };
}

/** @param {Awaited<ReturnType<typeof load>>} state */
function view(state) {
  if (!state)
    return messagePage(
      t("This page is for moderators"),
      t("The operator of the site names them. If you are one, sign in with your account."),
      linkButton(signInAddress(), t("Sign in"), "primary"),
    );
  const { desk, tab, data } = state;
  const links = Object.entries(TABS).map(([name, { label }]) =>
    el("a", { href: `/admin?view=${name}`, "aria-current": label === tab.label && "page" }, label),
  );
  return [
    pageHead(t("For moderators"), t("Moderation")),
    el("nav", { class: "tabs", "aria-label": t("Moderation") }, links),
    el("div", { class: "outcome" }, desk.feedback.view("status")),
    tab.view(desk, data),
  ];
}

startPage({ load, view, refusal: { title: t("This cannot be shown"), label: t("Go to the queue") } });
