/** What every part of the moderators' page works through: its lists, and the actions that refresh them. */

import { post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { badge, button, note } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { t } from "../../lib/messages.js";
import { playerName } from "../parts/names.js";
import { PagedList } from "../parts/paged-list.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {ModeratedPlayer, NewAction, PlayerBadge} from "../../lib/api-types.js" */
/** @import {Remote} from "../../lib/remote.js" */
/** @template Item @typedef {PagedList<{items: Item[], next_cursor: string | null}>} List */

const PAGE_ROWS = 20;

export class Desk {
  feedback = new Feedback();
  /** @type {Remote<any>[]} */
  remotes = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** @type {<Kept extends Remote<any>>(remote: Kept) => Kept} Have it read again after each action. */
  keep = (remote) => (this.remotes.push(remote), remote);

  /** @type {(path: () => string) => List<any>} The path is under /admin, with or without a query. */
  list = (path) => this.keep(new PagedList(() => `/admin${path()}`, PAGE_ROWS, { signal: this.signal }));

  refresh = () => Promise.all(this.remotes.map((remote) => remote.refresh()));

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

/** @type {<Item>(list: List<Item>, line: (item: Item) => HTMLElement, ifEmpty: string) => Child} */
export const lines = (list, line, ifEmpty) =>
  list.view(({ items }) => (items.length ? el("ul", { class: "lines" }, items.map(line)) : note(ifEmpty)));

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

/** @param {...Child} content */
export const details = (...content) => el("div", { class: "details" }, ...content);

/** @param {...Child} buttons */
export const buttonRow = (...buttons) => el("div", { class: "row" }, ...buttons);
