/** The moderators' page: the queue, the players, the audit log and the site's figures. */

import { queryOption, queryValue } from "../../lib/choice.js";
import { el } from "../../lib/dom.js";
import { linkButton, note, pageHead, panel } from "../../lib/elements.js";
import { listed, t } from "../../lib/messages.js";
import { isMembersOnly } from "../../lib/operator.js";
import { loadSubject, messagePage, startPage } from "../../lib/page.js";
import { signInAddress } from "../../lib/player.js";
import { Desk, buttonRow, playerLink } from "./desk.js";
import { backupWarning, backupsPanel, figurePanels } from "./figures.js";
import { helpButtons, idlePanel } from "./helping.js";
import { invitationPanels } from "./invitations.js";
import { logPanel } from "./log.js";
import { firstSeen, playerButtons, reportQuote, reportsPanel, searchPanel } from "./players.js";
import { flagsPanel, resultLine } from "./results.js";
import { titlesPanel } from "./titles.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {PlayerFile, Profile} from "../../lib/api-types.js" */

const FIGURES_MS = 30_000;

/** @type {Record<string, {label: string, view: (desk: Desk, subject: any) => Child}>} */
const TABS = {
  queue: {
    label: t("Queue"),
    view: (desk, site) => [backupWarning(site.backups), reportsPanel(desk), flagsPanel(desk), backupsPanel(site)],
  },
  players: {
    label: t("Players"),
    view: (desk, file) => (file ? playerPanels(desk, file) : [searchPanel(desk), idlePanel(desk)]),
  },
  ...(isMembersOnly && { invitations: { label: t("Invitations"), view: invitationPanels } }),
  log: { label: t("Audit log"), view: (desk) => logPanel(desk, "/actions") },
  figures: { label: t("Charts"), view: (_, site) => figurePanels(site) },
};

/** @type {(desk: Desk, file: PlayerFile) => Child} */
function playerPanels(desk, file) {
  const { player, names_in_matches: names } = file;
  const path = `/players/${player.id}`;
  const about = [
    el("h2", {}, playerLink(player)),
    note(firstSeen(player), " · ", el("code", {}, player.id)),
    names.length > 0 && el("p", {}, t("Names in matches: {names}", { names: listed(names) })),
    buttonRow(playerButtons(desk, player), helpButtons(desk, player)),
  ];
  const reports = desk.list(
    `${path}/reports`,
    (each) => el("li", { key: each.id }, reportQuote(each)),
    t("Nobody has reported them."),
  );
  const results = desk.list(
    `${path}/results`,
    (each) => resultLine(desk, each),
    t("They have finished no ranked game."),
  );
  return [
    el("section", { class: "panel stack", "aria-label": t("Player") }, about),
    panel(t("Reports"), reports),
    titlesPanel(desk, file),
    panel(t("Results"), results),
    logPanel(desk, `${path}/actions`),
  ];
}

/**
 * @param {Profile | null} player
 * @param {AbortSignal} signal
 */
async function load(player, signal) {
  if (!player?.moderator || player.banned) return null;
  const [desk, id] = [new Desk(), queryValue("player")];
  const tab = TABS[id ? "players" : queryOption("view", TABS, "queue")];
  // Only the figures refresh by themselves: a list that moved under the pointer could get the wrong player banned.
  const subject = id
    ? loadSubject(`/admin/players/${encodeURIComponent(id)}`, { signal, dependsOn: desk.dependsOn })
    : tab === TABS.figures
      ? loadSubject("/admin/figures", { signal, everyMs: FIGURES_MS })
      : tab === TABS.queue && loadSubject("/admin/figures?days=1", { signal });
  return { desk, tab, subject: (await subject) || null };
}

/** @param {Awaited<ReturnType<typeof load>>} state */
function view(state) {
  if (!state)
    return messagePage(
      t("This page is for moderators"),
      t("The operator of the site names them. If you are one, sign in with your account."),
      linkButton(signInAddress(), t("Sign in"), "primary"),
    );
  const { desk, tab, subject } = state;
  const links = Object.entries(TABS).map(([name, { label }]) =>
    el("a", { href: `/admin?view=${name}`, "aria-current": label === tab.label && "page" }, label),
  );
  return [
    pageHead(t("For moderators"), t("Moderation")),
    el("nav", { class: "tabs", "aria-label": t("Moderation") }, links),
    el("div", { class: "outcome" }, desk.feedback.view("status")),
    tab.view(desk, subject?.value),
  ];
}

startPage({ load, view, refusal: { title: t("This cannot be shown"), label: t("Go to the queue") } });
