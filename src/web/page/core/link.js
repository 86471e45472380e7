// A position in the fragment of a link: #v=1&rule=renju&size=15x15&moves=h8h9i8

import { Refusal } from "./api.js";
import { SIDES, dimensions } from "./points.js";

const VERSION = "1";

/** @param {Line} line */
export function toFragment({ rule, size, setup, moves }) {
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
 * @returns {Line}
 */
export function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1).toLowerCase());
  const version = fields.get("v") ?? VERSION;
  if (version !== VERSION) throw new Refusal("invalid", `link version ${version} is unknown`);
  if (!["rule", "moves", ...SIDES].some((name) => fields.has(name))) {
    throw new Refusal("invalid", "the link holds no position");
  }
  /** @param {string} name */
  const points = (name) => fields.get(name)?.match(/[^\s,]\d*/g) ?? [];
  const { width, height } = dimensions(fields.get("size") ?? "15");
  const toMove = /** @type {Side} */ (fields.get("turn") ?? "black");
  const hasSetup = ["turn", ...SIDES].some((name) => fields.has(name));
  return {
    rule: /** @type {Rule} */ (fields.get("rule") ?? "freestyle"),
    size: `${width}x${height}`,
    setup: hasSetup ? { black: points("black"), white: points("white"), toMove } : null,
    moves: points("moves"),
  };
}
