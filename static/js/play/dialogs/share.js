/** A link that gives someone else the same deal. */

import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { copyField } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { briefRules, loadCatalogue, rulesText } from "../../table/rulebook.js";
import { DEAL_SOURCES, resign } from "../games.js";
import { ask } from "../requests.js";
import { isEmbargoed } from "../state.js";

/** @import {Dialog} from "../../lib/dialog.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {Presets} from "../../lib/api-types.js" */
/** @import {GameView} from "../../table/types.js" */
/** @import {State} from "../types.js" */

/** @type {(catalogue: Presets, game: GameView) => URLSearchParams | null} Null while the deal is secret. */
export function dealQuery(catalogue, { rules: fields, seed, deck }) {
  const rules = rulesText(briefRules(catalogue, fields));
  return seed ? new URLSearchParams({ rules, seed }) : deck ? new URLSearchParams({ rules, deck }) : null;
}

/** @type {(state: State) => Promise<unknown>} */
export async function openShare(state) {
  const { game, contest, signal } = state;
  /** @type {(text: string, more?: () => Child, actions?: (dialog: Dialog) => Child) => Dialog} */
  const show = (text, more, actions) =>
    openDialog(t("Share this deal"), () => [el("p", {}, text), more?.()], { actions, signal });
  const link = (/** @type {URLSearchParams | string} */ query) => () =>
    copyField(t("Link"), `${location.origin}/play?${query}`);

  const query = dealQuery(await loadCatalogue(), game);
  const opened = new URLSearchParams(location.search);
  const sameDeal = t("Anyone who opens this link gets the same cards and rules.");
  if (query) return show(sameDeal, link(query));
  if (DEAL_SOURCES.some((source) => opened.has(source))) return show(sameDeal, link(opened));
  if (contest?.daily)
    return show(t("Everyone who plays today's daily gets the same cards."), link(`daily=${contest.daily.rules}`));
  if (contest?.match && isEmbargoed(state))
    return show(t("This deal stays secret until it has closed. The page of its match has the invitation."));

  const feedback = new Feedback();
  const giveUp = (/** @type {AbortSignal} */ open) =>
    ask(state, "resign", (asking) => resign(state, asking).then(() => openShare(state)), open);
  const secret = t(
    "A link would give away the face-down cards, so it is ready once this game is over. To play the same deal as a friend from the start, choose a seed under New game.",
  );
  const action = (/** @type {Dialog} */ dialog) =>
    button(t("Give up and share"), () => feedback.run(() => giveUp(dialog.signal)));
  return show(secret, () => feedback.view(), action);
}
