/** Checks of a page's text, for test_languages.py. Each gives a list of faults. */

// A player's own text, a command, a key's cap and another language are no sentences of ours.
const NOT_OURS = "script, noscript, style, bdi, code, pre, textarea, [translate=no], body [lang]";
const SPOKEN = ["aria-label", "aria-valuetext", "aria-description", "title", "placeholder", "alt", "label"];

function textNodes() {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes.filter((node) => node.data.trim() && !node.parentElement.closest(NOT_OURS));
}

/** Text with a word in plain letters, which the pseudo-language lacks, once `names` are taken out. */
export function untranslated(names) {
  const elements = [...document.querySelectorAll("body *")].filter((element) => !element.closest(NOT_OURS));
  const generated = (element) => ["::before", "::after"].map((part) => getComputedStyle(element, part).content);
  const texts = [
    ...textNodes().map((node) => node.data),
    ...elements.flatMap((element) => SPOKEN.map((name) => element.getAttribute(name) ?? "")),
    ...elements.flatMap(generated).filter((content) => content.startsWith('"')),
    ...[...document.querySelectorAll("meta[name=description]")].map((meta) => meta.content),
  ];
  const bare = (text) => names.reduce((rest, name) => rest.replaceAll(name, ""), text).replace(/https?:\S+/g, "");
  return [...new Set(texts.filter((text) => /[A-Za-z]{2}/.test(bare(text))))];
}

/**
 * Text that runs out of a box around it, or off the screen, other than in a table or a row of links that scrolls
 * sideways, or in the game's name, which gives way to the clock on purpose.
 */
export function overflowing() {
  const width = document.documentElement.clientWidth;
  const spills = (node) => {
    const parent = node.parentElement;
    if (!parent.checkVisibility({ visibilityProperty: true }) || parent.closest("svg, select, .today, .game-name"))
      return false;
    const range = document.createRange();
    range.selectNode(node);
    const { left, right } = range.getBoundingClientRect();
    for (let box = parent; box; box = box.parentElement) {
      const [style, edges] = [getComputedStyle(box), box.getBoundingClientRect()];
      if (["inline", "contents"].includes(style.display)) continue;
      if (edges.width <= 1 || (style.overflowX === "auto" && box.querySelector(":scope > table"))) return false;
      if (left < edges.left - 1 || right > edges.right + 1) return true;
      if (["absolute", "fixed"].includes(style.position)) break;
    }
    return left < -1 || right > width + 1;
  };
  const texts = textNodes()
    .filter(spills)
    .map((node) => `${node.data} in .${node.parentElement.closest("[class]")?.className}`);
  return [...new Set(document.documentElement.scrollWidth > width ? ["the page itself", ...texts] : texts)];
}

/** Headings and buttons whose words stand in a column, a character or two to a line. */
export function squeezed() {
  const isSqueezed = (node) => {
    const range = document.createRange();
    range.selectNode(node);
    const lines = range.getClientRects().length;
    return lines > 1 && node.data.trim().length / lines <= 2;
  };
  const labels = textNodes().filter((node) => node.parentElement.closest("h1, h2, h3, th, dt, button, .button"));
  return labels
    .filter(isSqueezed)
    .map((node) => `${node.data} in .${node.parentElement.closest("[class]")?.className}`);
}
