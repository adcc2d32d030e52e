/** Passing a result on, as text to copy or through the device's own share sheet. */

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { button } from "./elements.js";
import { copyField } from "./forms.js";
import { icon } from "./icons.js";
import { t } from "./messages.js";

/** @import {Feedback} from "./feedback.js" */

/** Opens the device's share sheet, if it has one. Closing that counts as a failure, and needs no words. */
export const sendButton = (/** @type {ShareData} */ data) =>
  "share" in navigator && button(t("Send it with an app"), () => navigator.share(data).catch(() => {}));

/**
 * @param {() => Promise<string>} readText
 * @param {Pick<Feedback, "run">} feedback
 * @param {AbortSignal} [signal]
 */
export function shareButton(readText, feedback, signal, look = "gold") {
  const open = async () => {
    const text = await readText();
    const body = () => [
      el("p", {}, t("It tells how you did, and nothing about the cards.")),
      copyField(t("Your result"), text),
      sendButton({ text }),
    ];
    openDialog(t("Share your result"), body, { signal });
  };
  return button([icon("share"), t("Share")], () => feedback.run(open), look);
}
