/** What every part of the moderators' page works through: its lists, and the actions that refresh them. */

import { post, request } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { badge, button, note } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { t } from "../../lib/messages.js";
import { component } from "../../lib/patch.js";
import { nameOf } from "../parts/names.js";
import { PagedList } from "../parts/paged-list.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {ModeratedPlayer, NewAction, PlayerBadge} from "../../lib/api-types.js" */

const PAGE_ROWS = 20;

export class Desk {
  feedback = new Feedback();
  #refreshes = 0;

  dependsOn = () => String(this.#refreshes);
  refresh = () => void this.#refreshes++;

  /**
   * The page is read again even after a refusal, since another moderator may have been quicker.
   * @type {(path: string, body?: NewAction | Record<string, unknown>) => Promise<any>}
   */
  send = (path, body) => post(`/admin${path}`, body).finally(this.refresh);

  /** @type {(path: string, isStaying?: boolean) => Promise<unknown>} A page whose subject goes is not read again. */
  remove = (path, isStaying = true) => request("DELETE", `/admin${path}`).finally(() => isStaying && this.refresh());

  /** @type {(path: string, line: (item: any) => HTMLElement, ifEmpty: string) => Element} The path is under /admin. */
  list(path, line, ifEmpty) {
    /** @type {(signal: AbortSignal) => PagedList<{items: unknown[], next_cursor: string | null}>} */
    const start = (signal) => new PagedList(() => `/admin${path}`, PAGE_ROWS, { signal, dependsOn: this.dependsOn });
    const draw = (/** @type {{items: unknown[]}} */ { items }) =>
      items.length ? el("ul", { class: "lines" }, items.map(line)) : note(ifEmpty);
    return component(path, start, (list) => el("div", { class: "stack" }, list.view(draw)));
  }

  /** @type {(label: string, action: NewAction, news: string, look?: string) => HTMLElement} */
  button(label, action, news, look = "") {
    const act = () => this.feedback.run(() => this.send("/actions", action).then(() => news));
    return button(label, act, `small ${look}`);
  }
}

/** @param {PlayerBadge | ModeratedPlayer} player */
export function playerLink(player) {
  const name = nameOf(player, "moderator" in player && player.moderator && t("moderator"));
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
