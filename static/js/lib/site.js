/** What every page shares: the theme, and the header with its navigation. */

import { byId, el, fill } from "./dom.js";
import { icon } from "./icons.js";
import { applySettings } from "./settings.js";

const PAGES = [
  ["/", "Play"],
  ["/daily", "Daily"],
  ["/standings", "Standings"],
  ["/race", "Race"],
  ["/groups", "Groups"],
  ["/record", "My record"],
  ["/guide", "How to play"],
  ["/account", "Account"],
];

/** Call this first. The page needs `<header id="site-header" class="site-header"></header>`. */
export function mountSite() {
  applySettings();
  const here = location.pathname === "/play" ? "/" : location.pathname;
  const logo = new URL("../../icons/logo.svg", import.meta.url).href;
  fill(
    byId("site-header"),
    el("a", { class: "brand", href: "/" }, el("img", { src: logo, alt: "", width: 26, height: 26 }), "Klondike"),
    el("a", { class: "site-shortcut", href: "/daily" }, icon("calendar"), "Daily"),
    el("button", { class: "site-menu", popovertarget: "site-nav", "aria-label": "Site menu" }, icon("menu")),
    el(
      "nav",
      { id: "site-nav", class: "site-nav", popover: true, "aria-label": "Site" },
      PAGES.map(([href, label]) => el("a", { href, "aria-current": href === here && "page" }, label)),
    ),
  );
}
