/** API tokens, with which a program plays as this player. */

import { get, post, request } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button, note, panel } from "../../lib/elements.js";
import { fill, slot } from "../../old/fill.js";
import { Feedback } from "../../old/feedback.js";
import { formatMoment } from "../../lib/format.js";
import { copyField, field, form } from "../../old/forms.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { loader } from "../../old/loader.js";
import { userText } from "../parts/names.js";

/** @import {PageTokenSummary, TokenSummary} from "../../lib/api-types.js" */

const TOKENS = "/players/me/tokens";
const ABOUT = t(
  "A token lets a program play as you, so keep it as you would a password. See the <link>API documentation</link>.",
);

/** @param {AbortSignal} signal */
export async function tokensPanel(signal) {
  const [list, secret, revoking] = [el("ul", { class: "lines" }), slot(), new Feedback()];

  const revoke = (/** @type {TokenSummary} */ token) =>
    revoking.confirm(
      [t("Revoke this token?"), t("Any program that uses it stops working at once."), t("Revoke")],
      async () => {
        await request("DELETE", `${TOKENS}/${token.id}`);
        fill(secret);
        await tokens.load();
        return t("The token is revoked.");
      },
    );
  const line = (/** @type {TokenSummary} */ token) => {
    const label = token.label ?? t("Unnamed token");
    const made = note(t("Made {time}", { time: formatMoment(token.created_at) }));
    const control = button(t("Revoke"), () => revoke(token), "small danger", {
      "aria-label": t("Revoke {label}", { label }),
    });
    return el("li", {}, el("div", {}, el("strong", {}, userText(label)), made), control);
  };
  const show = (/** @type {PageTokenSummary | null} */ page) => fill(list, page?.items.map(line));
  const tokens = loader((options) => get(TOKENS, options), show, signal);
  const create = async (/** @type {Record<string, string>} */ { label }) => {
    const { token } = await post(TOKENS, { label: label.trim() || null });
    fill(secret, el("div", { class: "notice" }, copyField(t("Your new token. It is shown only this once."), token)));
    secret.querySelector("input")?.focus();
    creating.reset();
    await tokens.load();
  };
  const labelField = field(t("What is it for?"), { name: "label", required: false, autocomplete: "off" });
  const creating = form([labelField], t("Make a token"), create, { look: "", inline: true });

  await tokens.load();
  const about = note(phrase(ABOUT, { link: el("a", { href: "/docs" }) }));
  return panel(t("API tokens"), about, creating, secret, revoking.element, tokens.notice, list);
}
