// A rating after each rated game.

import { dateText, t } from "../text/text.js";
import { html, svg } from "../views/dom.js";
/** @import { RatingPoint } from "../../wire.js" */

const STEPS = [10, 20, 50, 100, 200, 500, 1000];
const MOST_GRID_STEPS = 4;
/** With more games than this, the line has no dots. */
const MOST_DOTS = 40;

/**
 * Games are evenly spaced, or an evening's would fall on one spot. Places are percentages, so that
 * the graph takes any width and its type keeps its size.
 * @param {RatingPoint[]} history Oldest first, and not empty.
 */
export function ratingGraph(history) {
  const ratings = history.map(({ rating }) => rating);
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const step = STEPS.find((each) => highest - lowest <= each * MOST_GRID_STEPS) ?? highest - lowest;
  const bottom = Math.floor((lowest - 1) / step) * step;
  const top = Math.ceil((highest + 1) / step) * step;
  /** @param {number} index */
  const x = (index) => `${history.length === 1 ? 50 : (100 * index) / (history.length - 1)}%`;
  /** @param {number} rating */
  const y = (rating) => `${(100 * (top - rating)) / (top - bottom)}%`;

  const shapes = [];
  for (let rating = bottom; rating <= top; rating += step) {
    shapes.push(svg("line", { class: "grid", x2: "100%", y1: y(rating), y2: y(rating) }));
    shapes.push(svg("text", { x: -8, y: y(rating) }, String(rating)));
  }
  for (let index = 1; index < ratings.length; index++) {
    shapes.push(
      svg("line", { x1: x(index - 1), y1: y(ratings[index - 1]), x2: x(index), y2: y(ratings[index]) }),
    );
  }
  for (const [index, { at, rating }] of history.entries()) {
    const title = svg("title", {}, `${rating} · ${dateText(at, "short")}`);
    shapes.push(
      svg(
        "circle",
        { class: history.length > MOST_DOTS && "faint", cx: x(index), cy: y(rating), r: 4 },
        title,
      ),
    );
  }
  const label = t("rating-graph", { from: ratings[0], to: ratings[ratings.length - 1] });
  const dates = [history[0], history[history.length - 1]].map(({ at }) => html("small", {}, dateText(at)));
  return html(
    "figure",
    { id: "rating-graph" },
    svg("svg", { role: "img", "aria-label": label }, ...shapes),
    html("figcaption", {}, ...dates),
  );
}
