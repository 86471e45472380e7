// Replays the games of a tournament report. Engines' text only ever goes into text nodes.

/** @typedef {[ms: number, depth: number | null, score: number | null, mate: number | null]} Thought */
/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string} black
 * @property {string} white
 * @property {"black" | "white" | null} winner
 * @property {string} reason
 * @property {number[]} stones column, row, column, row and so on
 * @property {Thought[]} thoughts one for each move after the opening
 */

/** A longer list makes browsers slow; the filter reaches the rest. */
const MAX_LISTED = 1000;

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

/** @type {Game[]} */
const games = JSON.parse(byId("games", HTMLScriptElement).text);
const board = byId("board", SVGSVGElement);
const list = byId("list", HTMLSelectElement);
const filter = byId("filter", HTMLInputElement);
const slider = byId("ply", HTMLInputElement);
const width = Number(board.dataset.width);
const height = Number(board.dataset.height);
/** @type {Game | undefined} */
let current;

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/** @param {number} column */
const letter = (column) => String.fromCharCode(97 + column);

/** Row 1 is at the bottom. @param {number} row */
const rowY = (row) => height - 1 - row;

function drawGrid() {
  board.setAttribute("viewBox", `-1.3 -0.7 ${width + 1} ${height + 1}`);
  for (let x = 0; x < width; x++) {
    draw(board, "path", { d: `M${x} 0v${height - 1}` });
    draw(board, "text", { x, y: height - 0.15 }, letter(x));
  }
  for (let row = 0; row < height; row++) {
    draw(board, "path", { d: `M0 ${row}h${width - 1}` });
    draw(board, "text", { x: -0.85, y: rowY(row) }, String(row + 1));
  }
  return draw(board, "g", { id: "stones" });
}

const stoneLayer = drawGrid();

/** @param {Game} game */
function describe(game) {
  const result = game.winner ? `${game[game.winner]} won` : "draw";
  return `${game.number}. ${game.black} – ${game.white}: ${result} (${game.reason})`;
}

/** @param {Thought | undefined} thought */
function describeThought(thought) {
  if (!thought) return "opening";
  const [ms, depth, score, mate] = thought;
  const parts = [`${ms} ms`];
  if (depth !== null) parts.push(`depth ${depth}`);
  if (score !== null) parts.push(`score ${score}`);
  if (mate !== null) parts.push(`${mate < 0 ? "loses" : "wins"} in ${Math.abs(mate)}`);
  return parts.join(", ");
}

function showPosition() {
  if (!current) return;
  const count = slider.valueAsNumber;
  const names = [];
  stoneLayer.replaceChildren();
  for (let index = 0; index < count; index++) {
    const [x = 0, row = 0] = current.stones.slice(2 * index, 2 * index + 2);
    const colour = index % 2 ? "white" : "black";
    const stone = draw(stoneLayer, "g", { class: index === count - 1 ? `${colour} last` : colour });
    draw(stone, "circle", { cx: x, cy: rowY(row), r: 0.46 });
    draw(stone, "text", { x, y: rowY(row) }, String(index + 1));
    names.push(letter(x) + (row + 1));
  }
  const openingLength = current.stones.length / 2 - current.thoughts.length;
  const thought = describeThought(current.thoughts[count - 1 - openingLength]);
  byId("move", HTMLElement).textContent = count ? `${count}. ${names.at(-1)}: ${thought}` : "Empty board";
  byId("position", HTMLElement).textContent = names.join("");
}

/** @param {number} number */
function showGame(number) {
  current = games.find((game) => game.number === number) ?? games[0];
  if (!current) return;
  list.value = String(current.number);
  byId("players", HTMLElement).textContent = describe(current);
  slider.max = String(current.stones.length / 2);
  slider.value = slider.max;
  showPosition();
}

function showList() {
  const wanted = filter.value.trim().toLowerCase();
  const found = games.filter((game) => describe(game).toLowerCase().includes(wanted));
  const listed = found.slice(0, MAX_LISTED);
  list.replaceChildren(...listed.map((game) => new Option(describe(game), String(game.number))));
  byId("count", HTMLElement).textContent = `${listed.length} of ${games.length} games listed`;
}

/** @param {number} moves */
function step(moves) {
  slider.valueAsNumber += moves;
  showPosition();
}

const showLinkedGame = () => showGame(Number(location.hash.slice(1)));

filter.addEventListener("input", showList);
list.addEventListener("change", () => location.replace(`#${list.value}`));
slider.addEventListener("input", showPosition);
byId("back", HTMLElement).addEventListener("click", () => step(-1));
byId("forward", HTMLElement).addEventListener("click", () => step(1));
window.addEventListener("hashchange", showLinkedGame);
window.addEventListener("keydown", (event) => {
  if (event.target instanceof HTMLInputElement || event.altKey) return;
  if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
  event.preventDefault();
  step(event.key === "ArrowLeft" ? -1 : 1);
});
showList();
showLinkedGame();
