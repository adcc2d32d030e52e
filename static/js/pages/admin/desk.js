/** What every part of the moderators' page works through: its lists, and the actions that refresh them. */

import { get, post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { badge, button, note } from "../../lib/elements.js";
import { Feedback } from "../../old/feedback.js";
import { t } from "../../lib/messages.js";
import { playerName } from "../parts/names.js";
import { pagedList } from "../../old/paged-list.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {ModeratedPlayer, NewAction, PlayerBadge} from "../../lib/api-types.js" */

const PAGE_ROWS = 20;

export class Desk {
  feedback = new Feedback();
  /** @type {(() => Promise<unknown>)[]} */
  refreshers = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    this.feedback.element.role = "status";
  }

  /**
   * @template Item
   * @param {string | (() => string)} path Under /admin, with or without a query.
   * @param {(item: Item) => Child[]} draw
   * @param {string} ifEmpty
   */
  list(path, draw, ifEmpty) {
    const address = () => (typeof path === "string" ? path : path());
    const list = pagedList(
      PAGE_ROWS,
      (paging, options) => get(`/admin${address()}${address().includes("?") ? "&" : "?"}${paging}`, options),
      (/** @type {{items: Item[], next_cursor: string | null}} */ { items }) =>
        items.length ? el("ul", { class: "lines" }, ...items.map((item) => el("li", {}, draw(item)))) : note(ifEmpty),
      { signal: this.signal },
    );
    this.refreshers.push(list.refresh);
    return list;
  }

  refresh = () => Promise.all(this.refreshers.map((refresh) => refresh()));

  /**
   * The page is read again even after a refusal, since another moderator may have been quicker.
   * @type {(path: string, body?: NewAction) => Promise<unknown>}
   */
  send = (path, body) => post(`/admin${path}`, body, { signal: this.signal }).finally(this.refresh);

  /** @type {(label: string, action: NewAction, news: string, look?: string) => HTMLElement} */
  button(label, action, news, look = "") {
    const act = () => this.feedback.run(() => this.send("/actions", action).then(() => news));
    return button(label, act, `small ${look}`);
  }
}

/** @param {PlayerBadge | ModeratedPlayer} player */
export function playerLink(player) {
  const name = playerName(player, "moderator" in player && player.moderator && t("moderator"));
  const link = el("a", { href: `/admin?player=${encodeURIComponent(player.id)}` }, name);
  return el(
    "span",
    {},
    player.deleted ? name : link,
    "banned" in player && player.banned && [" ", badge(t("banned"), "error")],
  );
}

/** @param {...(Child | Child[])} content */
export const details = (...content) => el("div", { class: "details" }, ...content);

/** @param {...(Child | Child[])} buttons */
export const buttonRow = (...buttons) => el("div", { class: "row" }, ...buttons);
