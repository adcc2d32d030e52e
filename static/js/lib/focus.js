/** Keeping a keyboard's place when the control that it was on leaves the page. */

/** Note where the focus is. If that control has gone when the result is called, the section that held it is focused. */
export function holdFocus() {
  const control = document.activeElement;
  /** @type {HTMLElement[]} */
  const around = [];
  for (let node = control?.parentElement; node; node = node.parentElement) around.push(node);
  return () => {
    if (control?.isConnected || document.activeElement !== document.body) return;
    const section = around.find((node) => node.isConnected && node.matches("section, main, dialog"));
    if (section && section.tabIndex < 0) section.tabIndex = -1; // which lets it take the focus
    section?.focus({ preventScroll: true });
  };
}

/** For `onmount`. */
export const takeFocus = (/** @type {{target: HTMLElement}} */ { target }) => target.focus({ preventScroll: true });

/** For `onfocus`. */
export const selectAll = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
