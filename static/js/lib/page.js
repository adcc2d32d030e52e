/** The frame of every page: opening it for whoever is signed in, opening it afresh, and what it shows if it cannot open. */

import { errorText, isBanned, retrying } from "./api.js";
import { queryValue } from "./choice.js";
import { closeDialogs } from "./dialog.js";
import { byId, el } from "./dom.js";
import { cardFan, linkButton } from "./elements.js";
import { takeFocus } from "./focus.js";
import { ifSlow, renewableSignal } from "./lifetime.js";
import { t } from "./messages.js";
import { refreshNotices } from "./notices.js";
import { setTitle } from "./operator.js";
import { sendAll } from "./outbox.js";
import { mount } from "./patch.js";
import { currentPlayer, onPlayerChange } from "./player.js";
import { Remote } from "./remote.js";
import { mountSite } from "./site.js";
import { waitingContests } from "./waiting.js";

/** @import {ApiError} from "./api.js" */
/** @import {Profile} from "./api-types.js" */
/** @import {Child} from "./dom.js" */

/**
 * @template State
 * @typedef {object} Page
 * @property {(player: Profile | null, signal: AbortSignal) => Promise<State>} load The signal is aborted when the page
 *   is opened afresh.
 * @property {(state: State) => Child} view It is called after every change, and changes nothing itself.
 * @property {(state: State) => string | undefined} [title] For the browser's tab, if the template's will not do.
 * @property {boolean} [worksOffline] It is loaded at once, with a null player, and asks `currentPlayer` itself.
 * @property {{title: string, label: string, href?: string}} [refusal] If it is refused: the heading, and a link, by
 *   default to this page with no query.
 */

const WAITING_CHECK_MS = 10_000;
const USUAL_TITLE = document.title;

const nextOpening = renewableSignal();
/** @type {Page<any>} */
let page;

/**
 * @template State
 * @param {Page<State>} given
 */
export function startPage(given) {
  page = given;
  ignoreRepeatedPresses();
  onPlayerChange(() => {
    // The former player's page does not stay on show while the next one loads.
    mount(byId("page"), () => null);
    openPage();
  });
  mountSite(openPage);
}

/**
 * Show the page afresh, trying until the server answers.
 * @param {string} [news] A word on what has just happened.
 */
export async function openPage(news) {
  closeDialogs();
  refreshNotices(); // one may say why the page is no longer what it was
  document.title = USUAL_TITLE;
  const signal = nextOpening();
  const nextAttempt = renewableSignal(signal);
  const onmount = (/** @type {{target: HTMLElement}} */ event) => (takeFocus(event), scrollTo(0, 0));
  const show = (/** @type {() => Child} */ view) => {
    // Nothing that was typed for one player may be left for the next.
    mount(byId("page"), () => null, signal);
    const notice = () => news && el("p", { class: "notice good", role: "status", tabindex: -1, onmount }, news);
    mount(byId("page"), () => [notice(), view()], signal);
  };
  const wait = (/** @type {string} */ text) => show(() => messagePage(t("Waiting for the server"), text));
  const attempt = async () => {
    const attemptSignal = nextAttempt();
    // What the page says of the player's games must take in those that were played offline.
    const sending = sendAll();
    const player = page.worksOffline ? null : await sending.then(currentPlayer);
    attemptSignal.throwIfAborted();
    const [waiting, state] = await Promise.all([loadWaiting(player, attemptSignal), page.load(player, attemptSignal)]);
    return () => {
      const title = page.title?.(state);
      if (title) setTitle(title);
      return [waitingOffers(waiting?.value ?? []), page.view(state)];
    };
  };
  const { title, label, href: onward = location.pathname } = page.refusal ?? {};
  const refused = (/** @type {unknown} */ error) => {
    const [href, words] = isBanned(error) ? ["/account", t("Go to your account")] : [onward, label];
    return () => messagePage(title, errorText(error), linkButton(href, words, "primary"));
  };
  show(await keepTrying(attempt, wait, signal).catch(refused));
}

/**
 * Repeat an attempt until the server answers it, and say meanwhile why the page is waiting.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {(text: string, error?: ApiError) => unknown} wait
 * @param {AbortSignal} signal
 */
export function keepTrying(attempt, wait, signal) {
  // Behind a dialog, it is the player that the page is waiting for.
  const onSlow = () => document.querySelector("dialog[open]") || wait(t("It is taking longer than usual to answer."));
  const onFailure = (/** @type {ApiError} */ error) =>
    wait(t("{reason} This page will keep trying.", { reason: error.message }), error);
  return retrying(() => ifSlow(attempt(), onSlow), { onFailure, signal });
}

/**
 * What a page is built from, kept fresh. If the server comes to refuse it, the page opens afresh and says so.
 * @template Reply
 * @param {string} question
 * @param {import("./remote.js").RemoteOptions<Reply>} options
 */
export const loadSubject = (question, options) =>
  new Remote(question, { onRefusal: () => openPage(), ...options }).load();

/**
 * The content of a page that has one thing to say.
 * @param {Child} title
 * @param {string} text
 * @param {...Child} actions
 */
export function messagePage(title, text, ...actions) {
  const words = [el("h1", {}, title), el("p", { class: "muted" }, text)];
  return el("section", { class: "panel stack message", key: "message" }, cardFan(3), words, actions);
}

/** @type {(player: Profile | null, signal: AbortSignal) => Promise<Remote<import("./waiting.js").Waiting[]> | null>} */
async function loadWaiting(player, signal) {
  if (!player || player.banned) return null;
  const ask = () => waitingContests(queryValue("id"));
  const first = await ask().catch(() => []); // the page is of use without them
  const waiting = new Remote("", { ask, signal, everyMs: first.length && WAITING_CHECK_MS });
  waiting.set(first);
  return waiting;
}

/** The way back to whatever is waiting for the player elsewhere. */
const waitingOffers = (/** @type {import("./waiting.js").Waiting[]} */ all) =>
  all
    .filter(({ href }) => href !== location.pathname + location.search)
    .map(({ text, href, label }) =>
      el("p", { class: "notice offer", key: href }, text, linkButton(href, label, "gold")),
    );

/** The second half of a double click, or a held Enter, would act again, or on whatever has taken the button's place. */
function ignoreRepeatedPresses() {
  const onClick = (/** @type {MouseEvent} */ event) => {
    const control = /** @type {Element} */ (event.target).closest(".button, .text-button");
    if (event.detail < 2 || !control || control.closest(".stepper, [data-repeats]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onClick, { capture: true });
  window.addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());
}
