/** What every page shares: the theme, and the header with its navigation. */

import { byId, el } from "./dom.js";
import { icon } from "./icons.js";
import { languagePicker } from "./language.js";
import { attachMenu } from "./menu.js";
import { t } from "./messages.js";
import { SITE_NAME, mountAnnouncement } from "./operator.js";
import { mount, redraw } from "./patch.js";
import { phrase } from "./phrase.js";
import { formerPlayer, onSession, signInAddress } from "./player.js";
import { applySettings } from "./settings.js";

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
  { label: t("Puzzles"), pages: { "/puzzles": t("Puzzles"), "/guide": t("How to play") }, others: ["/lesson"] },
  { label: t("Solver"), pages: { "/solve": t("Solver") } },
  { label: t("Profile"), pages: { "/record": t("My record"), "/account": t("Account") } },
];

/** @param {(typeof SECTIONS)[number]} section */
const homeOf = ({ pages }) => Object.keys(pages)[0];

/** Call this first. */
export function mountSite() {
  applySettings();
  mountAnnouncement();
  const path = location.pathname;
  const here = SECTIONS.find(({ pages, others }) => path in pages || others?.includes(path));
  const logo = new URL("../../icons/logo.svg", import.meta.url).href;
  const opener = el("button", { class: "site-menu", "aria-label": t("Site menu") }, icon("menu"));
  const links = SECTIONS.map((section) =>
    el("a", { href: homeOf(section), "aria-current": section === here && "page" }, section.label),
  );
  const nav = el("nav", { id: "site-nav", class: "site-nav", "aria-label": t("Site") }, links);
  attachMenu(opener, nav);
  byId("site-header").append(
    el(
      "a",
      { class: "brand", href: "/" },
      el("img", { src: logo, alt: "", width: 26, height: 26 }),
      el("span", { dir: "auto" }, SITE_NAME),
    ),
    opener,
    nav,
    ...languagePicker(),
  );
  // The table and the account page say it in their own ways.
  if (here !== SECTIONS[0] && path !== "/account") mountSignedOutNotice();
  if (here && path in here.pages) mountTabs(here);
}

/** @param {(typeof SECTIONS)[number]} section */
function mountTabs({ label, pages }) {
  const tabs = Object.entries(pages).map(([href, words]) =>
    el("a", { href, "aria-current": href === location.pathname && "page" }, words),
  );
  // A page that is all table has no room for them.
  if (tabs.length > 1 && !document.body.classList.contains("play"))
    byId("site-header").after(el("nav", { class: "site-tabs", "aria-label": label }, tabs));
}

function mountSignedOutNotice() {
  const notice = el("p", { class: "notice site-notice", role: "status" });
  byId("site-header").after(notice);
  const link = () => el("a", { href: signInAddress() });
  mount(notice, () => formerPlayer() && phrase(t("You were signed out. <link>Sign in</link>"), { link: link() }));
  onSession(redraw);
}
