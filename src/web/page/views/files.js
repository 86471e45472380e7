// Saving, opening and sharing.

import { Refusal, exportGame, importGames } from "../core/api.js";
import { createGame } from "../core/game.js";
import { sceneOf, shownLine, wholeLine } from "../core/scene.js";
import { t } from "../text/text.js";
import { button, dialog, find, html, input } from "./dom.js";
import { gameRow, showGames } from "./library.js";
import { showError, toast } from "./notices.js";
/** @import { Session } from "../core/session.js" */

/** The server's limit, checked here so that a huge file is not even sent. */
const MAX_FILE_BYTES = 1 << 20;
const FORMATS = /** @type {const} */ (["psq", "sgf", "txt"]);

/** @param {Session} session */
export function connectFiles(session) {
  const pasted = find("open-text", HTMLTextAreaElement);
  /** @type {(file: Blob | undefined) => unknown} */
  const open = (file) => file && openFile(session, file).catch(showError);

  button("files").onclick = () => showDialog(session.state);
  button("copy-link").onclick = () => copy(input("link"));
  button("copy-moves").onclick = () => copy(input("move-string"));
  for (const format of FORMATS) {
    button(`save-${format}`).onclick = () => download(session.state, format).catch(showError);
  }
  button("open-pasted").onclick = () =>
    pasted.value.trim() ? open(new Blob([pasted.value])) : pasted.focus();
  button("choose-file").onclick = () => input("file").click();
  input("file").onchange = () => {
    open(input("file").files?.[0]);
    input("file").value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    open(file);
  });
}

/**
 * The game, or the variation or position that is on show instead.
 * @type {(state: State) => Sheet}
 */
function sheetOf(state) {
  const { line, times, players, result } = state.game;
  if (state.mode !== "setup" && state.variation === null) return { line, times, players, result };
  return {
    line: state.mode === "setup" ? shownLine(state) : wholeLine(state),
    times: [],
    players,
    result: null,
  };
}

/** @param {State} state */
function showDialog(state) {
  const { setup, moves } = shownLine(state);
  input("link").value = location.href;
  input("move-string").value = moves.join("");
  input("move-string")
    .closest("label")
    ?.toggleAttribute("hidden", setup !== null);
  dialog("files-dialog").showModal();
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast(t("copied"));
  } catch {
    toast(t("copy-by-hand"));
  }
}

/** @type {(state: State, format: typeof FORMATS[number]) => Promise<void>} */
async function download(state, format) {
  const text = await exportGame(sheetOf(state), format);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: `${state.game.line.rule}-${state.game.id.slice(0, 6)}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(session: Session, file: Blob) => Promise<void>} */
async function openFile(session, file) {
  if (file.size > MAX_FILE_BYTES) throw new Refusal("too-large");
  const { rule, size } = session.state.game.line;
  const sheets = await importGames(file, rule, size);
  /** @param {Sheet} sheet */
  const study = (sheet) => session.open(sceneOf(createGame(sheet.line, sheet), "study"));
  dialog("files-dialog").close();
  if (sheets.length === 1) await study(sheets[0]);
  else showGames(t("games-in-file"), sheets, (sheet) => gameRow(sheet, () => study(sheet)));
}
