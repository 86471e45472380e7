// The shapes on a board, in SVG. One unit is the distance between lines, and a1 is at the bottom left.

import { columnLetter, coordinates, dimensions, pointOn, stonesOf } from "../core/points.js";
import { svg } from "./dom.js";

const STONE_RADIUS = 0.465;
const MARGIN = { bare: 0.75, labelled: 1.15 };
const LABEL_OFFSET = 0.8;

/** @type {(count: number) => number[]} */
const range = (count) => [...Array(count).keys()];

/** @type {(size: Size, labelled: boolean) => string} */
export function viewBox(size, labelled) {
  const { width, height } = dimensions(size);
  const margin = labelled ? MARGIN.labelled : MARGIN.bare;
  return [-margin, 1 - height - margin, width - 1 + 2 * margin, height - 1 + 2 * margin].join(" ");
}

/**
 * The point nearest to a place in the drawing, or null outside the grid.
 * @type {(size: Size, place: DOMPoint) => Point | null}
 */
export const pointNear = (size, { x, y }) => pointOn(size, Math.round(x), Math.round(-y));

/**
 * Shapes drawn around a point.
 * @type {(point: Point, className: string, ...shapes: SVGElement[]) => SVGElement}
 */
export function at(point, className, ...shapes) {
  const { x, y } = coordinates(point);
  return svg("g", { class: className, "data-point": point, transform: `translate(${x} ${-y})` }, ...shapes);
}

/** @type {(radius?: number, className?: string) => SVGElement} */
export const disc = (radius = STONE_RADIUS, className = "disc") =>
  svg("circle", { class: className, r: radius });

/**
 * Browsers space tiny type badly, so it is set large and scaled down.
 * @type {(text: string, x?: number, y?: number) => SVGElement}
 */
export const label = (text, x = 0, y = 0) =>
  svg("text", { transform: `translate(${x} ${y}) scale(0.02)` }, text);

/** @type {(point: Point, side: Side, ...marks: SVGElement[]) => SVGElement} */
export const stone = (point, side, ...marks) =>
  at(point, `stone ${side}`, disc(0.56, "shadow"), disc(), ...marks);

/** @param {Size} size */
function starPoints(size) {
  const { width, height } = dimensions(size);
  const inset = Math.min(width, height) >= 13 ? 3 : 2;
  const corners = [inset, width - 1 - inset].flatMap((x) => [inset, height - 1 - inset].map((y) => [x, y]));
  const middle = width % 2 === 1 && height % 2 === 1 ? [[(width - 1) / 2, (height - 1) / 2]] : [];
  return [...(Math.min(width, height) >= 9 ? corners : []), ...middle];
}

/** @param {Size} size */
export function grid(size) {
  const { width, height } = dimensions(size);
  const columns = range(width).map((x) => `M${x} 0V${1 - height}`);
  const rows = range(height).map((y) => `M0 ${-y}H${width - 1}`);
  return [
    svg("path", { class: "lines", d: [...columns, ...rows].join("") }),
    svg("rect", { class: "edge", y: 1 - height, width: width - 1, height: height - 1 }),
    ...starPoints(size).map(([x, y]) => svg("circle", { class: "star", cx: x, cy: -y, r: 0.09 })),
  ];
}

/** @param {Size} size */
export function coordinateLabels(size) {
  const { width, height } = dimensions(size);
  const letters = range(width).map((x) => label(columnLetter(x), x, LABEL_OFFSET));
  const numbers = range(height).map((y) => label(String(y + 1), -LABEL_OFFSET, -y));
  return svg("g", { class: "coordinates" }, ...letters, ...numbers);
}

/** @param {Line} line */
export function thumbnail(line) {
  const stones = [...stonesOf(line)].map(([point, { side }]) => at(point, `stone ${side}`, disc()));
  const attributes = { class: "board thumbnail", viewBox: viewBox(line.size, false), "aria-hidden": true };
  return svg("svg", attributes, ...grid(line.size), ...stones);
}
