// Every call to the server.

const ANSWER_TIMEOUT_MS = 15_000;

/** Something that the user is told about. `code` picks the wording. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} [detail]
   */
  constructor(code, detail = "") {
    super(detail);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A blob is sent as it is, anything else as JSON.
 */
async function call(method, path, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(`api/${path}`, {
    method,
    headers: isJson ? { "content-type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
    signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
  }).catch(() => {
    throw new Refusal("offline");
  });
  if (response.ok) return response;
  const { code, message } = await response.json().catch(() => ({}));
  throw new Refusal(code ?? "failed", message ?? response.statusText);
}

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
const callForJson = async (method, path, body) => (await call(method, path, body)).json();

/**
 * Judges a line. If `fresh`, its last move is being made now, and is refused if it is forbidden.
 * @type {(line: Line, fresh: boolean) => Promise<Verdict>}
 */
export const judge = (line, fresh) => callForJson("POST", "judge", { line, fresh });

/**
 * Reads a file's games. The rule and size stand in for what it does not state.
 * @type {(file: Blob, rule: Rule, size: Size) => Promise<Sheet[]>}
 */
export const importGames = (file, rule, size) => callForJson("POST", `import/${rule}/${size}`, file);

/** @type {(sheet: Sheet, format: "psq" | "sgf" | "txt") => Promise<string>} */
export const exportGame = async (sheet, format) => (await call("POST", `export/${format}`, sheet)).text();

/** @type {() => Promise<ListedGame[]>} */
export const listGames = () => callForJson("GET", "games");

/** @type {(id: string) => Promise<SavedGame>} */
export const loadGame = (id) => callForJson("GET", `games/${id}`);

/** @type {(saved: SavedGame) => Promise<unknown>} */
export const saveGame = (saved) => call("POST", "games", saved);

/** @type {(id: string) => Promise<unknown>} */
export const deleteGame = (id) => call("DELETE", `games/${id}`);

/**
 * Runs one search. Aborting stops it, silences it and resolves the promise.
 *
 * Each search has its own WebSocket: closing it is the signal to stop, and, unlike long requests,
 * sockets do not use up the six connections that a browser shares between all tabs.
 * @param {Line} line
 * @param {Job} job
 * @param {AbortSignal} signal
 * @param {(update: Update) => void} onUpdate
 * @returns {Promise<void>}
 */
export function search(line, job, signal, onUpdate) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(new URL("api/search", location.href.replace(/^http/, "ws")));
    signal.addEventListener("abort", () => {
      resolve();
      if (socket.readyState === WebSocket.OPEN) socket.close();
    });
    socket.onopen = () => (signal.aborted ? socket.close() : socket.send(JSON.stringify({ line, job })));
    socket.onclose = () => reject(new Refusal("no-engine"));
    socket.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      if (update.kind === "done") resolve();
      else if (update.kind === "error") reject(new Refusal(update.code, update.message));
      else if (!signal.aborted) onUpdate(update);
    };
  });
}

/** Runs at most one search, and starts another only when its subject changes. */
export class SearchSlot {
  /** @type {string | null} */
  #subject = null;
  #controller = new AbortController();

  /**
   * @param {string | null} subject Null stops the search.
   * @param {(signal: AbortSignal) => void} start
   * @returns {boolean} Whether the subject changed.
   */
  follow(subject, start) {
    if (subject === this.#subject) return false;
    this.#subject = subject;
    this.#controller.abort();
    this.#controller = new AbortController();
    if (subject !== null) start(this.#controller.signal);
    return true;
  }
}
