/** Passing a result on, as text to copy or through the device's own share sheet. */

import { openDialog } from "../old/dialog.js";
import { el } from "./dom.js";
import { button } from "./elements.js";
import { copyField } from "../old/forms.js";
import { icon } from "./icons.js";
import { t } from "./messages.js";

/** @import {Feedback} from "../old/feedback.js" */

/**
 * @param {() => Promise<string>} readText
 * @param {Feedback} feedback
 * @param {AbortSignal} [signal]
 */
export function shareButton(readText, feedback, signal) {
  const open = async () => {
    const text = await readText();
    // Closing the device's share sheet counts as a failure, and needs no words.
    const send =
      "share" in navigator && button(t("Send it with an app"), () => navigator.share({ text }).catch(() => {}));
    const intro = el("p", {}, t("It tells how you did, and nothing about the cards."));
    openDialog(t("Share your result"), [intro, copyField(t("Your result"), text), send], { signal });
  };
  return button([icon("share"), t("Share")], () => feedback.run(open), "gold");
}
