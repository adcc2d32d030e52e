/** Signing in a second device: the code that one device shows, and the question that the other asks before using it. */

import { errorText, isSignedOut, isTransient, post, serverNow } from "../../lib/api.js";
import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, note, panel } from "../../lib/elements.js";
import { withFeedback } from "../../lib/feedback.js";
import { field, form, formDialog } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { messagePage, openPage } from "../../lib/page.js";
import { phrase } from "../../lib/phrase.js";
import { countdown } from "../../lib/time.js";
import { userText } from "../parts/names.js";
import { qrImage } from "../parts/qr.js";
import { setting } from "./fields.js";
import { carryOn, invitationInAddress } from "./sign-in.js";
import { prepareSwitch } from "./switching.js";

/** @import {DeviceLink, PlayerBadge, Profile} from "../../lib/api-types.js" */
/** @typedef {{device_code: string, owner?: PlayerBadge | null, refusal?: string}} Offer */

/** @type {string | null} The code that this device has been given, until the player has answered for it. */
let pending = null;

/** A QR code brings its code in the fragment, which is never sent. It is taken out of the history too. */
function takeCodeFromAddress() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (!code) return false;
  history.replaceState(null, "", location.pathname + location.search);
  pending = code;
  return true;
}

/** @type {(device_code: string) => Promise<PlayerBadge | null>} A site for members names nobody to a stranger. */
const ownerOf = (device_code) =>
  post("/sessions/preview", { device_code }).catch((error) => (isSignedOut(error) ? null : Promise.reject(error)));

/** @type {(signal: AbortSignal) => Promise<Offer | null>} */
export async function loadOffer(signal) {
  takeCodeFromAddress();
  addEventListener("hashchange", () => (takeCodeFromAddress() || invitationInAddress()) && openPage(), { signal });
  const device_code = pending;
  if (!device_code) return null;
  return ownerOf(device_code).then(
    (owner) => ({ device_code, owner }),
    (error) => (isTransient(error) ? Promise.reject(error) : { device_code, refusal: errorText(error) }),
  );
}

/** @type {(offer: Offer, present: Profile | null) => HTMLElement} */
export function offerPage({ device_code, owner, refusal = "" }, present) {
  const back = (/** @type {string} */ label) => button(label, () => ((pending = null), openPage()));
  if (owner === undefined) return messagePage(t("This code cannot be used"), refusal, back(t("OK")));
  const name = userText(owner?.name ?? "");
  if (owner && owner.id === present?.id)
    return messagePage(name, t("This device is already signed in as this player."), back(t("OK")));
  const signIn = async () => {
    const become = await prepareSwitch(present);
    if (!become) return;
    await become("/sessions", { device_code });
    pending = null;
    await carryOn(t("You are signed in."));
  };
  const replaced =
    present?.guest === false &&
    phrase(t("This device will no longer play as <name/>."), { name: userText(present.name) });
  return messagePage(
    owner ? phrase(t("Sign in as <name/>?"), { name }) : t("Sign in with a code"),
    t("Go on only if this code is from a device of your own. Whoever made it can see all that you play here."),
    replaced && el("p", {}, replaced),
    form([], t("Sign in"), signIn),
    back(t("Cancel")),
  );
}

/** @param {DeviceLink} link */
function showLink({ code, expires_at, qr }) {
  const until = Date.parse(expires_at);
  const how = t("Scan this with your other device. Or open {address} there, and choose “Enter a code”.", {
    address: `${location.host}/account`,
  });
  const body = () =>
    serverNow() >= until
      ? el("p", { role: "status" }, t("This code has expired."))
      : [
          el("p", {}, how),
          qrImage(qr, t("A QR code that signs in another device")),
          el("code", { translate: "no" }, code),
          note(
            phrase(t("It works once, and expires in <time/>. Whoever uses it can play as you, so show it to nobody."), {
              time: countdown(until),
            }),
          ),
        ];
  openDialog(t("Sign in another device"), body, { className: "code-dialog" });
}

function askForCode() {
  const typed = { name: "code", autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  formDialog(
    t("Enter a code"),
    () => field(t("The code on your other device"), typed),
    async ({ code }) => {
      await ownerOf(code); // a slip is put right here, in the form
      pending = code;
      await openPage();
    },
  );
}

export const devicesPanel = (/** @type {Profile | null} */ player) =>
  withFeedback("devices", (asking) => {
    const show = () => asking.run(() => post("/players/me/device-links").then(showLink));
    const ways = [
      player &&
        setting(
          t("Sign in another device"),
          t("Your games, streak and settings will be there too."),
          button(t("Show a code"), show),
        ),
      setting(
        t("Sign in with a code"),
        t("Get one on the account page of a device where you already play."),
        button(t("Enter a code"), askForCode),
      ),
    ];
    return panel(t("Your devices"), el("ul", { class: "lines" }, ways), asking.view());
  });
