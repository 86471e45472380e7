// Lists and replays the games of a tournament report. Engines' text only ever goes into text nodes.
// The page puts board-view.js before this script.

/* global BoardView */

/** @typedef {"black" | "white"} Colour */
/** @typedef {[ms: number, depth: number | null, score: number | null, mate: number | null]} Thought */
/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string} black
 * @property {string} white
 * @property {Colour | null} winner
 * @property {string} ending
 * @property {boolean} isForfeit
 * @property {string} reason
 * @property {string} stones Such as "h8i9".
 * @property {[mover: Colour, turned: string][]} [turns] In Reversi, one for each disc placed.
 * @property {Thought[]} thoughts One for each move after the opening.
 * @property {string[]} five
 * @property {string | null} fault An illegal or a forbidden move.
 * @property {[stones: number, words: string][]} decisions
 * @property {string[]} offers
 */

/** A longer list makes browsers slow; the filters reach the rest. */
const MAX_LISTED = 1000;
const STONES_BEFORE_OFFERS = 4;
/** @type {Colour[]} */
const COLOURS = ["black", "white"];
/** @type {Record<string, Colour>} */
const REVERSI_START = { d4: "white", e5: "white", d5: "black", e4: "black" };

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the report lacks #${id}`);
  return element;
}

/** @param {string} id */
const part = (id) => byId(id, HTMLElement);

/** @param {string} tag @param {string} textContent */
const textElement = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });

/** @type {Game[]} */
const games = JSON.parse(byId("games", HTMLScriptElement).text);
const size = part("board").dataset.size ?? "";
const kind = part("board").dataset.game === "reversi" ? "reversi" : "gomoku";
const board = new BoardView(part("board"), { game: kind, size });
const slider = byId("ply", HTMLInputElement);
const graph = byId("graph", SVGSVGElement);
const filters = {
  engine: byId("engine", HTMLSelectElement),
  result: byId("result", HTMLSelectElement),
  ending: byId("ending", HTMLSelectElement),
  words: byId("filter", HTMLInputElement),
};
/** @type {Game | undefined} */
let current;

/** @param {string} text @returns {string[]} */
const pointsIn = (text) => text.match(/[a-z]\d+/g) ?? [];
/** @param {Game} game */
const pointsOf = (game) => pointsIn(game.stones);
/** @param {Game} game @param {number} index */
const colourOf = (game, index) => game.turns?.[index]?.[0] ?? COLOURS[index % 2];
/** @param {Game} game */
const resultOf = (game) => (game.winner ? `${game[game.winner]} won as ${game.winner}` : "Draw");

// The list

/** @param {Game} game @param {string} engine The results "won" and "lost" are this engine's. */
function resultsOf(game, engine) {
  if (!game.winner) return ["draw"];
  return [game.winner, game[game.winner] === engine ? "won" : "lost"];
}

/** @param {Game} game */
const endingsOf = (game) => (game.isForfeit ? [game.ending, "forfeit"] : [game.ending]);

/** @param {Game} game */
function passesFilters(game) {
  const [engine, result, ending] = [filters.engine.value, filters.result.value, filters.ending.value];
  const text = [game.number, game.black, game.white, game.reason, ...endingsOf(game)].join(" ");
  return (
    (!engine || game.black === engine || game.white === engine) &&
    (!result || resultsOf(game, engine).includes(result)) &&
    (!ending || endingsOf(game).includes(ending)) &&
    text.toLowerCase().includes(filters.words.value.trim().toLowerCase())
  );
}

/** @param {HTMLSelectElement} select @param {Record<string, string>} labels By value. */
function setOptions(select, labels) {
  const chosen = select.value;
  const options = Object.entries(labels).map(([value, label]) => new Option(label, value));
  select.replaceChildren(new Option("any", ""), ...options);
  select.value = chosen in labels ? chosen : "";
}

function showResultOptions() {
  /** @type {Record<string, string>} */
  const ofEngine = filters.engine.value ? { won: "its wins", lost: "its losses" } : {};
  setOptions(filters.result, { ...ofEngine, draw: "draws", black: "black won", white: "white won" });
}

/** @param {Game} game */
function listEntry(game) {
  const link = Object.assign(document.createElement("a"), { href: `#${game.number}` });
  link.append(`${game.number}. ${game.black} – ${game.white}`);
  link.append(textElement("small", `${resultOf(game)} (${game.ending})`));
  const entry = document.createElement("li");
  entry.append(link);
  return entry;
}

function showList() {
  const found = games.filter(passesFilters);
  part("list").replaceChildren(...found.slice(0, MAX_LISTED).map(listEntry));
  const cut = found.length > MAX_LISTED ? `; the first ${MAX_LISTED} are listed` : "";
  part("count").textContent = `${found.length} of ${games.length} games${cut}`;
  markCurrentEntry();
}

function markCurrentEntry() {
  for (const link of part("list").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${current?.number}` ? "true" : null;
  }
}

// The graph

/** @param {string} className @param {string} outline */
function graphPath(className, outline) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", className);
  path.setAttribute("d", outline);
  return path;
}

/**
 * One engine's scores as black's lead, from -1 to 1. Engines have units of their own, so each is
 * scaled to its largest score in this game, and a forced end lies at the edge.
 * @param {Game} game
 * @param {Colour} colour
 */
function scoreLine(game, colour) {
  const openingLength = pointsOf(game).length - game.thoughts.length;
  const own = game.thoughts
    .map(([, , score, mate], index) => ({ move: openingLength + index + 1, score, mate }))
    .filter(({ move, score, mate }) => colourOf(game, move - 1) === colour && (score !== null || mate));
  const largest = Math.max(1, ...own.map(({ score }) => Math.abs(score ?? 0)));
  const sign = colour === "black" ? 1 : -1;
  const places = own.map(({ move, score, mate }) => {
    const lead = mate ? Math.sign(mate) : (0.85 * (score ?? 0)) / largest;
    return `${move} ${-sign * lead}`;
  });
  return graphPath(colour, places.length ? `M${places.join("L")}` : "");
}

/** @param {Game} game @param {number} count */
function showGraph(game, count) {
  const length = Math.max(1, pointsOf(game).length);
  graph.setAttribute("viewBox", `0 -1.1 ${length} 2.2`);
  const guides = graphPath("guides", `M0 0H${length}M${count} -1.1v2.2`);
  graph.replaceChildren(guides, ...COLOURS.map((colour) => scoreLine(game, colour)));
}

// The replay

/** @param {Thought} thought */
function describeThought([ms, depth, score, mate]) {
  const parts = [`${ms} ms`];
  if (depth !== null) parts.push(`depth ${depth}`);
  if (score !== null) parts.push(`its own score ${score}`);
  if (mate !== null) parts.push(`it ${mate < 0 ? "loses" : "wins"} in ${Math.abs(mate)}`);
  return parts.join(", ");
}

/** @param {Game} game @param {number} count */
function describeMove(game, count) {
  const points = pointsOf(game);
  const colour = colourOf(game, count - 1);
  const thought = game.thoughts[count - 1 - (points.length - game.thoughts.length)];
  const mover = thought ? `${game[colour]} (${colour}): ${describeThought(thought)}` : "opening";
  const decided = game.decisions.filter(([stones]) => stones === count).map(([, words]) => `Then ${words}.`);
  const passed = game.turns?.[count]?.[0] === colour ? ["Then the opponent passed."] : [];
  return [count ? `${count}. ${points[count - 1]}, ${mover}.` : "The start.", ...decided, ...passed].join(
    " ",
  );
}

/** @param {Game} game @param {string[]} points Its first moves. */
function stonesAfter(game, points) {
  if (!game.turns) {
    return points.map((point, index) => ({ point, side: colourOf(game, index), number: index + 1 }));
  }
  const discs = { ...REVERSI_START };
  for (const [index, [mover, turned]] of game.turns.slice(0, points.length).entries()) {
    for (const point of [points[index], ...pointsIn(turned)]) discs[point] = mover;
  }
  return Object.entries(discs).map(([point, side]) => ({ point, side }));
}

function showPosition() {
  if (!current) return;
  const count = slider.valueAsNumber;
  const points = pointsOf(current).slice(0, count);
  const isEnd = count === Number(slider.max);
  board.set({
    game: kind,
    size,
    coordinates: true,
    numbers: true,
    stones: stonesAfter(current, points),
    last: points.at(-1),
    five: isEnd ? current.five : [],
    marks: isEnd && current.fault ? [{ point: current.fault, shape: "cross" }] : [],
    offers: count === STONES_BEFORE_OFFERS ? current.offers : [],
  });
  showGraph(current, count);
  part("move").textContent = describeMove(current, count);
  part("position").textContent = points.join("");
}

/** @param {Game | undefined} game */
function showGame(game) {
  current = game;
  part("viewer").hidden = !game;
  markCurrentEntry();
  if (!game) return;
  part("players").replaceChildren(
    textElement("span", `Black: ${game.black}`),
    textElement("span", `White: ${game.white}`),
  );
  part("legend").replaceChildren(
    "Black's lead as seen by ",
    textElement("b", `${game.black} (solid)`, "black"),
    " and ",
    textElement("b", `${game.white} (dashed)`, "white"),
    ", each on its own scale.",
  );
  part("outcome").textContent = `Game ${game.number}. ${resultOf(game)}: ${game.reason}.`;
  const decisions = game.decisions.map(([, words]) => words).join("; ");
  part("opening").textContent = decisions && `Opening: ${decisions}.`;
  slider.max = String(pointsOf(game).length);
  part("position").style.minHeight = "";
  goTo(Infinity);
  // Or stepping back would shorten the page, and scroll the buttons from under the pointer.
  part("position").style.minHeight = `${part("position").offsetHeight}px`;
}

function showLinkedGame() {
  const wanted = location.hash.slice(1);
  showGame(wanted ? games.find((game) => String(game.number) === wanted) : games[0]);
  part("missing").hidden = Boolean(current);
  part("missing").textContent = wanted ? `This report has no game ${wanted}.` : "No game is finished yet.";
  const { top } = part("replay").getBoundingClientRect();
  const isInView = top >= 0 && slider.getBoundingClientRect().bottom <= innerHeight;
  if (wanted && !isInView) part("replay").scrollIntoView();
}

/** @param {number} count */
function goTo(count) {
  slider.valueAsNumber = Math.max(0, Math.min(count, Number(slider.max)));
  showPosition();
}

part("filters").addEventListener("input", (event) => {
  if (event.target === filters.engine) showResultOptions();
  showList();
});
slider.addEventListener("input", showPosition);
part("first").addEventListener("click", () => goTo(0));
part("back").addEventListener("click", () => goTo(slider.valueAsNumber - 1));
part("forward").addEventListener("click", () => goTo(slider.valueAsNumber + 1));
part("last").addEventListener("click", () => goTo(Infinity));
graph.addEventListener("click", (event) => {
  const { left, width } = graph.getBoundingClientRect();
  goTo(Math.round(((event.clientX - left) / width) * Number(slider.max)));
});
window.addEventListener("hashchange", showLinkedGame);
window.addEventListener("keydown", (event) => {
  const isInField = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isInField || event.altKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
  event.preventDefault();
  goTo(slider.valueAsNumber + (event.key === "ArrowLeft" ? -1 : 1));
});

const endings = [...new Set(games.flatMap(endingsOf))].sort();
setOptions(filters.ending, Object.fromEntries(endings.map((ending) => [ending, ending])));
showResultOptions();
showList();
showLinkedGame();
