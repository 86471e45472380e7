// Pieces that the pages of the site share.

import { profileFragment } from "../core/address.js";
import { ratingText, t } from "../text/text.js";
import { button, html } from "../views/dom.js";
import { showError } from "../views/notices.js";
/** @import { Attributes } from "../views/dom.js" */
/** @import { Person } from "../../wire.js" */

/** @type {(title: string, ...children: (Node | string)[]) => HTMLElement} */
export const card = (title, ...children) =>
  html("section", { class: "card" }, html("h2", {}, title), ...children);

/** @type {(text: string) => HTMLElement} */
export const help = (text) => html("p", { class: "help" }, text);

/** @type {(name: string | null) => HTMLElement} */
export const nameLink = (name) =>
  name
    ? html("a", { class: "name", href: profileFragment(name) }, name)
    : html("span", { class: "name" }, t("anonymous"));

/** @type {(person: Person) => HTMLElement} */
export const personTag = ({ name, rating }) =>
  html(
    "span",
    { class: "person" },
    html("span", { class: "name" }, name ?? t("anonymous")),
    " ",
    html("small", {}, rating ? ratingText(rating) : ""),
  );

/**
 * Runs one piece of work for a button, which takes no second press meanwhile.
 * @type {(pressed: HTMLElement, work: () => unknown, onError: (error: unknown) => void) => Promise<void>}
 */
export async function whileBusy(pressed, work, onError) {
  if (pressed.ariaDisabled === "true") return;
  pressed.ariaDisabled = "true";
  try {
    await work();
  } catch (error) {
    onError(error);
  }
  pressed.ariaDisabled = null;
}

/** @type {(text: string, work: () => unknown, attributes?: Attributes) => HTMLElement} */
export function action(text, work, attributes = {}) {
  const element = button(attributes, text);
  element.onclick = () => whileBusy(element, work, showError);
  return element;
}

/** A list that the server hands out a page at a time. */
export class PagedList {
  #fetchPage;
  #emptyText;
  #page = 0;
  #requests = 0;
  #list;
  #empty = help("");
  #back = action(t("previous-page"), () => this.load(this.#page - 1));
  #on = action(t("next-page"), () => this.load(this.#page + 1));
  #pager = html("div", { class: "pager" }, this.#back, this.#on);

  /**
   * @param {Attributes} attributes
   * @param {string} emptyText
   * @param {(page: number) => Promise<{rows: Node[], hasMore: boolean}>} fetchPage
   */
  constructor(attributes, emptyText, fetchPage) {
    this.#fetchPage = fetchPage;
    this.#emptyText = emptyText;
    this.#list = html("ul", { tabindex: -1, ...attributes });
    this.element = html("div", {}, this.#list, this.#empty, this.#pager);
  }

  /** @returns {Promise<void>} */
  async load(page = this.#page) {
    const request = ++this.#requests;
    const { rows, hasMore } = await this.#fetchPage(page);
    if (request !== this.#requests) return;
    if (rows.length === 0 && page > 0) return this.load(page - 1);
    const hadFocus = this.element.contains(document.activeElement);
    this.#page = page;
    this.#list.replaceChildren(...rows);
    this.#empty.textContent = rows.length > 0 ? "" : this.#emptyText;
    this.#back.hidden = page === 0;
    this.#on.hidden = !hasMore;
    if (hadFocus) this.#list.focus();
  }
}
