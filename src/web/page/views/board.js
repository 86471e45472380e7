// Draws the position, the referee's marks and the engine's advice.

import { stonesOf } from "../core/points.js";
import { shownLine } from "../core/scene.js";
import { settings } from "../core/settings.js";
import { chanceText, t } from "../text/text.js";
import { find, svg } from "./dom.js";
import { at, coordinateLabels, disc, grid, label, stone, viewBox } from "./drawing.js";
/** @import { Adviser } from "../core/adviser.js" */

/** @type {Record<Foul, string>} */
const FOUL_SIGNS = { "double-three": "3·3", "double-four": "4·4", overline: "6+" };

/** @param {string} name */
const layer = (name) => find(`board-${name}`, SVGGElement);

/** @param {State} state */
export function drawBoard(state) {
  const line = shownLine(state);
  find("board", SVGSVGElement).setAttribute("viewBox", viewBox(line.size, settings.coordinates));
  layer("grid").replaceChildren(
    ...grid(line.size),
    ...(settings.coordinates ? [coordinateLabels(line.size)] : []),
  );
  layer("stones").replaceChildren(...stones(line), ...refereeMarks(state.verdict));
}

/** @param {Line} line */
function stones(line) {
  return [...stonesOf(line)].map(([point, { side, number }]) => {
    const isLast = number === line.moves.length;
    const mark = settings.numbers && number ? [label(String(number))] : isLast ? [disc(0.13, "dot")] : [];
    const element = stone(point, side, ...mark);
    element.classList.toggle("last", isLast);
    return element;
  });
}

/** @param {Verdict} verdict */
function refereeMarks({ five, forbidden, required }) {
  return [
    ...five.map((point) => at(point, "five", disc())),
    ...forbidden.map(({ point, foul }) =>
      at(point, "forbidden", svg("title", {}, t(foul)), disc(0.36), label(FOUL_SIGNS[foul])),
    ),
    ...(required ? [at(required, "required", disc(0.3))] : []),
  ];
}

/** @type {(state: State, adviser: Adviser) => void} */
export function drawAdvice(state, { hint, analysis, review }) {
  const better = review?.moves[state.ply - 1]?.better;
  const candidates = (analysis?.candidates ?? []).map((candidate, rank) =>
    at(candidate.moves[0], rank === 0 ? "candidate best" : "candidate", disc(), label(chanceText(candidate))),
  );
  const suggestion = hint ?? better;
  layer("advice").replaceChildren(
    ...(suggestion ? [at(suggestion, "suggestion", disc(0.38))] : []),
    ...candidates,
  );
}
