// The comment on the node being studied, stored as it is typed.

import { find } from "./dom.js";
/** @import { Session } from "../core/session.js" */

const TYPING_PAUSE_MS = 500;

export class CommentBox {
  #session;
  #box = find("comment", HTMLTextAreaElement);
  #place = { id: "", node: 0 };
  /** The text that the typing started from. The server keeps both if another tab has changed it. */
  #basis = "";
  #isTyped = false;
  #savesUnderWay = 0;
  #timer = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#box.oninput = () => {
      this.#isTyped = true;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.save(), TYPING_PAUSE_MS);
    };
    this.#box.onblur = () => this.save();
    addEventListener("beforeunload", () => this.save(), { capture: true });
  }

  async save() {
    if (!this.#isTyped || !this.#session.isOpen || this.#place.id !== this.#session.snapshot.summary.id)
      return;
    const [place, basis, text] = [this.#place, this.#basis, this.#box.value];
    this.#isTyped = false;
    this.#basis = text;
    this.#savesUnderWay++;
    const isStored = await this.#session.edit({ kind: "comment", node: place.node, basis, text });
    this.#savesUnderWay--;
    // A refused text stays in the box, to be shortened or copied.
    if (!isStored && place === this.#place) [this.#isTyped, this.#basis] = [true, basis];
    if (this.#session.isOpen) this.draw();
  }

  draw() {
    const { summary, study } = this.#session.snapshot;
    if (summary.id !== this.#place.id || study.node !== this.#place.node) {
      this.save();
      this.#isTyped = false;
      this.#place = { id: summary.id, node: study.node };
    } else if (this.#isTyped || this.#savesUnderWay > 0) {
      return;
    }
    this.#basis = study.comment;
    // The server may trim a comment, which must not take away the space that was just typed.
    if (this.#box.value.trim() !== study.comment.trim()) this.#box.value = study.comment;
  }
}
