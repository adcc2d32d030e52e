/** Coming back from the sign-in provider. */

import { errorText, post } from "../../lib/api.js";
import { button, note } from "../../lib/elements.js";
import { form, nameField } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { renamePlayer } from "../../lib/naming.js";
import { messagePage, openPage } from "../../lib/page.js";
import { phrase } from "../../lib/phrase.js";
import { userText } from "../parts/names.js";
import { carryOn } from "./sign-in.js";
import { NEXT, SIGN_ON, signOnButtons } from "./sign-on.js";
import { prepareSwitch } from "./switching.js";

/** @import {Profile, SignOnPreview, SignOnStatus} from "../../lib/api-types.js" */
/** @typedef {{state: string, code: string, error: string}} Reply */

const NEWS = {
  register: t("Your account is ready, with everything that you have played."),
  sign_in: t("You are signed in."),
  link: t("Single sign-on is linked to your account."),
  confirm: t("You are signed in. If you came to delete your account or add a password, do that now."),
};

/** @type {{reply?: Reply, error?: unknown, newcomerId?: string} | null} With no field, it is under way. */
let stage = null;

// The code leaves the address and the history at once, and from here on this is the account's page.
if (location.pathname === "/sso") {
  const { state = "", code = "", error = "" } = Object.fromEntries(new URLSearchParams(location.search));
  const next = sessionStorage.getItem(NEXT);
  sessionStorage.removeItem(NEXT);
  history.replaceState(null, "", next ? `/account?${new URLSearchParams({ next })}` : "/account");
  stage = { reply: { state, code, error } };
}

/** @type {(reply: Reply, present: Profile | null) => Promise<unknown>} */
async function arrive(reply, present) {
  /** @type {SignOnPreview} */
  const { outcome } = await post(`${SIGN_ON}/preview`, reply);
  const become = await prepareSwitch(outcome === "sign_in" ? present : null);
  if (!become) return dismiss();
  /** @type {Profile} */
  const player = await become(`${SIGN_ON}/finish`, { state: reply.state });
  // A name that the provider gave may be more than its owner wants on the boards.
  stage = outcome === "register" && player.name !== present?.name ? { newcomerId: player.id } : null;
  return stage ? openPage() : carryOn(NEWS[outcome]);
}

const dismiss = () => ((stage = null), openPage());

/** @param {Profile | null} player */
export function loadArrival(player) {
  if (stage?.reply) {
    arrive(stage.reply, player).catch((error) => ((stage = { error }), openPage()));
    stage = {};
  }
  if (stage?.newcomerId && stage.newcomerId !== player?.id) stage = null;
  return stage;
}

/** @param {Profile} player */
function welcome(player) {
  const save = async (/** @type {Record<string, string>} */ { name }) => {
    if (name !== player.name) await renamePlayer(name);
    stage = null;
    await carryOn(NEWS.register);
  };
  return messagePage(
    t("Welcome"),
    t("You are signed in. Other players will see this name, and you can change it."),
    form(nameField(t("Name"), player.name), t("Continue"), save),
    note(t("If you already had an account here, delete this new one, sign in with your password, and link that.")),
  );
}

/** @type {(arrival: NonNullable<typeof stage>, player: Profile | null, status: SignOnStatus) => HTMLElement} */
export function arrivalPage({ error, newcomerId }, player, status) {
  if (player && newcomerId) return welcome(player);
  if (!error) return messagePage(t("Single sign-on"), t("Waiting for the provider…"));
  const text = errorText(error);
  // As after Back, or when another tab has signed in first.
  if (player?.guest === false) {
    const title = phrase(t("You are signed in as <name/>"), { name: userText(player.name) });
    return messagePage(
      title,
      text,
      button(t("Continue"), () => ((stage = null), carryOn("")), "primary"),
    );
  }
  return messagePage(
    t("You could not be signed in"),
    text,
    status.offered && signOnButtons(status),
    button(t("Cancel"), dismiss),
  );
}
