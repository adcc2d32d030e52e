/** The player's links to their games. */

import { el } from "../../lib/dom.js";
import { button, panel } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { formatMoment } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { component } from "../../lib/patch.js";
import { sharedAddress, withdraw } from "../../lib/shared-game.js";
import { PagedList } from "../parts/paged-list.js";

/** @import {PageShareView, ShareView} from "../../lib/api-types.js" */

/** @type {(signal: AbortSignal) => {links: PagedList<PageShareView>, feedback: Feedback, wasUsed: boolean}} */
const start = (signal) => ({
  links: new PagedList(() => "/players/me/shared-games", 10, { signal }),
  feedback: new Feedback(),
  wasUsed: false,
});

export const sharedGamesPanel = () =>
  component("shared games", start, (state) => {
    const { links, feedback } = state;
    const line = (/** @type {ShareView} */ share) => {
      const end = () => ((state.wasUsed = true), feedback.run(() => withdraw(share).finally(() => links.refresh())));
      const link = el("a", { href: sharedAddress(share.code) }, formatMoment(share.created_at));
      return el("li", { key: share.code }, link, button(t("Withdraw the link"), end, "small"));
    };
    const list = links.view(({ items }) => el("ul", { class: "lines" }, items.map(line)));
    const isShown = state.wasUsed || Boolean(links.value?.items.length);
    return el("div", { class: "contents" }, isShown && panel(t("Shared games"), list, feedback.view()));
  });
