// Wording, taking and dropping an offer of a game, wherever it is shown.

import { placeFragment } from "../core/address.js";
import { hasOpeningRule } from "../core/choices.js";
import { becomeKnown, isMe } from "../core/site.js";
import { rulesText, t } from "../text/text.js";
import { button, html } from "../views/dom.js";
import { showError } from "../views/notices.js";
import { acceptOffer, dropOffer } from "./api.js";
import { personTag, whileBusy } from "./parts.js";
/** @import { Offer } from "../../wire.js" */

/** @param {string} id */
export const gameFragment = (id) => placeFragment({ id, node: null });

/** @param {string} id */
export function goToGame(id) {
  if (location.hash !== gameFragment(id)) location.assign(gameFragment(id));
}

/** @param {string} id */
export async function takeOffer(id) {
  await becomeKnown();
  goToGame((await acceptOffer(id)).id);
}

/**
 * The terms, with the colours as the reader would have them.
 * @param {Offer} offer
 */
export function termsText({ from, terms }) {
  const facts = [rulesText(terms)];
  if (!terms.limit) facts.push(t("no-clock"));
  const opens = (terms.seat === "first") === isMe(from.name);
  if (terms.seat === null) facts.push(t("random-colour"));
  else if (hasOpeningRule(terms.opening)) facts.push(t(opens ? "you-open" : "opponent-opens"));
  else facts.push(t(opens ? "you-play-black" : "you-play-white"));
  if (!terms.public) facts.push(t("private"));
  return facts.join(" · ");
}

/**
 * Its buttons work inside a list given to `hearOffers`.
 * @param {Offer} offer
 */
export function offerRow(offer) {
  const { id, from, audience, to } = offer;
  const isOwn = isMe(from.name);
  const ownTitle = to
    ? t("your-challenge", { name: to })
    : t(audience === "link" ? "your-link" : "your-offer");
  const title = isOwn ? html("a", { class: "name", href: `#offer=${id}` }, ownTitle) : personTag(from);
  const buttons = [];
  if (isOwn || to) buttons.push(button({ "data-drop": id }, t(isOwn ? "cancel" : "decline")));
  if (!isOwn) buttons.push(button({ class: "primary", "data-take": id }, t(to ? "accept" : "join")));
  const heading = html("span", {}, title, to && !isOwn ? t("challenges-you") : "");
  const summary = html("span", { class: "summary" }, heading, html("small", {}, termsText(offer)));
  return html("li", { class: isOwn && "own" }, summary, html("span", { class: "actions" }, ...buttons));
}

/** @param {HTMLElement} list */
export function hearOffers(list) {
  list.onclick = ({ target }) => {
    const pressed = target instanceof Element ? target.closest("button") : null;
    if (!pressed) return;
    const { take, drop = "" } = pressed.dataset;
    whileBusy(pressed, () => (take ? takeOffer(take) : dropOffer(drop)), showError);
  };
}
