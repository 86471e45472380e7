// Calls to the server about games and studies.

/** @import * as Wire from "../../wire.js" */

/** @typedef {Wire.RefusalCode | "offline" | "bad-link" | "newer-link"} Code */

/** Something that the user is told about. `code` picks the wording, and `message` is detail in English. */
export class Refusal extends Error {
  /** @param {{code: Code, message?: string, point?: string | null, number?: number | null}} facts */
  constructor({ code, message = "", point = null, number = null }) {
    super(message);
    this.code = code;
    this.point = point;
    this.number = number;
  }
}

/** @type {(error: unknown, code: Code) => boolean} */
export const isRefusal = (error, code) => error instanceof Refusal && error.code === code;

/** @typedef {Record<string, string | number | null | undefined>} Query Empty values are left out. */

/** @type {(path: string, query?: Query) => string} */
export function route(path, query = {}) {
  const url = new URL(`api/${path}`, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value || value === 0) url.searchParams.set(name, String(value));
  }
  return url.href;
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object} [body] A blob is sent as it is, anything else as JSON.
 */
async function request(method, url, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(url, {
    method,
    headers: isJson ? { "content-type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Refusal({ code: "offline" });
  });
  if (response.ok) return response;
  throw new Refusal(await response.json().catch(() => ({ code: "invalid", message: response.statusText })));
}

/** @type {(url: string) => Promise<Blob>} */
export const fetchFile = async (url) => (await request("GET", url)).blob();

/** @type {(method: string, url: string, body?: object) => Promise<any>} */
export const call = async (method, url, body) => (await request(method, url, body)).json();

/** @type {(game: Wire.NewGame) => Promise<Wire.Opened>} */
export const createGame = (game) => call("POST", route("games"), game);

/** @type {(study: Wire.NewStudy) => Promise<Wire.Opened>} */
export const createStudy = (study) => call("POST", route("studies"), study);

/** @type {(query: Query) => Promise<Wire.Listing>} */
export const listEntries = (query) => call("GET", route("entries", query));

/** @type {(id: string) => Promise<null>} */
export const deleteEntry = (id) => call("DELETE", route(`entries/${id}`));

/**
 * The rule and size stand in for what the file does not state.
 * @type {(file: Blob, query: {name: string, rule: string, size: string, encoding: string}) => Promise<Wire.Imported>}
 */
export const importFile = (file, query) => call("POST", route("import", query), file);

/** @typedef {{format: string, encoding: string, node: number}} FileQuery */

/**
 * What the format cannot hold.
 * @type {(id: string, query: FileQuery) => Promise<Wire.Warning[]>}
 */
export const listLosses = (id, query) => call("GET", route(`entries/${id}/losses`, query));

/** @type {(id: string, query: FileQuery) => Promise<Blob>} */
export const exportFile = (id, query) => fetchFile(route(`entries/${id}/file`, query));

/** @type {(line: Wire.Line) => Promise<Wire.Explored>} */
export const explore = (line) => call("POST", route("explore"), line);

/** @type {(after?: number) => Promise<Wire.Puzzle | null>} */
export const nextPuzzle = (after) => call("GET", route("puzzles/next", { after }));

/** @type {(id: number, moves: string[]) => Promise<Wire.PuzzleVerdict>} */
export const tryPuzzle = (id, moves) => call("POST", route(`puzzles/${id}`), { moves });
