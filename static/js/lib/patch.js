/**
 * Bringing the document into line with the views that are mounted in it.
 *
 * A view gives fresh elements, which are only read. Each is matched with the live node that had its key or, if it has
 * none, its place among its parent's arguments. Only what differs from the last description is changed, so the focus,
 * the scroll, half-typed text and an opened <details> stay as the player left them.
 */

import { holdFocus } from "./focus.js";

/** @import {Child} from "./dom.js" */
/** @typedef {(event: any) => unknown} Listener */
/** @typedef {{start: (signal: AbortSignal) => any, view: (local: any) => Element}} Component */

/** @type {Map<Element, () => Child>} */
const views = new Map();
/** @type {WeakMap<Node, string>} */
const places = new WeakMap();
/** @type {WeakMap<EventTarget, Record<string, Listener>>} */
const listeners = new WeakMap();
/** @type {WeakMap<Node, Component | Element>} What a placeholder stands for. */
const placeholders = new WeakMap();
/** @type {WeakMap<Node, {identity: string, last?: Element}>} How each live node was last described. */
const drawn = new WeakMap();
/** @type {Map<Node, {local: unknown, life: AbortController}>} */
const running = new Map();
/** @type {WeakSet<EventTarget>} Controls whose listener has heard of an edit since they were drawn. */
const edited = new WeakSet();
/** @type {Element[]} */
const unannounced = [];
/** @type {Promise<void> | null} */
let drawing = null;

/**
 * Draw a view into `root` now, and again at each `redraw` until the signal is aborted or another view takes its place.
 * @param {Element} root
 * @param {() => Child} view
 * @param {AbortSignal} [signal]
 */
export function mount(root, view, signal) {
  if (signal?.aborted) return;
  views.set(root, view);
  signal?.addEventListener("abort", () => views.get(root) === view && (views.delete(root), redraw()));
  draw([root]);
}

/**
 * Call this when state has changed other than in a listener, as on a timer. Calls made together draw once.
 * @returns {Promise<void>} Resolves when the document is up to date.
 */
export const redraw = () =>
  (drawing ??= Promise.resolve().then(() => {
    drawing = null;
    draw([...views.keys()]);
  }));

/**
 * A part with state of its own, which lasts while the part is in the page.
 * @template Local
 * @param {string} key
 * @param {(signal: AbortSignal) => Local} start Called once. The signal is aborted when the part leaves.
 * @param {(local: Local) => Element} view It always gives the same kind of element.
 */
export const component = (key, start, view) => placeholder(key, { start, view });

/** The place of an element that draws itself, as the cards do. It gets a `mount` event once it is there. */
export const island = (/** @type {Element} */ element) => placeholder(element.id, element);

/** @type {(key: string, subject: Component | Element) => Element} */
function placeholder(key, subject) {
  const element = document.createElement("slot");
  if (key) element.dataset.key = key;
  placeholders.set(element, subject);
  return element;
}

/** @type {(element: Element, type: string, listener: Listener) => void} For dom.js. */
export function listen(element, type, listener) {
  listeners.set(element, { ...listeners.get(element), [type]: listener });
  element.addEventListener(type, dispatch);
}

/**
 * For dom.js. A child that is left out still has its place, so those after it keep theirs.
 * @type {(child: Child, place?: string) => Node[]}
 */
export function nodesOf(child, place = "") {
  if (child === null || child === undefined || child === false) return [];
  if (Array.isArray(child)) return child.flatMap((each, index) => nodesOf(each, `${place}.${index}`));
  const node = child instanceof Node ? child : new Text(String(child));
  places.set(node, place);
  return [node];
}

/** @param {Event} event */
function dispatch(event) {
  const target = /** @type {Element} */ (event.currentTarget);
  const listener = listeners.get(target)?.[event.type];
  if (!listener) return;
  if (event.type === "input" || event.type === "change") edited.add(target);
  redraw();
  const result = listener(event);
  if (result instanceof Promise) result.finally(redraw);
}

/** @param {Element[]} roots */
function draw(roots) {
  const restoreFocus = holdFocus();
  for (const root of roots) if (views.has(root)) patchChildren(root, nodesOf(views.get(root)?.()));
  for (const [node, { life }] of running) if (!node.isConnected && running.delete(node)) life.abort();
  for (const element of unannounced.splice(0)) element.dispatchEvent(new Event("mount"));
  restoreFocus();
}

/** A button with other words is another button, so that a press or the focus never passes to a different action. */
function identityOf(/** @type {Node} */ node) {
  if (!(node instanceof Element)) return `${places.get(node)}`;
  const key = node.getAttribute("data-key") ?? node.getAttribute("id") ?? node.getAttribute("name");
  const words = node.matches("button, a") ? (node.getAttribute("aria-label") ?? node.textContent) : "";
  return [node.nodeName, key ?? [places.get(node), words]].join(" ");
}

/** @type {(parent: Element, descriptions: Node[]) => void} */
function patchChildren(parent, descriptions) {
  /** @type {Map<string | undefined, Node[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = drawn.get(node)?.identity;
    if (!spare.get(identity)?.push(node)) spare.set(identity, [node]);
  }
  const nodes = descriptions.map((description) => {
    const identity = identityOf(description);
    return patchNode(spare.get(identity)?.shift(), description, identity);
  });
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  // Moving an element takes the focus from it, so the others move round that one.
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || (node.parentNode === parent && node.contains(document.activeElement))) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @type {(live: Node | undefined, description: Node, identity: string) => Node} */
function patchNode(live, description, identity) {
  const subject = placeholders.get(description);
  if (subject instanceof Element) {
    if (!subject.isConnected) unannounced.push(subject);
    return (drawn.set(subject, { identity }), subject);
  }
  if (subject) {
    const life = new AbortController();
    const part = (live && running.get(live)) ?? { local: subject.start(life.signal), life };
    const node = patchNode(live, subject.view(part.local), identity);
    return (running.set(node, part), node);
  }
  if (description instanceof Element) {
    const element = /** @type {Element} */ (
      live ?? document.createElementNS(description.namespaceURI, description.localName)
    );
    patchElement(element, description, drawn.get(element)?.last);
    return (drawn.set(element, { identity, last: description }), element);
  }
  const text = live ?? new Text();
  if (text.nodeValue !== description.nodeValue) text.nodeValue = description.nodeValue;
  return (drawn.set(text, { identity }), text);
}

/** @type {(live: Element, description: Element, last?: Element) => void} */
function patchElement(live, description, last) {
  for (const { name } of last?.attributes ?? []) if (!description.hasAttribute(name)) live.removeAttribute(name);
  for (const { name, value } of description.attributes) {
    if (last?.getAttribute(name) === value) continue;
    // The content security policy forbids setting the attribute.
    if (name === "style") /** @type {HTMLElement} */ (live).style.cssText = value;
    else live.setAttribute(name, value);
  }
  const own = listeners.get(description) ?? {};
  listeners.set(live, own);
  for (const type in own) live.addEventListener(type, dispatch);
  if (own.mount && !last) unannounced.push(live);
  patchChildren(live, [...description.childNodes]);
  if (own.input || own.change) patchValue(live, description, last);
}

/**
 * A control that tells of its edits shows the state's value. Any other keeps what was typed into it.
 * @type {(live: any, description: any, last: any) => void}
 */
function patchValue(live, description, last) {
  const property = live.matches("select")
    ? "selectedIndex"
    : /^(checkbox|radio)$/.test(live.type)
      ? "checked"
      : "value";
  const isNews = edited.delete(live) || last?.[property] !== description[property];
  if (isNews && live[property] !== description[property]) live[property] = description[property];
}
