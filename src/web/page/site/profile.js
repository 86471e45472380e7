// One person's ratings, record and games.

import { listEntries } from "../core/api.js";
import { isMe, site } from "../core/site.js";
import { dateText, ratingText, t } from "../text/text.js";
import { button, html } from "../views/dom.js";
import { entryRow } from "../views/entry-row.js";
import { showNewGame } from "../views/new-game.js";
import { readProfile } from "./api.js";
import { PagedList, action, card, help } from "./parts.js";
import { ratingGraph } from "./rating-graph.js";
/** @import { Page } from "./pages.js" */
/** @import { Standing } from "../../wire.js" */

/** @type {Page} */
export const profilePage = async ({ argument, session }) => {
  const { name, joined, ratings } = await readProfile(argument);
  /** @type {PagedList} */
  const games = new PagedList(
    { id: "profile-games", class: "entries" },
    t("no-public-games"),
    async (page) => {
      const { entries, total, pageSize } = await listEntries({ user: name, page });
      const onDeleted = site.me?.role === "admin" ? () => games.load() : null;
      return {
        rows: entries.map((entry) => entryRow(session, entry, onDeleted)),
        hasMore: (page + 1) * pageSize < total,
      };
    },
  );
  await games.load();

  const graph = html("div");
  const standings = ratings.map((standing) => {
    const choice = standingButton(standing);
    choice.onclick = () => {
      for (const each of standings) each.ariaPressed = String(each === choice);
      const body = standing.history.length > 0 ? ratingGraph(standing.history) : help(t("no-rated-games"));
      graph.replaceChildren(card(t("rating-under", { rule: t(standing.rule) }), body));
    };
    return choice;
  });
  const lengths = ratings.map(({ history }) => history.length);
  standings[lengths.indexOf(Math.max(...lengths))]?.click();

  const person = card(name, help(t("joined", { date: dateText(joined) })), ...standings);
  if (site.me?.name && !isMe(name)) {
    const challenge = () => showNewGame(session, { opponents: "friend", friend: name });
    person.append(action(t("challenge"), challenge, { id: "challenge", class: "primary" }));
  }
  return html(
    "div",
    { class: "columns" },
    person,
    html("div", { class: "stack" }, graph, card(t("games"), games.element)),
  );
};

/** @param {Standing} standing */
function standingButton({ rule, rating, wins, draws, losses }) {
  const record = html("small", {}, t("record", { wins, draws, losses }));
  return button(
    { class: "standing" },
    html("span", { class: "summary" }, t(rule), record),
    html("strong", {}, ratingText(rating)),
  );
}
