/** The daily at the table: its clock rule, before the deal. */

import { get, post } from "../lib/api.js";
import { GRADES } from "../lib/contest.js";
import { DAY_MS } from "../lib/dates.js";
import { el } from "../lib/dom.js";
import { button, linkButton } from "../lib/elements.js";
import { Feedback } from "../lib/feedback.js";
import { formatDate } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { openPage } from "../lib/page.js";
import { phrase } from "../lib/phrase.js";
import { currentPlayer, ensurePlayer, formerPlayer, signInAddress } from "../lib/player.js";
import { countdown, whenServerReaches } from "../lib/time.js";
import { loadCatalogue } from "../table/rulebook.js";
import { fetchGame, openGame } from "./games.js";
import { overlay } from "./notices.js";

/** @import {DailyView, Profile} from "../lib/api-types.js" */
/** @import {GameView} from "../table/types.js" */

/**
 * Resume today's attempt, or give a view that states the rules and waits for the player to begin.
 * @param {string} rules
 * @param {AbortSignal} signal Aborted once a game is on the table.
 */
export async function openDaily(rules, signal) {
  /** @type {Promise<DailyView>} */
  const asking = get(`/dailies/today/${encodeURIComponent(rules)}`, { signal });
  const [daily, catalogue, player] = await Promise.all([asking, loadCatalogue(), currentPlayer()]);
  const open = async (/** @type {GameView} */ game) => {
    await openGame(game, signal);
    // From here a reload opens this attempt, even after midnight.
    history.replaceState(null, "", `/play?game=${game.id}`);
  };
  if (daily.game_id) return open(await fetchGame(daily.game_id));

  const feedback = new Feedback();
  const begin = async () => {
    await ensurePlayer();
    await open(await post(`/dailies/${daily.date}/${daily.rules}/games`, {}, { signal }));
  };
  const nextDeal = Date.parse(daily.opens_at) + DAY_MS;
  whenServerReaches(nextDeal, () => openPage(), signal);
  const facts = [formatDate(daily.date), daily.grade && GRADES[daily.grade.label]].filter(Boolean).join(" · ");
  const terms = () =>
    [
      t("<b>You get one attempt on the board.</b> Everyone plays the same deal, and it can be won."),
      t("<b>The clock never pauses.</b> It starts when you begin, and runs even if you leave."),
      t("Undo is allowed and counts as a move. There are no hints."),
      t("If you lose, try again as often as you like: a win before the close keeps your streak."),
    ].map((term) => el("li", {}, phrase(term, { b: el("strong") })));
  const choices = () => [
    button(t("Begin"), () => feedback.run(begin), "primary"),
    linkButton(`/daily?rules=${daily.rules}`, t("Not now")),
  ];
  return () =>
    overlay(
      t("The daily deal: {name}", { name: catalogue.items.find(({ id }) => id === daily.rules)?.name ?? rules }),
      el("p", { class: "muted" }, facts, " · ", phrase(t("next deal in <time/>"), { time: countdown(nextDeal) })),
      el("ul", {}, terms()),
      el("p", { class: formerPlayer() ? "notice" : "muted" }, whoPlays(player)),
      feedback.view(),
      el("div", { class: "row" }, choices()),
    );
}

/** The attempt is this player's only one, so say who that is. */
function whoPlays(/** @type {Profile | null} */ player) {
  const elements = { name: el("bdi", {}, player?.name), link: el("a", { href: signInAddress() }) };
  if (player) return phrase(t("You are playing as <name/>."), elements);
  if (formerPlayer()) return phrase(t("You were signed out. <link>Sign in</link> to play it as yourself."), elements);
  return phrase(t("You will play as a guest. If you have an account, <link>sign in</link> first."), elements);
}
