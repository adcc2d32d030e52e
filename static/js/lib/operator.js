/** What the operator has put on the pages: the site's name, whether it is for members, and an announcement. */

import { button } from "./elements.js";
import { icon } from "./icons.js";
import { t } from "./messages.js";
import { device } from "./storage.js";

const { site = "", membersOnly } = globalThis.document?.documentElement.dataset ?? {};
export const SITE_NAME = site;
export const isMembersOnly = membersOnly !== undefined;
/** Whether the server gives this page to members alone. */
export const isGuarded = membersOnly === "guarded";

/** @param {string} title */
export const setTitle = (title) => void (document.title = `${title} · ${SITE_NAME}`);

/** Once it is closed, it stays away until the operator changes its words. */
export function mountAnnouncement() {
  const banner = document.getElementById("announcement");
  if (!banner) return;
  const words = banner.textContent;
  const close = () => {
    device.remember("announcement", words);
    banner.remove();
  };
  if (device.recall("announcement") === words) banner.remove();
  else banner.append(button(icon("close"), close, "quiet icon-only", { "aria-label": t("Close the announcement") }));
}
