// The rows of live analysis.

import { chanceText, t } from "../text/text.js";
import { button, html, input, part, write } from "./dom.js";
/** @import { Session } from "../core/session.js" */

const ROW_COUNT = 3;

export const wantsAnalysis = () => input("analyse").checked;

/** A row is rewritten and never replaced, because a click on an element that goes away is lost. */
class Row {
  #chance = html("span", { class: "chance" });
  #move = html("strong");
  #continuation = html("span", { class: "continuation" });
  element = button({}, this.#chance, this.#move, this.#continuation);

  /** @param {(point: string) => void} play */
  constructor(play) {
    // The ranking may change between press and release: what counts is what was pressed.
    let pressed = "";
    this.element.onpointerdown = () => (pressed = this.#move.textContent);
    this.element.onclick = ({ detail }) => {
      const point = detail > 0 ? pressed : this.#move.textContent;
      if (point) play(point);
    };
  }

  /** @param {import("../../wire.js").Candidate | undefined} candidate */
  show(candidate) {
    const [first = "", ...rest] = candidate?.moves ?? [];
    this.element.ariaDisabled = String(!candidate);
    this.#chance.textContent = candidate ? chanceText(candidate) : "";
    this.#move.textContent = first;
    this.#continuation.textContent = rest.join(" ");
  }
}

/**
 * @type {(session: Session, play: (point: string) => void) => () => void}
 * Returns the function that draws the rows.
 */
export function connectAnalysis(session, play) {
  const rows = Array.from({ length: ROW_COUNT }, () => new Row(play));
  part("candidates").append(...rows.map((row) => html("li", {}, row.element)));
  input("analyse").onchange = () => session.changed();
  session.addEventListener("search-failed", () => {
    input("analyse").checked = false;
    session.changed();
  });
  return () => {
    const { analysis } = session;
    write("depth", analysis ? t("depth", { n: analysis.depth }) : "");
    part("candidates").hidden = !wantsAnalysis();
    rows.forEach((row, rank) => row.show(analysis?.candidates[rank]));
  };
}
