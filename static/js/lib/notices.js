/** What happened to the player while they were not looking. The server keeps each notice until it is dismissed. */

import { get, request } from "./api.js";
import { el } from "./dom.js";
import { button, linkButton } from "./elements.js";
import { t } from "./messages.js";
import { shownPlayer } from "./player.js";
import { Remote } from "./remote.js";

/** @import {NoticeView} from "./api-types.js" */

const NOTICES = "/players/me/notices";
const MOST_AT_ONCE = 3;

/** @type {Remote<NoticeView[]> | undefined} */
let notices;
/** @type {Set<string>} If the server does not hear of it, the next page shows the notice again. */
const dismissed = new Set();

/** Oldest first, since a later one may undo an earlier. */
export function unreadNotices() {
  notices ??= new Remote(() => shownPlayer() ?? "", {
    ask: async (playerId, options) => (playerId ? (await get(NOTICES, options)).items.toReversed() : []),
    signal: new AbortController().signal,
  });
  const here = location.pathname + location.search;
  const all = notices.value ?? [];
  const unread = notices.isCurrent ? all.filter(({ id, link }) => !dismissed.has(id) && link !== here) : [];
  return unread.map(({ id, kind, text, link }) => ({
    id,
    kind,
    text,
    link: link
      ? { href: link, label: kind === "challenged" ? t("See the match") : t("Review") }
      : kind === "banned" && location.pathname !== "/account" && { href: "/account", label: t("Go to your account") },
    dismiss: () => {
      dismissed.add(id);
      request("DELETE", `${NOTICES}/${id}`, { keepalive: true }).catch(() => {});
    },
  }));
}

export const refreshNotices = () => void (notices?.isCurrent && notices.refresh());

/** They float over the page, so that nothing moves when they arrive. */
export function noticesView() {
  const lines = unreadNotices()
    .slice(0, MOST_AT_ONCE)
    .map(({ id, text, link, dismiss }) => {
      const ways = [link && linkButton(link.href, link.label, "small"), button(t("OK"), dismiss, "small primary")];
      return el("div", { class: "notice row", key: id }, el("p", {}, text), el("div", { class: "row" }, ways));
    });
  return el("aside", { class: "player-notices", "aria-label": t("Notices"), "aria-live": "polite" }, lines);
}
