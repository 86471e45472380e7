// One offer at its own address: its maker waits here, and a friend takes it.

import { Refusal } from "../core/api.js";
import { isMe, site } from "../core/site.js";
import { t } from "../text/text.js";
import { html } from "../views/dom.js";
import { copy } from "../views/files.js";
import { dropOffer, readInvitation } from "./api.js";
import { gameFragment, takeOffer, termsText } from "./offers.js";
import { action, card, help } from "./parts.js";
/** @import { Page, Visit } from "./pages.js" */
/** @import { Offer } from "../../wire.js" */

/** @type {Page} */
export const invitationPage = async (visit) => {
  const { offer, game } = await readInvitation(visit.argument);
  if (game && !visit.signal.aborted) location.replace(gameFragment(game));
  if (game) return html("div");
  if (!offer) throw new Refusal({ code: "offer-gone" });
  const page = isMe(offer.from.name) ? waiting(offer, visit) : invited(offer);
  page.classList.add("narrow");
  return page;
};

/** @type {(offer: Offer, visit: Visit) => HTMLElement} */
function waiting(offer, { news, signal }) {
  const cancel = action(t("cancel"), () => dropOffer(offer.id).then(() => location.replace("#lobby")));
  const state = html("p", { id: "offer-state", class: "waiting", role: "status" }, t("waiting"));
  let wasListed = false;
  function draw() {
    const isListed = news.ownOffers.some(({ id }) => id === offer.id);
    wasListed ||= isListed;
    if (isListed || !wasListed || news.playing === offer.id) return;
    state.className = "";
    state.textContent = offer.to ? t("declined", { name: offer.to }) : t("error-offer-gone");
    cancel.replaceWith(html("a", { class: "button", href: "#lobby" }, t("lobby")));
  }
  news.addEventListener("change", draw, { signal });
  draw();

  const terms = html("p", {}, termsText(offer));
  if (offer.to) return card(t("your-challenge", { name: offer.to }), terms, state, cancel);
  const link = Object.assign(document.createElement("input"), {
    id: "invitation",
    readOnly: true,
    value: location.href,
  });
  link.ariaLabel = t("your-link");
  const copyable = html(
    "span",
    { class: "copyable" },
    link,
    action(t("copy"), () => copy(link), { class: "primary" }),
  );
  return card(
    t("your-link"),
    terms,
    copyable,
    help(t(offer.terms.rated ? "link-rated-help" : "link-help")),
    state,
    cancel,
  );
}

/** @param {Offer} offer */
function invited(offer) {
  const hasAccount = Boolean(site.me?.name);
  const mayTake = hasAccount || (offer.audience === "link" && !offer.terms.rated);
  const ways = [];
  if (mayTake) {
    const attributes = { id: "take-offer", class: "primary", autofocus: true };
    ways.push(action(t(hasAccount ? "accept" : "play-as-guest"), () => takeOffer(offer.id), attributes));
  }
  if (!hasAccount)
    ways.push(
      html("a", { class: mayTake ? "button" : "button primary", href: "#sign-in" }, t("sign-in-to-play")),
    );
  const title = t("invites-you", { name: offer.from.name ?? t("anonymous") });
  return card(title, html("p", {}, termsText(offer)), help(t(`${offer.terms.rule}-help`)), ...ways);
}
