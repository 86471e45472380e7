// The list of moves, and the variations beside it.

import { mover } from "../core/points.js";
import { sharedLength, wholeLine } from "../core/scene.js";
import { t } from "../text/text.js";
import { action, html, icon, part, refill } from "./dom.js";
/** @import { Session } from "../core/session.js" */

const ERROR_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @type {(session: Session, review: Review | null) => void} */
export function drawMoves(session, review) {
  const { state } = session;
  const line = wholeLine(state);
  const branchesAt = sharedLength(line.moves, state.game.line.moves);
  const items = line.moves.map((point, index) => {
    const error = review?.moves[index]?.error;
    const move = action(
      { class: `move ${error ?? ""}`, "aria-current": index + 1 === state.ply, tabindex: -1 },
      () => session.seek(() => index + 1),
      html("span", { class: "number" }, String(index + 1)),
      html("span", { class: `chip ${mover(line, index)}` }),
      point + (error ? ERROR_SIGNS[error] : ""),
    );
    return html("li", { class: index >= branchesAt && "branched" }, move);
  });
  refill(part("moves"), items);
  part("no-moves").hidden = items.length > 0;
  revealCurrentMove();
  drawVariations(session);
}

export function revealCurrentMove() {
  const list = part("moves");
  const current = list.querySelector("[aria-current]")?.parentElement;
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}

/** @param {Session} session */
function drawVariations(session) {
  const { game, variation } = session.state;
  /** @type {(index: number | null, text: string) => HTMLElement} */
  const opener = (index, text) =>
    action({ "aria-current": index === variation }, () => session.showVariation(index), text);
  const items = game.variations.map((moves, index) => {
    const from = Math.min(sharedLength(moves, game.line.moves), moves.length - 1);
    const text = `${from + 1}. ${moves.slice(from, from + 3).join(" ")}${moves.length > from + 3 ? "…" : ""}`;
    const remove = action(
      { "aria-label": `${t("delete")} ${text}` },
      () => session.dropVariation(index),
      icon("close"),
    );
    return html("li", {}, opener(index, text), remove);
  });
  refill(
    part("variations"),
    items.length > 0 ? [html("li", {}, opener(null, t("main-line"))), ...items] : [],
  );
}
