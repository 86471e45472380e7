// The pages of `fivefold serve`, which stand in the board's place, and the notices over all of them.

import { profileFragment } from "../core/address.js";
import { settings, settingsEvents } from "../core/settings.js";
import { isMe, site, siteEvents } from "../core/site.js";
import { errorText, t } from "../text/text.js";
import { html, part, refill } from "../views/dom.js";
import { accountPage, registerPage, signInPage } from "./account.js";
import { adminPage } from "./admin.js";
import { invitationPage } from "./invitation.js";
import { leadersPage } from "./leaders.js";
import { lobbyPage } from "./lobby.js";
import { News } from "./news.js";
import { gameFragment, goToGame, hearOffers, offerRow } from "./offers.js";
import { profilePage } from "./profile.js";
/** @import { Session } from "../core/session.js" */

/**
 * @typedef {object} Visit
 * @property {string} argument What follows the "=" in the address.
 * @property {() => string} returnAddress Where to go after signing in.
 * @property {Session} session
 * @property {News} news
 * @property {AbortSignal} signal Aborted when the page is left.
 *
 * @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Page
 */

/** By the first word of the fragment. @type {Map<string, Page>} */
const PAGES = new Map([
  ["lobby", lobbyPage],
  ["offer", invitationPage],
  ["leaders", leadersPage],
  ["user", profilePage],
  ["sign-in", signInPage],
  ["register", registerPage],
  ["account", accountPage],
  ["admin", adminPage],
]);

/** @param {string} fragment */
function readAddress(fragment) {
  const [[name, argument] = ["lobby", ""]] = new URLSearchParams(fragment.slice(1));
  return { name, argument };
}

/** @type {(fragment: string) => boolean} */
const isSigningIn = (fragment) => fragment === "#sign-in" || fragment === "#register";

export class SitePages {
  #session;
  #news = new News();
  #visit = new AbortController();
  #shown = "";
  #language = settings.language;
  #before = isSigningIn(location.hash) ? "" : location.hash;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const news = this.#news;
    part("home").setAttribute("href", "#lobby");
    hearOffers(part("site-notices"));
    news.reconnect();
    news.addEventListener("change", () => this.#drawNotices());
    news.addEventListener("started", () => news.playing && goToGame(news.playing));
    session.addEventListener("change", () => {
      if (session.isOpen) this.#leave();
      this.#drawNotices();
    });
    addEventListener("hashchange", ({ oldURL }) => {
      if (!isSigningIn(new URL(oldURL).hash)) this.#before = new URL(oldURL).hash;
    });
    settingsEvents.addEventListener("change", () => this.#wordAgain());
    siteEvents.addEventListener("change", () => {
      news.reconnect();
      this.#drawMenu();
    });
    siteEvents.addEventListener("sign-in", () => {
      for (const each of document.querySelectorAll("dialog")) each.close();
      location.assign("#sign-in");
    });
  }

  /** @param {string} fragment */
  has(fragment) {
    return PAGES.has(readAddress(fragment).name);
  }

  /** @param {string} fragment */
  async show(fragment) {
    if (!(await this.#session.close())) return;
    const { name, argument } = readAddress(fragment);
    const page = PAGES.get(name) ?? lobbyPage;
    this.#visit.abort();
    this.#visit = new AbortController();
    const { signal } = this.#visit;
    this.#shown = fragment || "#lobby";
    this.#news.follow(page === lobbyPage);
    this.#drawMenu();
    const returnAddress = () => this.#before;
    let content;
    try {
      content = await page({ argument, returnAddress, session: this.#session, news: this.#news, signal });
    } catch (error) {
      content = html("p", { class: "card narrow", role: "alert" }, errorText(error));
    }
    if (signal.aborted) return;
    part("site-page").replaceChildren(content);
    this.#drawNotices();
    if (document.querySelector("dialog[open]")) return;
    const first = content.querySelector("[autofocus]");
    (first instanceof HTMLElement ? first : part("site-page")).focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  #leave() {
    this.#visit.abort();
    this.#news.follow(false);
    part("site-page").replaceChildren();
  }

  #wordAgain() {
    const hasChanged = this.#language !== settings.language;
    this.#language = settings.language;
    if (hasChanged && !this.#session.isOpen) this.show(this.#shown);
  }

  #drawMenu() {
    const { me } = site;
    const links = [
      ["#lobby", t("lobby")],
      ["#leaders", t("leaders")],
    ];
    if (me?.name) links.push([profileFragment(me.name), t("profile")], ["#account", t("account")]);
    else links.push(["#sign-in", t("sign-in")]);
    if (me?.role === "admin") links.push(["#admin", t("admin")]);
    const here = readAddress(this.#shown);
    /** @param {string} href */
    const isHere = (href) =>
      readAddress(href).name === here.name && (here.name !== "user" || isMe(here.argument));
    refill(
      part("site-menu"),
      links.map(([href, text]) => html("a", { href, "aria-current": isHere(href) && "page" }, text)),
    );
  }

  #drawNotices() {
    const { online, ownOffers, playing } = this.#news;
    const session = this.#session;
    const rows = [];
    if (!session.isOpen && !online) rows.push(html("li", { class: "warning" }, t("offline")));
    if (!session.isOpen && site.me?.suspended)
      rows.push(html("li", { class: "warning" }, t("error-suspended")));
    if (playing && !(session.isOpen && session.place.id === playing)) {
      const link = html("a", { class: "button primary", href: gameFragment(playing) }, t("return-to-game"));
      rows.push(html("li", {}, html("span", { class: "summary" }, t("game-under-way")), link));
    }
    // A challenge cannot be taken during a game, and must not cover its board.
    if (!playing) rows.push(...ownOffers.filter(({ to }) => isMe(to)).map(offerRow));
    refill(part("site-notices"), rows);
  }
}
