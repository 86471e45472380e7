// A list of games to pick from: the stored ones, or those of a file.

import { deleteGame, listGames } from "../core/api.js";
import { sizeLabel } from "../core/points.js";
import { playerName, resultText, t } from "../text/text.js";
import { confirming } from "./confirming.js";
import { action, button, dialog, html, icon, part } from "./dom.js";
import { thumbnail } from "./drawing.js";
import { showError } from "./notices.js";
/** @import { Keeper } from "../core/keeper.js" */
/** @import { Session } from "../core/session.js" */

const PAGE_LENGTH = 30;

/** @type {(session: Session, keeper: Keeper) => void} */
export function connectLibrary(session, keeper) {
  /** @param {ListedGame} game */
  function storedRow(game) {
    const row = gameRow(game, () => keeper.load(game.id).then((scene) => session.open(scene), showError));
    const remove = html(
      "button",
      { type: "button", class: "quiet delete" },
      icon("trash"),
      html("span", { class: "calm unseen" }, t("delete")),
      html("span", { class: "question" }, t("delete-sure")),
    );
    row.append(confirming(remove, () => deleteGame(game.id).then(() => row.remove(), showError)));
    return row;
  }
  button("games").onclick = () =>
    keeper
      .flush()
      .then(listGames)
      .then((games) => showGames(t("games"), games, storedRow), showError);
}

/**
 * @template T
 * @param {string} title
 * @param {T[]} games
 * @param {(game: T) => HTMLElement} toRow
 */
export function showGames(title, games, toRow) {
  const waiting = [...games];
  const showMore = () => {
    part("library").append(...waiting.splice(0, PAGE_LENGTH).map(toRow));
    button("library-more").hidden = waiting.length === 0;
  };
  part("library-title").textContent = title;
  part("library").replaceChildren();
  button("library-more").onclick = showMore;
  showMore();
  dialog("library-dialog").showModal();
}

/** @type {(game: Sheet & {updated?: number}, open: () => void) => HTMLElement} */
export function gameRow(game, open) {
  const { line, result, updated } = game;
  const { length } = line.moves;
  const facts = [
    t(line.rule),
    sizeLabel(line.size),
    t(length === 1 ? "one-move" : "move-count", { n: length }),
  ];
  const dates = new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const summary = html(
    "span",
    { class: "summary" },
    html("strong", {}, `${playerName(game, "black")} – ${playerName(game, "white")}`),
    html("span", { class: result ? "" : "unfinished" }, result ? resultText(result) : t("unfinished")),
    html("small", {}, [...facts, ...(updated ? [dates.format(updated)] : [])].join(" · ")),
  );
  const choose = () => {
    dialog("library-dialog").close();
    open();
  };
  return html("li", {}, action({ class: "game" }, choose, thumbnail(line), summary));
}
