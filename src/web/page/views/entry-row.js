// A stored game or study as a row of a list: its position, its players and how it ended.

import { BoardView } from "../../../board_view/board-view.js";
import { deleteEntry } from "../core/api.js";
import { gameOf, stonesOf } from "../core/points.js";
import { dateText, playersText, rulesText, shortResultText, t } from "../text/text.js";
import { button, html, icon } from "./dom.js";
import { confirm, showError } from "./notices.js";
/** @import { Session } from "../core/session.js" */
/** @import { Summary } from "../../wire.js" */

/**
 * Opens an entry where its reader wants to be: an unfinished game in Play, any other single line
 * at its end, and a tree at its root.
 * @type {(session: Session, id: string) => Promise<void>}
 */
export async function openEntry(session, id) {
  if (!(await session.open({ id, node: null }))) return;
  const { game, study } = session.snapshot;
  const end = study.steps.at(-1);
  if (game && !game.prompt) await session.switchTo("study");
  if (!game && end && study.steps.every((step) => step.siblings.length < 2)) await session.look(end.node);
}

/**
 * @param {Session} session
 * @param {Summary} entry
 * @param {(() => unknown) | null} onDeleted Null for a row that cannot be deleted.
 */
export function entryRow(session, entry, onDeleted) {
  const { id, kind, line, result, opening, limit, table, updated, date } = entry;
  const name = entry.title ?? playersText(entry);
  const { length } = line.moves;
  const facts = [
    rulesText({ ...line, opening, limit, rated: table?.rated }),
    t(length === 1 ? "one-move" : "move-count", { n: length }),
    date ?? dateText(updated, "short"),
  ];
  const thumbnail = html("span", { class: "thumbnail" });
  new BoardView(thumbnail, {
    game: gameOf(line.rule),
    size: line.size,
    stones: entry.discs ?? stonesOf(line),
  });
  const summary = html(
    "span",
    { class: "summary" },
    html("strong", {}, name),
    html(
      "span",
      { class: !result && "unfinished" },
      result || kind === "game" ? shortResultText(result) : t("study"),
    ),
    html("small", {}, facts.join(" · ")),
  );
  const open = button({ class: "game" }, thumbnail, summary);
  open.onclick = () => {
    open.closest("dialog")?.close();
    openEntry(session, id).catch(showError);
  };
  if (!onDeleted) return html("li", {}, open);

  const remove = button({ class: "quiet delete", "aria-label": `${t("delete")} ${name}` }, icon("trash"));
  remove.onclick = async () => {
    if (await confirm(t("delete-question", { name }), t("delete")))
      deleteEntry(id).then(onDeleted, showError);
  };
  return html("li", {}, open, remove);
}
