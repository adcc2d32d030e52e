/** API tokens, with which a program plays as this player. */

import { post, request, serverNow } from "../../lib/api.js";
import { DAY_MS } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { button, note, panel } from "../../lib/elements.js";
import { withFeedback } from "../../lib/feedback.js";
import { formatMoment } from "../../lib/format.js";
import { copyField, field, form, numberField, selectField } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { userText } from "../parts/names.js";
import { focusField } from "./fields.js";

/** @import {PageTokenSummary, TokenSummary} from "../../lib/api-types.js" */
/** @import {Feedback} from "../../lib/feedback.js" */
/** @import {Submit} from "../../lib/forms.js" */
/** @typedef {import("../../lib/remote.js").Remote<PageTokenSummary>} Tokens */

export const TOKENS = "/players/me/tokens";
const ABOUT = t(
  "A token lets a program play as you, so keep it as you would a password. See the <link>API documentation</link>.",
);

/** @type {Record<TokenSummary["scope"], string>} */
const SCOPES = { read: t("Read only"), play: t("Read and play"), all: t("Everything that you can do") };
const MOST_DAYS = 3650;

let chosenScope = "play";
/** @type {{id: string, token: string} | undefined} Its secret cannot be asked for again, so it outlasts the page's state. */
let newest;

/** @type {(token: TokenSummary, tokens: Tokens, revoking: Feedback) => HTMLElement} */
function tokenLine({ id, label, scope, created_at, expires_at }, tokens, revoking) {
  const revoke = () =>
    revoking.confirm(
      [t("Revoke this token?"), t("Any program that uses it stops working at once."), t("Revoke")],
      async () => {
        await request("DELETE", `${TOKENS}/${id}`).finally(() => tokens.refresh());
        return t("The token is revoked.");
      },
    );
  label ??= t("Unnamed token");
  const time = expires_at && formatMoment(expires_at);
  const isOver = Date.parse(expires_at ?? "") <= serverNow();
  const end = time && [" · ", isOver ? t("Expired {time}", { time }) : t("Expires {time}", { time })];
  const made = note(SCOPES[scope], " · ", t("Made {time}", { time: formatMoment(created_at) }), end);
  const control = button(t("Revoke"), revoke, "small danger", { "aria-label": t("Revoke {label}", { label }) });
  return el("li", { key: id }, el("div", {}, el("strong", {}, userText(label)), made), control);
}

/** @param {Tokens} tokens */
export function tokensPanel(tokens) {
  const items = tokens.value?.items ?? [];
  /** @type {Submit} */
  const create = async ({ label, days }, element) => {
    const expires_at = days ? new Date(serverNow() + Number(days) * DAY_MS).toISOString() : null;
    const made = (newest = await post(TOKENS, { label: label.trim() || null, scope: chosenScope, expires_at }));
    tokens.set({ items: [made, ...items], next_cursor: null });
    element.reset();
    chosenScope = "play";
  };
  const fields = [
    field(t("What is it for?"), { name: "label", required: false, autocomplete: "off" }),
    selectField(t("What may it do?"), Object.entries(SCOPES), chosenScope, (scope) => (chosenScope = scope)),
    numberField(t("For how many days"), "days", null, MOST_DAYS, t("Leave it empty for no end.")),
  ];
  const secret = items.some(({ id }) => id === newest?.id) && newest?.token;
  return withFeedback("tokens", (revoking) =>
    panel(
      t("API tokens"),
      note(phrase(ABOUT, { link: el("a", { href: "/docs" }) })),
      form(fields, t("Make a token"), create, { look: "" }),
      secret &&
        el(
          "div",
          { class: "notice", key: newest?.id, onmount: focusField },
          copyField(t("Your new token. It is shown only this once."), secret),
        ),
      revoking.view(),
      tokens.notice(),
      el(
        "ul",
        { class: "lines" },
        items.map((token) => tokenLine(token, tokens, revoking)),
      ),
    ),
  );
}
