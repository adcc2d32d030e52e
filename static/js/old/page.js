/** The life of a page: opening it for whoever is signed in, opening it afresh, and what it shows if it cannot open. */

import { errorText, isTransient, retrying } from "../lib/api.js";
import { closeDialogs } from "./dialog.js";
import { byId, el } from "../lib/dom.js";
import { cardFan, linkButton } from "../lib/elements.js";
import { fill, slot } from "./fill.js";
import { ifSlow, renewableSignal } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { currentPlayer, onPlayerChange } from "../lib/player.js";
import { mountSite } from "../lib/site.js";
import { waitingContests } from "../lib/waiting.js";
import { queryValue } from "./choice.js";
import { keepFocusWithin } from "./focus.js";
import { onReturn, repeatWhileVisible } from "../lib/freshness.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Profile} from "../lib/api-types.js" */

/**
 * @typedef {object} Page
 * @property {(player: Profile | null, signal: AbortSignal) => Promise<Child[]>} open Gives the page's content. The
 *   signal is aborted when that content is replaced.
 * @property {{title: string, label: string}} refusal If it is refused: the heading, and the words of a link to this
 *   page with no query.
 */

const WAITING_CHECK_MS = 10_000;

const nextOpening = renewableSignal();
/** @type {Page} */
let page;

/**
 * @param {Page["open"]} open
 * @param {Page["refusal"]} refusal
 */
export function startPage(open, refusal) {
  page = { open, refusal };
  mountSite();
  keepFocusWithin(byId("page"));
  ignoreRepeatedPresses();
  // A page that Back brings out of the browser's memory would offer a game that has since been played.
  window.addEventListener("pageshow", (event) => event.persisted && openPage());
  onPlayerChange(() => openPage());
  openPage();
}

/**
 * Show the page afresh, trying until the server answers.
 * @param {string} [news] A word on what has just happened.
 */
export async function openPage(news) {
  closeDialogs();
  const signal = nextOpening();
  const nextAttempt = renewableSignal(signal);
  const notice = el("p", { class: "notice good", role: "status", tabindex: -1 }, news);
  const show = (/** @type {Child[]} */ content) => signal.aborted || fill(byId("page"), news && notice, content);
  const wait = (/** @type {string} */ text) => show(messagePage(t("Waiting for the server"), text));
  const attempt = async () => {
    const [attemptSignal, player] = [nextAttempt(), await currentPlayer()];
    return (await Promise.all([waitingSection(player, attemptSignal), page.open(player, attemptSignal)])).flat();
  };
  const onFailure = (/** @type {Error} */ { message }) =>
    wait(t("{reason} This page will keep trying.", { reason: message }));
  try {
    const opening = retrying(() => ifSlow(attempt(), () => wait(t("It is taking longer than usual to answer."))), {
      onFailure,
      signal,
    });
    show(await opening);
    if (!signal.aborted) byId("page").dispatchEvent(new Event("shown"));
  } catch (error) {
    show(
      messagePage(page.refusal.title, errorText(error), linkButton(location.pathname, page.refusal.label, "primary")),
    );
  }
  if (!notice.isConnected) return;
  notice.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @type {(callback: () => unknown, signal: AbortSignal) => void} Call back once what `open` gave is in the page. */
export const onShown = (callback, signal) => byId("page").addEventListener("shown", callback, { signal });

/**
 * Put other content in the place of the page's own.
 * @param {Child[]} content
 * @returns A signal that is aborted when the page is opened again.
 */
export function replacePage(content) {
  fill(byId("page"), content);
  scrollTo(0, 0);
  return nextOpening();
}

/**
 * Ask again for what a page was built from whenever it may be stale. If that is now refused, the page opens afresh
 * and says so.
 * @template Reply
 * @param {Reply} first
 * @param {() => Promise<Reply>} ask
 * @param {(reply: Reply) => unknown} onChange
 * @param {{signal: AbortSignal, everyMs?: number}} options
 * @returns {() => Promise<void>} Asks now.
 */
export function watch(first, ask, onChange, { signal, everyMs }) {
  const nextCheck = renewableSignal(signal);
  let known = JSON.stringify(first);
  const check = () => {
    const checking = nextCheck();
    const onReply = (/** @type {Reply} */ reply) => {
      if (checking.aborted || JSON.stringify(reply) === known) return;
      known = JSON.stringify(reply);
      onChange(reply);
    };
    return ask().then(onReply, (error) => void (checking.aborted || isTransient(error) || openPage()));
  };
  onReturn(check, signal);
  if (everyMs) repeatWhileVisible(everyMs, check, signal);
  return check;
}

/**
 * The content of a page that has one thing to say.
 * @param {Child} title
 * @param {string} text
 * @param {...Child} actions
 */
export function messagePage(title, text, ...actions) {
  const words = [el("h1", {}, title), el("p", { class: "muted" }, text)];
  return [el("section", { class: "panel stack message" }, cardFan(3), words, actions)];
}

/**
 * The way back to whatever is waiting for the player elsewhere.
 * @param {Profile | null} player
 * @param {AbortSignal} signal
 */
async function waitingSection(player, signal) {
  if (!player || player.banned) return [];
  const element = slot();
  const ask = () => waitingContests(queryValue("id"));
  const show = (/** @type {Awaited<ReturnType<ask>>} */ all) => {
    const elsewhere = all.filter(({ href }) => href !== location.pathname + location.search);
    const notices = elsewhere.map(({ text, href, label }) =>
      el("p", { class: "notice offer" }, text, linkButton(href, label, "gold")),
    );
    fill(element, notices);
  };
  const first = await ask().catch(() => []); // the page is of use without them
  show(first);
  watch(first, ask, show, { signal, everyMs: first.length && WAITING_CHECK_MS });
  return [element];
}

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
