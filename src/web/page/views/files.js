// Saving, opening and sharing.

import { placeFragment, positionFragment } from "../core/address.js";
import { Refusal, deleteEntry, exportFile, importFile, isRefusal, listLosses } from "../core/api.js";
import { lastChoices, rulesFor } from "../core/choices.js";
import { gameOf } from "../core/points.js";
import { errorText, t } from "../text/text.js";
import {
  button,
  dialog,
  fillMenu,
  find,
  html,
  input,
  onPress,
  onPressInside,
  part,
  saveFile,
  select,
} from "./dom.js";
import { openEntry } from "./entry-row.js";
import { ask, confirm, serverDetails, showError, toast } from "./notices.js";
/** @import { Session } from "../core/session.js" */
/** @import { Library } from "./library.js" */

/** The server's limit, checked here so that a huge file is not even sent. */
const MAX_FILE_BYTES = 64 << 20;

const FORMATS = { gomoku: ["sgf", "lib", "psq", "pos", "txt"], reversi: ["ggf", "txt"] };

const ENCODINGS = /** @type {const} */ ([
  ["gbk", "GBK", "simplified-chinese"],
  ["big5", "Big5", "traditional-chinese"],
  ["shift_jis", "Shift JIS", "japanese"],
  ["euc-kr", "EUC-KR", "korean"],
  ["windows-1251", "Windows-1251", "cyrillic"],
  ["windows-1252", "Windows-1252", "western"],
  ["utf-8", "UTF-8", "unicode"],
  ["utf-16le", "UTF-16", "unicode"],
]);

const encodingOptions = () => ENCODINGS.map(([label, name, script]) => [label, `${t(script)} (${name})`]);

/** @type {(session: Session, library: Library) => void} */
export function connectFiles(session, library) {
  const pasted = find("open-text", HTMLTextAreaElement);
  /** @type {(file: File | undefined, encoding?: string) => unknown} */
  const open = (file, encoding = select("encoding").value) =>
    file && openFile(session, library, file, encoding).catch(explainFailure);

  onPress("files", () => showDialog(session));
  for (const id of ["address", "link", "move-string"]) onPress(`copy-${id}`, () => copy(input(id)));
  onPressInside("formats", ({ format = "" }) => download(session, format).catch(explainFailure));
  onPress("open-pasted", () =>
    pasted.value.trim() ? open(new File([pasted.value], ""), "utf-8") : pasted.focus(),
  );
  onPress("choose-file", () => input("file").click());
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

/** @param {Session} session */
function showDialog({ place, board: { line } }) {
  input("address").value = new URL(placeFragment(place), location.href).href;
  input("link").value = new URL(positionFragment(line), location.href).href;
  input("move-string").value = line.moves.join("");
  part("move-string-field").hidden = line.setup !== null;
  const formats = FORMATS[gameOf(line.rule)];
  part("formats").replaceChildren(
    ...formats.map((format) => button({ "data-format": format }, `.${format}`)),
  );
  fillMenu(select("encoding"), [["", t("declared-encoding")], ...encodingOptions()]);
  dialog("files-dialog").showModal();
}

/** @param {HTMLInputElement} field */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast(t("copied"));
  } catch {
    toast(t("copy-by-hand"));
  }
}

/**
 * What is wrong with a file takes longer to read than a toast lasts.
 * @param {unknown} error
 */
function explainFailure(error) {
  if (error instanceof Refusal && error.message) ask(errorText(error), [], detailsOf([error]));
  else showError(error);
}

/** @type {(warnings: {message: string}[]) => Node[]} */
const detailsOf = (warnings) => [serverDetails(warnings.map(({ message }) => message))];

/** @type {(session: Session, format: string) => Promise<void>} */
async function download(session, format) {
  const { summary, study, game } = session.snapshot;
  const node = session.mode === "play" && game ? game.node : study.node;
  const query = { format, encoding: format === "lib" ? select("encoding").value : "", node };
  const losses = await listLosses(summary.id, query);
  if (losses.length > 0 && !(await confirm(t("losses-question"), t("save-anyway"), detailsOf(losses))))
    return;
  saveFile(await exportFile(summary.id, query), `${summary.line.rule}-${summary.id.slice(0, 6)}.${format}`);
}

/** @type {(session: Session, library: Library, file: File, encoding: string) => Promise<void>} */
async function openFile(session, library, file, encoding) {
  if (file.size > MAX_FILE_BYTES)
    throw new Refusal({ code: "too-large", message: "a file has at most 64 MiB" });
  const { rule, size } = session.isOpen ? session.board.line : rulesFor(lastChoices());
  toast(t("opening-file"));
  const imported = await importFile(file, { name: file.name, rule, size, encoding }).catch((error) => {
    if (isRefusal(error, "wrong-encoding")) return /** @type {Refusal} */ (error);
    throw error;
  });
  toast("");
  dialog("files-dialog").close();
  if (imported instanceof Refusal) {
    const other = await askForEncoding(errorText(imported), [imported]);
    return other ? openFile(session, library, file, other) : undefined;
  }

  const { first, added, known, warnings } = imported;
  if (warnings.some(({ code }) => code === "encoding")) {
    const other = await askForEncoding(t("warning-encoding"), warnings);
    // The garbled copy was made a moment ago, and nobody has seen it.
    if (other && added === 1 && known === 0) await deleteEntry(first);
    if (other) return openFile(session, library, file, other);
  } else if (warnings.length > 0) {
    await ask(t("warning-file"), [], detailsOf(warnings));
  }
  if (added + known > 1 && added > 0) await library.show();
  else await openEntry(session, first);
  if (added + known > 1) toast(t("imported", { added, known }));
}

/** @type {(question: string, warnings: {message: string}[]) => Promise<string | null>} */
async function askForEncoding(question, warnings) {
  const menu = document.createElement("select");
  menu.id = "other-encoding";
  fillMenu(menu, encodingOptions());
  const field = html("label", { class: "field" }, html("span", {}, t("encoding")), menu);
  return (await confirm(question, t("read-again"), [field, ...detailsOf(warnings)])) ? menu.value : null;
}
