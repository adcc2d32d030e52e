/** Arenas on the page of matches: the next ones, those in play, and the archive. */

import { post } from "../../lib/api.js";
import { followArenas } from "../../lib/arenas.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { badge, button, folded, linkButton, note, panel } from "../../lib/elements.js";
import { Feedback, leaveFor } from "../../lib/feedback.js";
import { formatMoment } from "../../lib/format.js";
import { matchAddress } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { ensurePlayer } from "../../lib/player.js";
import { Remote } from "../../lib/remote.js";
import { countdown } from "../../lib/time.js";
import { playerName } from "../parts/names.js";
import { PagedList } from "../parts/paged-list.js";
import { playerCount } from "./roster.js";

/** @import {ArenaView} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @typedef {{items: ArenaView[], next_cursor: string | null}} ArenaPage */
/** @typedef {Awaited<ReturnType<typeof loadArenas>>} Arenas */

const REFRESH_MS = 15_000;
const ON_A_PAGE = 5;

/** @param {AbortSignal} signal */
export async function loadArenas(signal) {
  const coming = followArenas(signal, REFRESH_MS);
  /** @type {Remote<ArenaPage>} */
  const running = new Remote("/arenas?status=running", { signal, everyMs: REFRESH_MS });
  /** @type {PagedList<ArenaPage>} */
  const past = new PagedList(() => "/arenas?status=finished", ON_A_PAGE, { signal, everyMs: 4 * REFRESH_MS });
  await Promise.all([running.load(), past.load()]);
  return { coming, running, past, feedback: new Feedback() };
}

export const calendarLink = (/** @type {{id: string}} */ { id }) =>
  el("a", { class: "button", href: `/api/v1/arenas/${id}/calendar`, download: "" }, t("Add to calendar"));

/** @type {(arena: Pick<ArenaView, "rules" | "size">) => string} */
const facts = (arena) =>
  [DAILY_RULES[arena.rules.preset], arena.size > 0 && playerCount(arena)].filter(Boolean).join(" · ");

/** @type {(arena: Pick<ArenaView, "id" | "starts_at" | "rules" | "size">, aside: Child) => HTMLElement} */
export function arenaLine(arena, aside) {
  const time = el("strong", {}, formatMoment(arena.starts_at));
  // One that nobody has joined has no page yet.
  const title = arena.size ? el("a", { href: matchAddress(arena.id) }, time) : time;
  return el("li", { key: arena.id }, el("div", {}, title, note(facts(arena))), aside);
}

/** @type {(arena: ArenaView, feedback: Feedback, look: string) => HTMLElement} */
function wayIn({ id, seated }, feedback, look) {
  const join = async () => {
    await ensurePlayer();
    await post(`/arenas/${id}/players`);
    await leaveFor(matchAddress(id));
  };
  return seated
    ? linkButton(matchAddress(id), t("You are in"), look)
    : button(t("Join"), () => feedback.run(join), look, { key: id });
}

/** @type {(arena: ArenaView, feedback: Feedback) => Child} */
function nextArena(arena, feedback) {
  const [time, moment] = [countdown(Date.parse(arena.starts_at)), formatMoment(arena.starts_at)];
  return [
    el("p", {}, el("strong", {}, phrase(t("The next starts in <time/> ({moment}).", { moment }), { time }))),
    note(facts(arena)),
    el("div", { class: "row" }, wayIn(arena, feedback, "primary"), calendarLink(arena)),
  ];
}

/** @param {Arenas} arenas */
export function arenaPanels({ coming, running, past, feedback }) {
  const [next, ...later] = coming() ?? [];
  const lines = (/** @type {HTMLElement[]} */ items) => el("ul", { class: "lines close" }, items);
  const inPlay = (running.value?.items ?? []).map((arena) => arenaLine(arena, badge(t("In play"), "good")));
  const laterLine = (/** @type {ArenaView} */ arena) => arenaLine(arena, wayIn(arena, feedback, "small"));
  const winners = (/** @type {ArenaView} */ arena) =>
    arenaLine(
      arena,
      el(
        "div",
        {},
        arena.winners.map((player) => el("div", {}, playerName(player))),
      ),
    );
  const content = [
    note(t("Three live rounds for anyone, with no undo, on deals that nobody has seen. You can join between rounds.")),
    el("div", { class: "stack" }, next && nextArena(next, feedback)),
    feedback.view(),
    inPlay.length > 0 && lines(inPlay),
    later.length > 0 && folded(t("Later arenas"), false, lines(later.map(laterLine))),
  ];
  return {
    coming: (next || inPlay.length > 0) && panel(t("Arenas"), content),
    archive:
      past.value?.items.length !== 0 &&
      panel(
        t("Arena winners"),
        past.view(({ items }) => lines(items.map(winners))),
      ),
  };
}
