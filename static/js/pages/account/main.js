/** The page of a player's name, account and data. */

import { el } from "../../lib/dom.js";
import { folded, linkButton, note, pageHead, panel } from "../../lib/elements.js";
import { formatDate } from "../../lib/format.js";
import { form, nameField } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { isMembersOnly } from "../../lib/operator.js";
import { renamePlayer } from "../../lib/naming.js";
import { ensurePlayer, formerPlayer } from "../../lib/player.js";
import { queryValue } from "../../lib/choice.js";
import { Remote } from "../../lib/remote.js";
import { userText } from "../parts/names.js";
import { loadSubject, openPage, startPage } from "../../lib/page.js";
import { arrivalPage, loadArrival } from "./arrival.js";
import { botPanel, dataPanel } from "./data.js";
import { devicesPanel, loadOffer, offerPage } from "./devices.js";
import { RecoveryCodes, noteAccount } from "./recovery-code.js";
import { securityPanel, signOutButton } from "./security.js";
import { invitationInAddress, invitationPanel, registerPanel, signInPanel } from "./sign-in.js";
import { SIGN_ON, linkPanel, signOnPanel } from "./sign-on.js";
import { TOKENS, tokensPanel } from "./tokens.js";

/** @import {Profile, SignOnStatus} from "../../lib/api-types.js" */

const BANNED = t("The operator of this server has banned this player. You can still export or delete your data.");
const CLOSED = t("This site is now for members. Make an account to go on: you keep all that you have played.");

/** @param {Profile | null} player */
function namePanel(player, signsIn = true) {
  const isAccount = player?.guest === false;
  const save = async (/** @type {Record<string, string>} */ { name }) => {
    // A visitor who has meanwhile signed in, in another tab, must not rename that account.
    if (!player && !(await ensurePlayer()).guest) return openPage();
    await renamePlayer(name);
    return openPage(t("Your name is saved."));
  };
  return panel(
    isAccount ? t("Your name") : t("Or just choose a name"),
    note(
      isAccount
        ? signsIn
          ? t("It is shown on boards, and it is the name that you sign in with.")
          : t("It is shown on boards.")
        : t("A guest has no password to come back with. Boards mark guests, and guests may share a name."),
    ),
    form([nameField(isAccount ? t("Name") : t("Guest name"), player?.name)], t("Save"), save, {
      look: "",
      inline: true,
    }),
  );
}

/** @param {Profile | null} player */
function heading(player) {
  if (!player) return pageHead(isMembersOnly ? t("For members only") : t("Account"), t("Welcome"));
  if (player.guest) return pageHead(t("Playing as a guest"), userText(player.name));
  const date = formatDate(player.created_at);
  const since = player.bot ? t("Bot since {date}", { date }) : t("Player since {date}", { date });
  const moderation = player.moderator && !player.banned && linkButton("/admin", t("Moderation"));
  return pageHead(since, userText(player.name), el("div", { class: "row" }, moderation, signOutButton()));
}

/**
 * Signing in comes first for someone who was sent here to do that, or who was signed out. On a site for members it
 * does unless they were invited, or are a guest from before.
 * @param {Profile | null} guest
 * @param {RecoveryCodes} codes
 * @param {SignOnStatus} signOn
 */
function waysIn(guest, codes, signOn) {
  const former = formerPlayer();
  const knownName = former?.guest === false ? former.name : undefined;
  const making = isMembersOnly && !guest ? invitationPanel(codes) : registerPanel(guest, codes);
  const panels = [making, signInPanel(guest, codes, knownName)];
  const isReturning = isMembersOnly ? !guest && !invitationInAddress() : knownName || queryValue("next");
  return [signOnPanel(signOn, guest), el("div", { class: "columns" }, isReturning ? panels.reverse() : panels)];
}

/**
 * @param {Profile | null} player
 * @param {AbortSignal} signal
 */
async function load(player, signal) {
  const codes = new RecoveryCodes(signal);
  const offer = await loadOffer(signal);
  const status = await loadSubject(SIGN_ON, { signal });
  const arrival = loadArrival(player);
  if (!player) return { codes, offer, status, arrival };
  noteAccount(player);
  /** @type {Remote<Profile>} */
  const profile = new Remote("/players/me", { signal, onRefusal: () => openPage() });
  const tokens = new Remote(TOKENS, { signal });
  profile.set(player);
  if (!player.banned && !(isMembersOnly && player.guest)) await tokens.refresh();
  return { codes, offer, status, arrival, profile, tokens };
}

/** @param {Awaited<ReturnType<typeof load>>} state */
function view({ codes, offer, status, arrival, profile, tokens }) {
  const [player, code] = [profile?.value, codes.view()];
  if (code) return code;
  const signOn = /** @type {SignOnStatus} */ (status.value);
  if (arrival) return arrivalPage(arrival, player ?? null, signOn);
  if (offer) return offerPage(offer, player ?? null);
  const signedOut = formerPlayer() && el("p", { class: "notice", role: "alert" }, t("You were signed out."));
  if (!player || !tokens)
    return [
      heading(null),
      signedOut,
      waysIn(null, codes, signOn),
      devicesPanel(null),
      !isMembersOnly && namePanel(null),
    ];
  if (player.banned)
    return [heading(player), el("p", { class: "notice error" }, BANNED), dataPanel(player, signOn.has_password)];
  if (isMembersOnly && player.guest)
    return [
      heading(player),
      el("p", { class: "notice" }, CLOSED),
      waysIn(player, codes, signOn),
      devicesPanel(null),
      dataPanel(player, false),
    ];
  const identity = player.guest
    ? [waysIn(player, codes, signOn), devicesPanel(player), namePanel(player)]
    : [
        namePanel(player, signOn.has_password),
        devicesPanel(player),
        signOn.has_password && securityPanel(player, codes),
        (signOn.offered || !signOn.has_password) && linkPanel(signOn, player, codes),
      ];
  const hasPrograms = player.bot || Boolean(tokens.value?.items.length);
  const programs = folded(t("For programmers"), hasPrograms, tokensPanel(tokens), botPanel(player));
  return [heading(player), identity, dataPanel(player, signOn.has_password), programs];
}

startPage({ load, view, refusal: { title: t("Your account cannot be shown"), label: t("Try again") } });
