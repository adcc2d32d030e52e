/** The page of matches: a race at one tap, the player's own matches, and the ways to make or join one. */

import { DAILY_RULES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { button, linkButton, note, pageHead, panel, split } from "../../lib/elements.js";
import { Feedback } from "../../old/feedback.js";
import { t } from "../../lib/messages.js";
import { ensurePlayer } from "../../lib/player.js";
import { settings } from "../../lib/settings.js";
import { Choice, queryChoice, queryValue } from "../../old/choice.js";
import { startPage } from "../../old/page.js";
import { KINDS } from "./kinds.js";
import { matchList } from "./list.js";
import { loadRating, ratingLine, topListPanel } from "./ratings.js";
import { raceNow } from "./rounds.js";
import { setupPage } from "./setup.js";

/** @import {Page} from "../../old/page.js" */
/** @import {RatingHistory} from "../../lib/api-types.js" */

/** Only the dailies' rules are offered, so that two people who wait are likely to meet. */
function raceNowSection(/** @type {RatingHistory | null} */ rating) {
  const rules = new Choice(t("Rules"), DAILY_RULES, settings.rules === "draw3" ? "draw3" : "draw1");
  const feedback = new Feedback();
  const race = () => feedback.run(() => ensurePlayer().then(() => raceNow(rules.value)));
  return el(
    "section",
    { class: "stage leading felt", "aria-label": t("Quick race") },
    el("h2", {}, t("There is always someone to race")),
    el("p", {}, t("You meet whoever is waiting or, after ten seconds, a house player.")),
    el("div", { class: "row" }, rules.element, button(t("Race now"), race, "gold")),
    rating !== null && rating.races > 0 && ratingLine(rating),
    feedback.element,
  );
}

function makingPanel() {
  const tiles = Object.entries(KINDS).map(([name, { title, pitch }]) =>
    el("li", {}, el("a", { class: "tile", href: `/matches?new=${name}` }, el("strong", {}, title), pitch)),
  );
  const challenge = note(
    t("To challenge friends to a deal that you have played, finish a game and choose “Beat my game”."),
  );
  return panel(t("Make a match"), el("ul", { class: "tiles kinds" }, tiles), challenge);
}

/** @param {AbortSignal} signal */
async function ownMatches(signal) {
  const which = queryChoice("show", t("Matches"), { active: t("In play"), all: t("All") }, "active");
  const path = () => (which.value === "active" ? "/matches?active=true" : "/matches");
  const list = matchList(path, () => note(t("There is none to show.")), signal);
  which.addEventListener("change", list.open);
  await list.open();
  return panel(t("Your matches"), el("div", {}, which.element), list.elements);
}

/** @type {Page["open"]} */
async function open(player, signal) {
  const kind = queryValue("new");
  if (kind && Object.hasOwn(KINDS, kind)) return setupPage(KINDS[kind], player);
  const top = topListPanel(player, signal);
  const [rating, own] = await Promise.all([player && loadRating(), player && ownMatches(signal), top.open()]);
  const groups = panel(
    t("Groups"),
    note(t("A group has its own daily board, standings and matches.")),
    linkButton("/groups", t("Go to your groups")),
  );
  return [
    pageHead(t("Play against others"), t("Matches"), linkButton("/join", t("Join with a code"))),
    split([raceNowSection(rating), own, makingPanel()], [top.element, groups]),
  ];
}

startPage(open, { title: t("The matches cannot be shown"), label: t("Try again") });
