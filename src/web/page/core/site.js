// Whether the server is a site with accounts (`fivefold serve`), and who is signed in to it.

import { call, route } from "./api.js";
/** @import { Me, Site } from "../../wire.js" */

export const site = {
  /** False under `fivefold play`. */
  hasAccounts: false,
  /** Null for a stranger. @type {Me | null} */
  me: null,
  registrationOpen: false,
};

/** Fires "change" when `site` has, and "sign-in" when something was refused for want of an account. */
export const siteEvents = new EventTarget();

export async function refreshSite() {
  /** @type {Site | null} */
  const answer = await call("GET", route("site"));
  const before = JSON.stringify(site);
  Object.assign(site, { hasAccounts: answer !== null }, answer);
  if (JSON.stringify(site) !== before) siteEvents.dispatchEvent(new Event("change"));
}

/** A stranger becomes a guest, so that the server can keep a seat for them. */
export async function becomeKnown() {
  if (!site.hasAccounts || site.me) return;
  await call("POST", route("guest"));
  await refreshSite();
}

/** @type {(name: string | null) => boolean} */
export const isMe = (name) => name !== null && name === site.me?.name;
