/** Choosing the language. The server sends each page, and each script, in the one that a cookie names. */

import { ApiError, errorText, isTransient, request } from "./api.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";
import { dropMenu } from "./menu.js";
import { LANGUAGE, t } from "./messages.js";

const COOKIE = "klondike_language";

const offered = () => document.documentElement.dataset.languages?.split(" ") ?? [];
const shown = () => (offered().includes(LANGUAGE) ? LANGUAGE : "en");
const kept = () => document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1];

/** The server sets the cookie, since Safari drops a script's own after a week. */
async function keep(/** @type {string} */ code) {
  await request("POST", `/languages/${code}`);
  // The copy that opens with no network follows.
  globalThis.navigator?.serviceWorker?.controller?.postMessage([]);
}

/**
 * Take up the language that the player saved, perhaps on another device.
 * @param {string | null | undefined} code
 * @param {boolean} mayReload Only while the page has nothing to lose. Otherwise it applies from the next page.
 */
export function followLanguage(code, mayReload) {
  if (!code || !offered().includes(code) || code === kept()) return;
  keep(code).then(
    () => mayReload && code !== shown() && code === kept() && location.reload(),
    () => {}, // the next page tries again
  );
}

/** @param {string} code */
async function choose(code) {
  try {
    await request("PATCH", "/players/me", { body: { language: code } }).catch((error) => {
      // A visitor has no player to save it for, and the cookie is enough.
      if (isTransient(error) || !(error instanceof ApiError)) throw error;
    });
    await keep(code);
  } catch (error) {
    return void openDialog(t("The language was not changed"), () => el("p", {}, errorText(error)));
  }
  if (code !== shown()) location.reload();
}

/** A language by its own name, for someone who cannot read the page. */
function choice(/** @type {string} */ code) {
  const name = new Intl.DisplayNames(code, { type: "language", languageDisplay: "standard" }).of(code) ?? code;
  const attributes = { lang: code, "aria-current": code === shown() && "true", onclick: () => choose(code) };
  return el("button", attributes, name[0].toLocaleUpperCase(code) + name.slice(1));
}

/** A button for the header, and its menu. */
export function languagePicker() {
  const label = t("Language");
  return dropMenu(
    [{ class: "language-button", "aria-label": label, title: label }, icon("globe")],
    ["div", { id: "languages", class: "languages", role: "group", "aria-label": label }],
    (isOpen) => isOpen && offered().map(choice),
  );
}
