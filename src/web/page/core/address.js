// What the fragment of an address holds: a stored game, #game=ID&node=7, or a position of its own,
// #v=1&rule=renju&size=15x15&moves=h8h9i8.

import { Refusal } from "./api.js";
import { REVERSI_SIZE, SIDES, dimensions } from "./points.js";
/** @import { Line, Side, Variant } from "../../wire.js" */

const VERSION = "1";

/** @typedef {{id: string, node: number | null}} Place A game being played, or a node being studied. */

/** @type {(place: Place) => string} */
export const placeFragment = ({ id, node }) => (node === null ? `#game=${id}` : `#game=${id}&node=${node}`);

/** @type {(name: string) => string} */
export const profileFragment = (name) => `#user=${encodeURIComponent(name)}`;

/** @param {Line} line */
export function positionFragment({ rule, size, setup, moves }) {
  const fields = new URLSearchParams({ v: VERSION, rule, size });
  if (setup) {
    for (const side of SIDES) fields.set(side, setup[side].join(""));
    fields.set("turn", setup.toMove);
  }
  if (moves.length > 0) fields.set("moves", moves.join(""));
  return `#${fields}`;
}

/**
 * Only splits the text: the server judges what it says.
 * @param {string} fragment
 * @returns {Place | Line}
 */
export function readFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1).toLowerCase());
  const [id, node] = [fields.get("game"), fields.get("node") ?? ""];
  if (id && /^[0-9a-f]{16}$/.test(id)) return { id, node: /^\d{1,9}$/.test(node) ? Number(node) : null };

  if ((fields.get("v") ?? VERSION) !== VERSION) throw new Refusal({ code: "newer-link" });
  if (!["rule", "moves", ...SIDES].some((name) => fields.has(name))) throw new Refusal({ code: "bad-link" });
  /** @param {string} name */
  const points = (name) => fields.get(name)?.match(/pass|[^\s,]\d*/g) ?? [];
  const rule = /** @type {Variant} */ (fields.get("rule") ?? "freestyle");
  const { width, height } = dimensions(fields.get("size") ?? (rule === "reversi" ? REVERSI_SIZE : "15"));
  const toMove = /** @type {Side} */ (fields.get("turn") ?? "black");
  const hasSetup = ["turn", ...SIDES].some((name) => fields.has(name));
  return {
    rule,
    size: `${width}x${height}`,
    setup: hasSetup ? { black: points("black"), white: points("white"), toMove } : null,
    moves: points("moves"),
  };
}
