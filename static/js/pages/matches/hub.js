/** The page of matches: a race at one tap, the player's own matches, and the ways to make or join one. */

import { queryChoice, queryOption } from "../../lib/choice.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { button, linkButton, note, pageHead, panel, split } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { t } from "../../lib/messages.js";
import { startPage } from "../../lib/page.js";
import { ensurePlayer } from "../../lib/player.js";
import { Remote } from "../../lib/remote.js";
import { settings } from "../../lib/settings.js";
import { arenaPanels, loadArenas } from "./arenas.js";
import { KINDS } from "./kinds.js";
import { loadMatches, matchList } from "./list.js";
import { ESTABLISHING, loadRating, ratingLine, topListPanel } from "./ratings.js";
import { raceNow } from "./rounds.js";
import { loadSetup, setupPage } from "./setup.js";

/** @typedef {Awaited<ReturnType<typeof loadHub>>} Hub */

/**
 * @param {import("../../lib/api-types.js").Profile | null} player
 * @param {AbortSignal} signal
 */
async function loadHub(player, signal) {
  // Only the dailies' rules are offered, so that two people who wait are likely to meet.
  const rules = queryChoice("rules", t("Rules"), DAILY_RULES, settings.rules === "draw3" ? "draw3" : "draw1");
  const which = queryChoice("show", t("Matches"), { active: t("In play"), all: t("All") }, "active");
  const path = () => (which.value === "active" ? "/matches?active=true" : "/matches");
  const [rating, own, top, arenas] = await Promise.all([
    player && loadRating(),
    player && loadMatches(path, { signal }),
    new Remote("/ratings", { signal }).load(),
    loadArenas(signal),
  ]);
  return { player, rules, which, rating, own, top, arenas, feedback: new Feedback() };
}

/** @param {Hub} hub */
function raceNowSection({ rules, rating, feedback }) {
  const race = (/** @type {boolean} */ house) => () =>
    feedback.run(() => ensurePlayer().then(() => raceNow(rules.value, house)));
  return el(
    "section",
    { class: "stage felt", "aria-label": t("Quick race") },
    el("h2", {}, t("There is always someone to race")),
    el("p", {}, t("You meet whoever is waiting or, after ten seconds, a house player.")),
    el(
      "div",
      { class: "row" },
      rules.view(),
      button(t("Race now"), race(false), "gold"),
      button(t("Race the house"), race(true)),
    ),
    rating !== null && rating.races > 0 && ratingLine(rating),
    !rating?.established && note(ESTABLISHING),
    feedback.view(),
  );
}

function makingPanel() {
  const tiles = Object.entries(KINDS).map(([name, { title, pitch }]) =>
    el("li", {}, el("a", { class: "tile", href: `/matches?new=${name}` }, el("strong", {}, title), pitch)),
  );
  const challenge = t(
    "To challenge friends to a deal that you have played, finish a game and choose “Challenge friends”.",
  );
  return panel(t("Make a match"), el("ul", { class: "tiles kinds" }, tiles), note(challenge));
}

/** @param {Hub} hub */
function hubPage(hub) {
  const { player, which, own, top } = hub;
  const matches =
    own && panel(t("Your matches"), el("div", {}, which.view()), matchList(own, t("There is none to show.")));
  const about = note(t("A group has its own daily board, standings and matches."));
  const groups = panel(t("Groups"), about, linkButton("/groups", t("Go to your groups")));
  const { coming, archive } = arenaPanels(hub.arenas);
  // On a phone only the first is in view.
  const offers = location.hash === "#arenas" ? [coming, raceNowSection(hub)] : [raceNowSection(hub), coming];
  return [
    pageHead(t("Play against others"), t("Matches"), linkButton("/join", t("Join with a code"))),
    split([...offers, matches, makingPanel()], [topListPanel(top, player), archive, groups]),
  ];
}

startPage({
  async load(player, signal) {
    const kind = queryOption("new", KINDS, "");
    return kind ? loadSetup(KINDS[kind], player) : loadHub(player, signal);
  },
  view: (state) => ("kind" in state ? setupPage(state) : hubPage(state)),
  refusal: { title: t("The matches cannot be shown"), label: t("Try again") },
});
