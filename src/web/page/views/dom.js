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
export const dialog = (id) => find(id, HTMLDialogElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * The value of the radio button that is chosen in a group.
 * @type {(name: string) => string}
 */
export const chosen = (name) => document.querySelector(`[name=${name}]:checked`)?.getAttribute("value") ?? "";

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

/** @type {(attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const button = (attributes, ...children) =>
  html("button", { type: "button", ...attributes }, ...children);

/**
 * Leaves the element alone if it says that already, so that a selection in it survives.
 * @type {(id: string, text: string) => void}
 */
export function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @type {(id: string, isEnabled: boolean) => void}
 */
export function enable(id, isEnabled) {
  part(id).ariaDisabled = String(!isEnabled);
}

/** @type {(id: string, act: () => unknown) => void} */
export function onPress(id, act) {
  part(id).onclick = () => void (part(id).ariaDisabled === "true" || act());
}

/**
 * Hears every button inside an element, also those added later, by their `data-` attributes.
 * @type {(id: string, act: (data: Record<string, string | undefined>, event: MouseEvent) => unknown) => void}
 */
export function onPressInside(id, act) {
  part(id).onclick = (event) => {
    const { target } = event;
    const pressed = target instanceof Element ? target.closest("button") : null;
    if (pressed && pressed.ariaDisabled !== "true") act(pressed.dataset, event);
  };
}

/**
 * Gives a list new items, but keeps each old one that is equal: a click on it, or its focus, would be lost.
 * @type {(list: Element, items: Element[]) => void}
 */
export function refill(list, items) {
  const old = [...list.children];
  for (const [index, item] of items.entries()) {
    if (!old[index]) list.append(item);
    else if (!old[index].isEqualNode(item)) old[index].replaceWith(item);
  }
  for (const extra of old.slice(items.length)) extra.remove();
}

/**
 * Keeps the choice if it is still among the options.
 * @param {HTMLSelectElement} menu
 * @param {string[][]} options Each a value and its text.
 */
export function fillMenu(menu, options, value = menu.value) {
  menu.replaceChildren(...options.map(([option, text]) => new Option(text, option, false, option === value)));
}

/** @type {(contents: Blob, name: string) => void} */
export function saveFile(contents, name) {
  const href = URL.createObjectURL(contents);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
