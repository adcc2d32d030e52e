/** What every page shares: its player and their outbox, the theme, and the header with its navigation. */

import { LOSS } from "./copies.js";
import { byId, el } from "./dom.js";
import { button } from "./elements.js";
import { icon } from "./icons.js";
import { languagePicker } from "./language.js";
import { dropMenu, listenForMenus } from "./menu.js";
import { t } from "./messages.js";
import { noticesView } from "./notices.js";
import { SITE_NAME, isMembersOnly, mountAnnouncement } from "./operator.js";
import { sendAll } from "./outbox.js";
import { mount, redraw } from "./patch.js";
import { phrase } from "./phrase.js";
import { currentPlayer, followOtherTabs, followPlayer, formerPlayer, shownPlayer, signInAddress } from "./player.js";
import { mountSettings } from "./settings.js";
import { own } from "./storage.js";

/**
 * The menu. An entry leads to the first of its pages, and each of those has tabs for the others.
 * @type {{label: string, pages: Record<string, string>, others?: string[]}[]}
 */
const SECTIONS = [
  { label: t("Play"), pages: { "/": t("Play") }, others: ["/play"] },
  { label: t("Daily"), pages: { "/daily": t("Deals and leaderboard"), "/standings": t("Standings") } },
  {
    label: t("Matches"),
    pages: { "/matches": t("Races and matches"), "/groups": t("Groups") },
    others: ["/match", "/join"],
  },
  { label: t("Puzzles"), pages: { "/puzzles": t("Puzzles"), "/solve": t("Solver") } },
  { label: t("Lessons"), pages: { "/guide": t("How to play") }, others: ["/lesson"] },
  { label: t("Profile"), pages: { "/record": t("My record"), "/account": t("Account") } },
];

const LOGO = new URL("../../icons/logo.svg", import.meta.url).href;

/** @typedef {(typeof SECTIONS)[number]} Section */

const mayLookAround = () => !isMembersOnly || shownPlayer() !== undefined;

/** With no connection nothing is learnt, and the next return asks again. */
const askWho = () => currentPlayer().catch(() => {});

/**
 * Call this first.
 * @param {() => unknown} [open] Shows the page's own part, now and when Back restores it. A page whose template holds
 *   what it says has none.
 */
export function mountSite(open = askWho) {
  followPlayer();
  mountSettings();
  mountAnnouncement();
  listenForMenus();
  const path = location.pathname;
  const here = SECTIONS.find(({ pages, others }) => path in pages || others?.includes(path));
  mount(byId("site-header"), () => header(here));
  // A page that is all table has no room for more, and says such things in its own way.
  if (!document.body.classList.contains("play"))
    mount(byId("site-bars"), () => [here && mayLookAround() && tabs(here), notices(), noticesView()]);
  const send = () => sendAll().then(redraw);
  const onReturn = () => (send(), document.hidden || askWho());
  addEventListener("online", onReturn);
  document.addEventListener("visibilitychange", onReturn);
  // A page that Back brings out of the browser's memory has heard nothing since it was left.
  window.addEventListener("pageshow", (event) => event.persisted && (followOtherTabs() || open()));
  send();
  open();
}

/** @param {Section} [here] */
function header(here) {
  const name = [el("img", { src: LOGO, alt: "", width: 26, height: 26 }), el("span", { dir: "auto" }, SITE_NAME)];
  const link = (/** @type {Section} */ section) =>
    el("a", { href: Object.keys(section.pages)[0], "aria-current": section === here && "page" }, section.label);
  const menu = dropMenu(
    [{ class: "site-menu", "aria-label": t("Site menu") }, icon("menu")],
    ["nav", { id: "site-nav", class: "site-nav", "aria-label": t("Site") }],
    () => SECTIONS.map(link),
  );
  return [el("a", { class: "brand", href: "/" }, name), mayLookAround() && menu, languagePicker()];
}

/** @param {Section} section */
function tabs({ label, pages }) {
  const links = Object.entries(pages).map(([href, words]) =>
    el("a", { href, "aria-current": href === location.pathname && "page" }, words),
  );
  return (
    links.length > 1 && location.pathname in pages && el("nav", { class: "site-tabs", "aria-label": label }, links)
  );
}

function notices() {
  // The account page says it in its own way.
  const signedOut =
    formerPlayer() &&
    location.pathname !== "/account" &&
    phrase(t("You were signed out. <link>Sign in</link>"), { link: el("a", { href: signInAddress() }) });
  const loss = own.recall(LOSS) && [
    t("The last moves of an earlier game could not be saved."),
    " ",
    button(t("OK"), () => own.remember(LOSS, null), "small"),
  ];
  return [signedOut, loss].map((words) => el("p", { class: "notice site-notice", role: "status" }, words));
}
