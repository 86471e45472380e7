// Points, sizes and sides as the server spells them: "h8", "15x15" and "black".

/** @import { Line, PlacedStone, Rule, Seat, Side, Variant, Zone } from "../../wire.js" */

const LETTER_A = "a".charCodeAt(0);

/** The node of every tree at which no move has been made. */
export const ROOT = 1;

/** @type {readonly Side[]} */
export const SIDES = ["black", "white"];
/** @type {readonly Seat[]} */
export const SEATS = ["first", "second"];
/** @type {readonly Rule[]} */
export const RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"];
/** @type {readonly Variant[]} */
export const VARIANTS = [...RULES, "reversi"];
export const REVERSI_SIZE = "8x8";
export const SIZES = [9, 13, 15, 17, 19, 20, 22].map((side) => `${side}x${side}`);

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "black" ? "white" : "black");

/** @type {(seat: Seat) => Seat} */
export const otherSeat = (seat) => (seat === "first" ? "second" : "first");

/** @param {string} size */
export function dimensions(size) {
  const [width, height = width] = size.split("x").map(Number);
  return { width, height };
}

/** @type {(size: string) => string} */
export const sizeLabel = (size) => size.replace("x", "×");

/** @type {(size: string, point: string) => boolean} */
export function isOnBoard(size, point) {
  const { width, height } = dimensions(size);
  return point.charCodeAt(0) - LETTER_A < width && Number(point.slice(1)) <= height;
}

/** @type {(size: string, zone: Zone) => string[] | null} */
export function zonePoints(size, zone) {
  const { width, height } = dimensions(size);
  if (zone.kind === "anywhere") return null;
  const points = [];
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) {
      const distance = Math.max(Math.abs(x - Math.floor(width / 2)), Math.abs(y - Math.floor(height / 2)));
      const isInSquare = distance < zone.width / 2;
      if (isInSquare === (zone.kind === "within"))
        points.push(`${String.fromCharCode(LETTER_A + x)}${y + 1}`);
    }
  }
  return points;
}

/** @type {(rule: Variant) => "gomoku" | "reversi"} */
export const gameOf = (rule) => (rule === "reversi" ? "reversi" : "gomoku");

/** @type {(stones: PlacedStone[], side: Side) => number} */
export const countOf = (stones, side) => stones.filter((stone) => stone.side === side).length;

/** @type {(line: Line) => PlacedStone[]} */
export function stonesOf({ setup, moves }) {
  /** @type {PlacedStone[]} */
  const stones = SIDES.flatMap((side) =>
    (setup?.[side] ?? []).map((point) => ({ point, side, number: null })),
  );
  let side = setup?.toMove ?? "black";
  for (const [index, point] of moves.entries()) {
    if (point !== "pass") stones.push({ point, side, number: index + 1 });
    side = opponent(side);
  }
  return stones;
}
