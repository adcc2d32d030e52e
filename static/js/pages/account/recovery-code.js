/** The one showing of a recovery code. It takes the whole page, where a dialog could be closed by accident. */

import { el } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { copyField, form } from "../parts/forms.js";
import { pageHead, panel, showPage } from "../parts/page.js";
import { userText } from "../parts/player.js";

/**
 * @param {string} name
 * @param {string} code
 * @param {() => Promise<unknown>} onSaved
 */
export function showRecoveryCode(name, code, onSaved) {
  const text = `Klondike at ${location.origin}\nName: ${name}\nRecovery code: ${code}\n`;
  const file = {
    class: "button",
    href: URL.createObjectURL(new Blob([text], { type: "text/plain" })),
    download: "klondike-recovery-code.txt",
  };
  const card = panel(
    "Save your recovery code",
    el(
      "p",
      {},
      "We have no e-mail address for you, so this code is the only way back in if you forget your password. ",
      el("strong", {}, "It is shown only this once."),
    ),
    copyField("Recovery code", code),
    el(
      "div",
      { class: "row" },
      el("a", file, icon("download"), "Download"),
      form([], "I have saved it", onSaved, { look: "gold" }),
    ),
  );
  card.classList.add("recovery");
  showPage(pageHead("Account", userText(name)), card);
  scrollTo(0, 0);
  card.querySelector("input")?.focus();
}
