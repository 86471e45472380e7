// The list of stored games and studies, a page at a time.

import { BoardView } from "../../../board_view/board-view.js";
import { deleteEntry, listEntries } from "../core/api.js";
import { hasOpeningRule } from "../core/choices.js";
import { RULES, sizeLabel, stonesOf } from "../core/points.js";
import { playersText, shortResultText, t } from "../text/text.js";
import { button, dialog, enable, fillMenu, html, icon, input, onPress, part, select, write } from "./dom.js";
import { confirm, serverDetails, showError } from "./notices.js";
/** @import { Session } from "../core/session.js" */
/** @import { Listing, Summary } from "../../wire.js" */

const TYPING_PAUSE_MS = 200;

/**
 * Opens an entry where its reader wants to be: an unfinished game in Play, any other single line
 * at its end, and a tree at its root.
 * @type {(session: Session, id: string) => Promise<void>}
 */
export async function openEntry(session, id) {
  if (!(await session.open({ id, node: null }))) return;
  const { game, study } = session.snapshot;
  const end = study.steps.at(-1);
  if (game && !game.prompt) await session.switchTo("study");
  if (!game && end && study.steps.every((step) => step.siblings.length < 2)) await session.look(end.node);
}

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
    fillMenu(select("library-rule"), [["", t("all-rules")], ...RULES.map((rule) => [rule, t(rule)])], "");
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
    part("library").replaceChildren(...entries.map((entry) => this.#row(entry)));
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

  /** @param {Summary} entry */
  #row(entry) {
    const { id, kind, line, result, opening, updated, date } = entry;
    const name = entry.title ?? playersText(entry);
    const { length } = line.moves;
    const dates = new Intl.DateTimeFormat(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const facts = [
      t(line.rule),
      sizeLabel(line.size),
      t(length === 1 ? "one-move" : "move-count", { n: length }),
    ];
    if (hasOpeningRule(opening)) facts.push(t(`opening-${opening}`));
    const state = result || kind === "game" ? shortResultText(result) : t("study");
    const thumbnail = html("span", { class: "thumbnail" });
    new BoardView(thumbnail, { size: line.size, stones: stonesOf(line) });
    const summary = html(
      "span",
      { class: "summary" },
      html("strong", {}, name),
      html("span", { class: result ? "" : "unfinished" }, state),
      html("small", {}, [...facts, date ?? dates.format(updated)].join(" · ")),
    );
    const open = button({ class: "game" }, thumbnail, summary);
    open.onclick = () => {
      dialog("library-dialog").close();
      openEntry(this.#session, id).catch(showError);
    };
    const remove = button({ class: "quiet delete", "aria-label": `${t("delete")} ${name}` }, icon("trash"));
    remove.onclick = () => this.#delete(id, name).catch(showError);
    return html("li", {}, open, remove);
  }

  /** @type {(id: string, name: string) => Promise<void>} */
  async #delete(id, name) {
    if (!(await confirm(t("delete-question", { name }), t("delete")))) return;
    await deleteEntry(id);
    await this.#load(this.#page);
    part("library").focus();
  }
}
