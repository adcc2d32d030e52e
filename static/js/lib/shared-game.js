/** A link to a finished game's replay: making it, and withdrawing it. */

import { post, request } from "./api.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { button } from "./elements.js";
import { Feedback } from "./feedback.js";
import { copyField } from "./forms.js";
import { t } from "./messages.js";
import { sendButton } from "./sharing.js";

/** @import {ShareView} from "./api-types.js" */

export const sharedAddress = (/** @type {string} */ code) => `/shared?code=${encodeURIComponent(code)}`;

export async function withdraw(/** @type {ShareView} */ { game_id }) {
  await request("DELETE", `/games/${game_id}/share`);
  return t("The link is withdrawn. It no longer opens for anyone.");
}

/** @type {(share: ShareView, signal: AbortSignal) => void} */
function showLink(share, signal) {
  const [url, feedback] = [location.origin + sharedAddress(share.code), new Feedback()];
  let isWithdrawn = false;
  const end = () => feedback.run(() => withdraw(share).then((news) => ((isWithdrawn = true), news)));
  const about = t("Anyone with this link can watch your game, read its review and play its deal. They see your name.");
  const body = () => [!isWithdrawn && [el("p", {}, about), copyField(t("Link to this game"), url)], feedback.view()];
  const actions = () => !isWithdrawn && [button(t("Withdraw the link"), end, "danger"), sendButton({ url })];
  openDialog(t("Share the replay"), body, { actions, signal });
}

/**
 * Pressing it again gives the same link.
 * @param {string} gameId A finished game whose deal is no secret.
 * @param {Pick<Feedback, "run">} feedback
 * @param {AbortSignal} signal
 */
export function shareReplayButton(gameId, feedback, signal) {
  const make = async () => showLink(await post(`/games/${gameId}/share`, undefined, { signal }), signal);
  return button(t("Share the replay"), () => feedback.run(make));
}
