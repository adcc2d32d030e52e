/** The moderators' page: the queue, the players, the audit log and the site's figures. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { linkButton, note, pageHead, panel } from "../../lib/elements.js";
import { fill, slot } from "../../old/fill.js";
import { listed, t } from "../../lib/messages.js";
import { signInAddress } from "../../lib/player.js";
import { queryValue } from "../../old/choice.js";
import { repeatWhileVisible } from "../../lib/freshness.js";
import { messagePage, startPage, watch } from "../../old/page.js";
import { Desk, buttonRow, playerLink } from "./desk.js";
import { figurePanels } from "./figures.js";
import { logPanel } from "./log.js";
import { firstSeen, playerButtons, reportQuote, reportsPanel, searchPanel } from "./players.js";
import { flagsPanel, resultLine } from "./results.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {ModeratedResult, PlayerFile, ReceivedReport} from "../../lib/api-types.js" */
/** @import {Page} from "../../old/page.js" */

const FIGURES_MS = 30_000;

/** @type {Record<string, {label: string, open: (desk: Desk) => Promise<Child[]>}>} */
const VIEWS = {
  queue: { label: t("Queue"), open: (desk) => Promise.all([reportsPanel(desk), flagsPanel(desk)]) },
  players: { label: t("Players"), open: async (desk) => [await searchPanel(desk)] },
  log: { label: t("Audit log"), open: async (desk) => [await logPanel(desk, "/actions")] },
  figures: { label: t("Charts"), open: figurePanels },
};

/** @type {(desk: Desk, playerId: string) => Promise<Child[]>} */
async function playerFile(desk, playerId) {
  const [path, head] = [`/players/${encodeURIComponent(playerId)}`, slot()];
  const show = (/** @type {PlayerFile} */ { player, names_in_matches: names }) => {
    const about = [
      el("h2", {}, playerLink(player)),
      note(firstSeen(player), " · ", el("code", {}, player.id)),
      names.length > 0 && el("p", {}, t("Names in matches: {names}", { names: listed(names) })),
      buttonRow(playerButtons(desk, player)),
    ];
    fill(head, el("section", { class: "panel stack", "aria-label": t("Player") }, about));
  };
  const ask = () => get(`/admin${path}`, { signal: desk.signal });
  const file = await ask();
  show(file);
  desk.refreshers.push(watch(file, ask, show, { signal: desk.signal }));
  const result = (/** @type {ModeratedResult} */ each) => resultLine(desk, each, null);
  const results = desk.list(`${path}/results`, result, t("They have finished no ranked game."));
  const report = (/** @type {ReceivedReport} */ each) => [reportQuote(each)];
  const reports = desk.list(`${path}/reports`, report, t("Nobody has reported them."));
  const [log] = await Promise.all([logPanel(desk, `${path}/actions`), results.open(), reports.open()]);
  return [head, panel(t("Reports"), reports.elements), panel(t("Results"), results.elements), log];
}

/** @type {Page["open"]} */
async function open(player, signal) {
  if (!player?.moderator || player.banned)
    return messagePage(
      t("This page is for moderators"),
      t("The operator of the site names them. If you are one, sign in with your account."),
      linkButton(signInAddress(), t("Sign in"), "primary"),
    );
  const [desk, playerId, asked] = [new Desk(signal), queryValue("player"), queryValue("view") ?? ""];
  const view = playerId ? "players" : Object.hasOwn(VIEWS, asked) ? asked : "queue";
  const tabs = Object.entries(VIEWS).map(([name, { label }]) =>
    el("a", { href: `/admin?view=${name}`, "aria-current": name === view && "page" }, label),
  );
  const content = await (playerId ? playerFile(desk, playerId) : VIEWS[view].open(desk));
  // Only these refresh by themselves: a list that moved under the pointer could get the wrong player banned.
  if (view === "figures") repeatWhileVisible(FIGURES_MS, desk.refresh, signal);
  return [
    pageHead(t("For moderators"), t("Moderation")),
    el("nav", { class: "tabs", "aria-label": t("Moderation") }, tabs),
    el("div", { class: "outcome" }, desk.feedback.element),
    ...content,
  ];
}

startPage(open, { title: t("This cannot be shown"), label: t("Go to the queue") });
