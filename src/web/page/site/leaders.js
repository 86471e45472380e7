// The best ratings under one rule.

import { VARIANTS } from "../core/points.js";
import { isMe } from "../core/site.js";
import { ratingText, t } from "../text/text.js";
import { html } from "../views/dom.js";
import { listLeaders } from "./api.js";
import { card, help, nameLink } from "./parts.js";
/** @import { Page } from "./pages.js" */

/** @type {(tag: "th" | "td", cells: (Node | string)[]) => HTMLElement[]} */
const cellsOf = (tag, cells) => cells.map((cell) => html(tag, {}, cell));

/** @type {Page} */
export const leadersPage = async ({ argument }) => {
  const shown = VARIANTS.find((rule) => rule === argument) ?? VARIANTS[0];
  const leaders = await listLeaders(shown);
  const rules = VARIANTS.map((rule) =>
    html("a", { href: `#leaders=${rule}`, "aria-current": rule === shown }, t(rule)),
  );
  const rows = leaders.map(({ name, rating, games }, index) =>
    html(
      "tr",
      { class: isMe(name) && "own" },
      ...cellsOf("td", [String(index + 1), nameLink(name), ratingText(rating), String(games)]),
    ),
  );
  const head = html(
    "thead",
    {},
    html("tr", {}, ...cellsOf("th", ["#", t("name"), t("rating"), t("rated-games")])),
  );
  const table = html("table", { id: "leaders" }, head, html("tbody", {}, ...rows));
  const body = rows.length > 0 ? [table, help(t("provisional-help"))] : [help(t("no-leaders"))];
  return html(
    "div",
    { class: "medium" },
    card(t("leaders"), html("nav", { class: "pills" }, ...rules), ...body),
  );
};
