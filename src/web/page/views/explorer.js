// The opening explorer: what was played from the position on show, and in which games.

import { explore } from "../core/api.js";
import { percent, playersText, shortResultText, t } from "../text/text.js";
import { button, html, onPressInside, part, refill } from "./dom.js";
import { showError } from "./notices.js";
/** @import { Session } from "../core/session.js" */
/** @import { Explored, ExploredGame, ExploredMove } from "../../wire.js" */

/**
 * @type {(session: Session, play: (point: string) => void) => (isOpen: boolean) => void}
 * Returns the function that draws it.
 */
export function connectExplorer(session, play) {
  let asked = "";
  onPressInside("explorer", ({ point, id, ply }) => {
    if (point) play(point);
    else if (id) session.open({ id, node: null, ply: Number(ply) }).catch(showError);
  });
  return (isOpen) => {
    const { line } = session.board;
    const key = isOpen ? JSON.stringify(line) : "";
    if (key === asked) return;
    asked = key;
    part("explorer").inert = true;
    if (isOpen) explore(line).then((explored) => key === asked && draw(explored), showError);
  };
}

/** @param {Explored} explored */
function draw({ moves, games }) {
  part("explorer").inert = false;
  part("explorer-empty").hidden = moves.length + games.length > 0;
  part("explorer-head").hidden = moves.length === 0;
  part("explorer-book").hidden = !moves.some(({ book }) => book);
  part("explored-moves").replaceChildren(...moves.map(moveRow));
  refill(part("explored-games"), games.map(gameRow));
}

/** @param {ExploredMove} move */
function moveRow({ point, tally, book }) {
  const decided = tally.black + tally.draws + tally.white;
  const bar = html("span", { class: "results" });
  for (const result of /** @type {const} */ (["black", "draws", "white"])) {
    if (tally[result] === 0) continue;
    const share = tally[result] / decided;
    const title = `${t(result === "draws" ? "draw" : result)}: ${tally[result]}`;
    const piece = html("span", { class: result, title }, share >= 0.2 ? percent(share) : "");
    piece.style.flexGrow = String(tally[result]);
    bar.append(piece);
  }
  const value = book
    ? [html("span", {}, book.proven ? t(`proven-${book.proven}`) : percent(book.chance))]
    : [];
  const count = html("span", {}, (decided + tally.unfinished).toLocaleString(document.documentElement.lang));
  return html("li", {}, button({ "data-point": point }, html("strong", {}, point), count, bar, ...value));
}

/** @param {ExploredGame} game */
function gameRow({ summary, ply }) {
  const cells = [html("span", {}, playersText(summary)), html("small", {}, shortResultText(summary.result))];
  return html("li", {}, button({ "data-id": summary.id, "data-ply": ply }, ...cells));
}
