// Chooses points on the board by mouse, by touch (tap, then confirm) and by keyboard.

import { centre, coordinates, lineKey, pointOn, stonesOf } from "../core/points.js";
import { shownLine, takesStones } from "../core/scene.js";
import { t } from "../text/text.js";
import { button, find, part, svg } from "./dom.js";
import { at, disc, pointNear } from "./drawing.js";
import { announce } from "./notices.js";
import { brush, paint } from "./setup-panel.js";
/** @import { Session } from "../core/session.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const BRACKETS = "M-.54-.26v-.28h.28M.26-.54h.28v.28M.54.26v.28h-.28M-.26.54h-.28v-.28";

export class BoardInput {
  #session;
  #board = find("board", SVGSVGElement);
  #confirm = button("confirm");
  /** The point aimed at, and with what. @type {{point: Point, by: "mouse" | "touch" | "keys"} | null} */
  #aim = null;
  #touching = false;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const frame = part("board-frame");
    frame.onpointerdown = (event) => void (this.#touching = event.pointerType === "touch");
    frame.onpointermove = (event) => event.pointerType === "touch" || this.#hover(this.#pointUnder(event));
    frame.onpointerleave = (event) => event.pointerType === "touch" || this.#hover(null);
    frame.onclick = (event) => this.#click(this.#pointUnder(event));
    frame.onkeydown = (event) => this.#press(event);
    frame.onfocus = () => frame.matches(":focus-visible") && this.#steer([0, 0]);
    frame.onblur = () => this.#aim?.by === "keys" && this.#aimAt(null);
    this.#confirm.onclick = () => this.#aim && this.#choose(this.#aim.point);
    session.watch((state, previous) => this.#follow(state, previous));
  }

  /** @type {(state: State, previous: State | null) => void} */
  #follow(state, previous) {
    const moved = previous && lineKey(shownLine(previous)) !== lineKey(shownLine(state));
    const tapIsStale =
      this.#aim?.by === "touch" && (moved || state.mode !== previous?.mode || !takesStones(state));
    const resized = previous?.game.line.size !== state.game.line.size;
    this.#aimAt(tapIsStale || resized ? null : this.#aim);
  }

  /** @param {MouseEvent} event */
  #pointUnder({ clientX, clientY }) {
    const place = new DOMPoint(clientX, clientY).matrixTransform(this.#board.getScreenCTM()?.inverse());
    return pointNear(this.#session.state.game.line.size, place);
  }

  /** @param {Point | null} point */
  #hover(point) {
    if (point !== (this.#aim?.point ?? null)) this.#aimAt(point ? { point, by: "mouse" } : null);
  }

  /** @param {Point | null} point */
  #click(point) {
    if (!point) return;
    const { state } = this.#session;
    const confirmed = this.#aim?.by === "touch" && this.#aim.point === point;
    // A finger hides the point, so a move waits for a second tap. One that will be refused need not.
    const waits = this.#touching && !confirmed && state.mode !== "setup" && this.#isOpen(point);
    if (waits) this.#aimAt({ point, by: "touch" });
    else this.#choose(point);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (step) this.#steer(step);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!this.#aim) this.#steer([0, 0]);
    else if (!event.repeat) this.#choose(this.#aim.point);
    event.preventDefault();
  }

  /** @param {[number, number]} step */
  #steer([dx, dy]) {
    const { state } = this.#session;
    const line = shownLine(state);
    const from = this.#aim?.point ?? line.moves.at(-1) ?? centre(line.size);
    const { x, y } = coordinates(from);
    const point = pointOn(line.size, x + dx, y + dy) ?? from;
    this.#aimAt({ point, by: "keys" });
    const foul = state.verdict.forbidden.find((mark) => mark.point === point)?.foul;
    announce(`${point}, ${t(stonesOf(line).get(point)?.side ?? foul ?? "empty")}`);
  }

  /** @param {Point} point */
  #choose(point) {
    if (this.#aim?.by === "touch") this.#aimAt(null);
    if (this.#session.state.mode === "setup") this.#session.editDraft((draft) => paint(draft, point));
    else this.#session.place(point);
  }

  /** @param {Point} point */
  #isOpen(point) {
    const { state } = this.#session;
    const { forbidden, required } = state.verdict;
    const barred = forbidden.some((mark) => mark.point === point) || (required ?? point) !== point;
    return takesStones(state) && !barred && !stonesOf(shownLine(state)).has(point);
  }

  /** @param {{point: Point, by: "mouse" | "touch" | "keys"} | null} aim */
  #aimAt(aim) {
    this.#aim = aim;
    const { state } = this.#session;
    const side = state.mode === "setup" ? brush() : state.verdict.toMove;
    const shapes = [];
    if (aim && side && this.#isOpen(aim.point)) shapes.push(at(aim.point, `ghost ${side}`, disc()));
    if (aim && aim.by !== "mouse") shapes.push(at(aim.point, "cursor", svg("path", { d: BRACKETS })));
    find("board-aim", SVGGElement).replaceChildren(...shapes);
    this.#confirm.hidden = aim?.by !== "touch";
    if (aim) this.#confirm.textContent = t("confirm-move", { point: aim.point });
  }
}
