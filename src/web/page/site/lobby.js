// The lobby: ways to start a game, the open offers, and the games to watch.

import { isMe, site } from "../core/site.js";
import { rulesText, t } from "../text/text.js";
import { html, refill } from "../views/dom.js";
import { showNewGame } from "../views/new-game.js";
import { gameFragment, hearOffers, offerRow } from "./offers.js";
import { action, card, help, personTag } from "./parts.js";
/** @import { Session } from "../core/session.js" */
/** @import { Page } from "./pages.js" */
/** @import { RunningGame } from "../../wire.js" */

/** @type {Page} */
export const lobbyPage = ({ session, news, signal }) => {
  const offers = html("ul", { id: "offers", class: "rows" });
  const games = html("ul", { id: "running", class: "rows" });
  const [noOffers, noGames, online] = [help(""), help(""), help("")];
  hearOffers(offers);

  function draw() {
    const { lobby, ownOffers } = news;
    const own = ownOffers.filter(({ from }) => isMe(from.name));
    const others = lobby?.offers.filter(({ from }) => !isMe(from.name)) ?? [];
    refill(offers, [...own, ...others].map(offerRow));
    refill(games, lobby?.games.map(gameRow) ?? []);
    noOffers.textContent = lobby && offers.children.length === 0 ? t("no-offers") : "";
    noGames.textContent = lobby?.games.length === 0 ? t("no-running") : "";
    online.textContent = lobby ? t("online", { n: lobby.online }) : "";
  }
  news.addEventListener("change", draw, { signal });
  draw();

  const name = site.me?.name;
  const start = card(name ? t("welcome-back", { name }) : t("welcome"), ...waysToStart(session), online);
  start.id = "start-card";
  const lists = html(
    "div",
    { class: "stack" },
    card(t("open-offers"), offers, noOffers),
    card(t("running-games"), games, noGames),
  );
  return html("div", { class: "columns" }, start, lists);
};

/** @param {Session} session */
function waysToStart(session) {
  /** @type {(opponents: "anyone" | "friend" | "computer") => HTMLElement} */
  const way = (opponents) =>
    action(t(`play-${opponents}`), () => showNewGame(session, { opponents }), {
      id: `play-${opponents}`,
      class: opponents === "anyone" && "primary",
    });
  if (site.me?.name) return [way("anyone"), way("friend"), way("computer")];
  const door = site.registrationOpen ? "register" : "sign-in";
  return [
    html("p", {}, t("welcome-help")),
    html("a", { class: "button primary", href: `#${door}` }, t(door)),
    way("computer"),
  ];
}

/** @param {RunningGame} game */
function gameRow({ id, first, second, terms }) {
  const players = html("span", {}, personTag(first), " – ", personTag(second));
  const summary = html("span", { class: "summary" }, players, html("small", {}, rulesText(terms)));
  return html("li", {}, summary, html("a", { class: "button", href: gameFragment(id) }, t("watch")));
}
