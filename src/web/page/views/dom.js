// Small helpers for the document. Text only ever enters it as text nodes.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const dialog = (id) => find(id, HTMLDialogElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/** @typedef {Record<string, string | number | boolean>} Attributes False leaves an attribute out. */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} name */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#i-${name}` }));

/** @type {(attributes: Attributes, onClick: () => void, ...children: (Node | string)[]) => HTMLElement} */
export function action(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.onclick = onClick;
  return element;
}

/**
 * Replaces a list's items, keeping the keyboard's focus at the same place in it.
 * @param {Element} list
 * @param {Element[]} items
 */
export function refill(list, items) {
  const focused = [...list.querySelectorAll("button")].findIndex((item) => item === document.activeElement);
  list.replaceChildren(...items);
  list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}
