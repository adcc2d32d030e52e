/** Keeping a keyboard's place on a page that redraws parts of itself. */

/** @param {Element} control */
const nameOf = (control) => control.ariaLabel ?? (control.closest("label") ?? control).textContent;

/**
 * When the focused control is taken out of `root`, focus its replacement or, if it has none, the section that it was in.
 * @param {HTMLElement} root
 */
export function keepFocusWithin(root) {
  /** @type {HTMLElement[]} The control that had the focus last, and its ancestors. */
  let trail = [];
  root.addEventListener("focusin", (event) => {
    trail = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  document.addEventListener(
    "pointerdown",
    (event) => event.target instanceof Node && root.contains(event.target) && (trail = []),
  );
  const restore = () => {
    const [lost, ...ancestors] = trail;
    if (!lost || lost.isConnected || document.activeElement !== document.body) return;
    const survivor = ancestors.find((each) => each.isConnected) ?? root;
    const successorOf = (/** @type {HTMLElement} */ old) =>
      old.isConnected
        ? old
        : [...survivor.querySelectorAll(old.localName)].find((each) => nameOf(each) === nameOf(old));
    const places = [lost, ...ancestors.filter((each) => each.matches("section, main"))];
    const successor = /** @type {HTMLElement} */ (places.map(successorOf).find(Boolean));
    if (successor.tabIndex < 0) successor.tabIndex = -1; // which lets a section take the focus
    successor.focus({ preventScroll: true });
  };
  // The whole body is watched, since a dialog keeps the focus until it is gone.
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}
