/** What every page shares: its player and their outbox, the theme, and the header with its navigation. */

import { LOSS } from "./copies.js";
import { byId, el } from "./dom.js";
import { button } from "./elements.js";
import { icon } from "./icons.js";
import { languagePicker } from "./language.js";
import { dropMenu, listenForMenus } from "./menu.js";
import { t } from "./messages.js";
import { noticesView } from "./notices.js";
import { SITE_NAME, mountAnnouncement } from "./operator.js";
import { sendAll } from "./outbox.js";
import { mount, redraw } from "./patch.js";
import { phrase } from "./phrase.js";
import { currentPlayer, followPlayer, formerPlayer, signInAddress } from "./player.js";
import { applySettings } from "./settings.js";
import { device, own } from "./storage.js";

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

/** Call this first. */
export function mountSite() {
  followPlayer();
  applySettings();
  device.onStored("settings", () => (applySettings(), redraw()));
  mountAnnouncement();
  listenForMenus();
  const path = location.pathname;
  const here = SECTIONS.find(({ pages, others }) => path in pages || others?.includes(path));
  mount(byId("site-header"), () => header(here));
  // A page that is all table has no room for more, and says such things in its own way.
  if (!document.body.classList.contains("play"))
    mount(byId("site-bars"), () => [here && tabs(here), notices(), noticesView()]);
  const send = () => sendAll().then(redraw);
  addEventListener("online", send);
  document.addEventListener("visibilitychange", () => document.hidden || send());
  send();
}

/** For a page whose template holds what it says. It is whole without the server, which is asked only for notices. */
export function startPlainPage() {
  mountSite();
  currentPlayer().catch(() => {});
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
  return [el("a", { class: "brand", href: "/" }, name), menu, languagePicker()];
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
