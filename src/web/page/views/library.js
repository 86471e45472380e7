// The list of stored games and studies, a page at a time.

import { listEntries } from "../core/api.js";
import { VARIANTS } from "../core/points.js";
import { t } from "../text/text.js";
import { dialog, enable, fillMenu, html, input, onPress, part, select, write } from "./dom.js";
import { entryRow } from "./entry-row.js";
import { serverDetails, showError } from "./notices.js";
/** @import { Session } from "../core/session.js" */
/** @import { Listing } from "../../wire.js" */

const TYPING_PAUSE_MS = 200;

export class Library {
  #session;
  #page = 0;
  #requests = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    let timer = 0;
    onPress("games", () => this.show());
    onPress("library-newer", () => this.#load(this.#page - 1));
    onPress("library-older", () => this.#load(this.#page + 1));
    part("library-filters").oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.#load(0), TYPING_PAUSE_MS);
    };
  }

  /** Shows the newest entries, unfiltered. */
  async show() {
    input("library-search").value = "";
    const kinds = [
      ["", t("all-kinds")],
      ["game", t("kind-game")],
      ["study", t("kind-study")],
    ];
    const wins = /** @type {const} */ (["black", "white"]).map((side) => [side, t("won", { side: t(side) })]);
    const results = [["", t("all-results")], ...wins, ["draw", t("draw")], ["unfinished", t("unfinished")]];
    fillMenu(select("library-kind"), kinds, "");
    fillMenu(select("library-rule"), [["", t("all-rules")], ...VARIANTS.map((rule) => [rule, t(rule)])], "");
    fillMenu(select("library-result"), results, "");
    if (await this.#load(0)) dialog("library-dialog").showModal();
  }

  /** @type {(page: number) => Promise<boolean>} */
  async #load(page) {
    const filters = {
      search: input("library-search").value.trim(),
      kind: select("library-kind").value,
      rule: select("library-rule").value,
      result: select("library-result").value,
    };
    const request = ++this.#requests;
    const listing = await listEntries({ ...filters, page }).catch(showError);
    if (!listing || request !== this.#requests) return false;
    if (listing.entries.length === 0 && page > 0) return this.#load(page - 1);
    this.#page = page;
    this.#draw(listing, Object.values(filters).some(Boolean));
    return true;
  }

  /** @type {(listing: Listing, isFiltered: boolean) => void} */
  #draw({ entries, total, page, pageSize, warnings }, isFiltered) {
    const before = page * pageSize;
    const reload = () => this.#load(page).then(() => part("library").focus());
    // A game between two people belongs to both.
    const rows = entries.map((entry) => entryRow(this.#session, entry, entry.table ? null : reload));
    part("library").replaceChildren(...rows);
    part("library").scrollTop = 0;
    write("no-games", entries.length > 0 ? "" : t(isFiltered ? "no-matches" : "no-games"));
    write("library-range", t("range", { from: before + 1, to: before + entries.length, n: total }));
    part("library-pages").hidden = total <= pageSize;
    enable("library-newer", page > 0);
    enable("library-older", before + entries.length < total);
    const details = [
      html("p", {}, t("warning-damaged")),
      serverDetails(warnings.map(({ message }) => message)),
    ];
    part("library-warnings").replaceChildren(...(warnings.length > 0 ? details : []));
  }
}
