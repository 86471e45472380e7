// Points and sizes as the server spells them: "h8" and "15x15".

const LETTER_A = "a".charCodeAt(0);

/** @type {(x: number) => string} */
export const columnLetter = (x) => String.fromCharCode(LETTER_A + x);

/** @type {(x: number, y: number) => Point} */
export const pointAt = (x, y) => `${columnLetter(x)}${y + 1}`;

/** @type {(point: Point) => {x: number, y: number}} */
export const coordinates = (point) => ({ x: point.charCodeAt(0) - LETTER_A, y: Number(point.slice(1)) - 1 });

/** @param {Size} size */
export function dimensions(size) {
  const [width, height = width] = size.split("x").map(Number);
  return { width, height };
}

/** @param {Size} size */
export function centre(size) {
  const { width, height } = dimensions(size);
  return pointAt(Math.floor(width / 2), Math.floor(height / 2));
}

/**
 * The point at these coordinates, or null off the board.
 * @param {Size} size
 * @param {number} x
 * @param {number} y
 */
export function pointOn(size, x, y) {
  const { width, height } = dimensions(size);
  return x >= 0 && x < width && y >= 0 && y < height ? pointAt(x, y) : null;
}

/** @type {(size: Size) => string} */
export const sizeLabel = (size) => size.replace("x", "×");

/** @type {readonly Side[]} */
export const SIDES = ["black", "white"];

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "black" ? "white" : "black");

/**
 * Who makes the move at this index of the line.
 * @param {Line} line
 * @param {number} index
 */
export function mover(line, index) {
  const first = line.setup?.toMove ?? "black";
  return index % 2 === 0 ? first : opponent(first);
}

/**
 * The stones at the end of a line. Set-up stones have no number.
 * @param {Line} line
 * @returns {Map<Point, {side: Side, number: number | null}>}
 */
export function stonesOf(line) {
  const stones = new Map();
  for (const side of SIDES) {
    for (const point of line.setup?.[side] ?? []) stones.set(point, { side, number: null });
  }
  line.moves.forEach((point, index) => stones.set(point, { side: mover(line, index), number: index + 1 }));
  return stones;
}

/**
 * Equal for equal lines.
 * @type {(line: Line) => string}
 */
export const lineKey = ({ rule, size, setup, moves }) =>
  JSON.stringify([rule, size, setup?.black, setup?.white, setup?.toMove, moves]);
