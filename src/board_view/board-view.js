// The board: a component that takes an element and a state, and knows no rules.
// It imports nothing, because the tournament report inlines it.

/**
 * @typedef {string} Point Such as "h8". a1 is at the bottom left, and in Reversi at the top left.
 * @typedef {"black" | "white"} Side
 * @typedef {"double-three" | "double-four" | "overline"} Foul
 * @typedef {"circle" | "square" | "triangle" | "cross"} Shape
 * @typedef {{point: Point, side: Side, number?: number | null}} Stone
 *
 * @typedef {object} BoardState Everything on show. What is left out is not drawn.
 * @property {string} size Such as "15x15".
 * @property {"gomoku" | "reversi"} [game] Reversi has discs in squares, and a disc that changes side turns over.
 * @property {Stone[]} [stones]
 * @property {boolean} [numbers] Whether stones show their numbers.
 * @property {boolean} [coordinates]
 * @property {Point | null} [last] The last move.
 * @property {Point[]} [five] The winning row.
 * @property {{point: Point, foul: Foul, title?: string}[]} [fouls] Forbidden points.
 * @property {{point: Point, shape: Shape}[]} [marks]
 * @property {{point: Point, text: string}[]} [labels]
 * @property {Point[] | null} [zone] Where a stone may go. The rest of the board is shaded.
 * @property {Point[]} [legal] Where a disc may go, drawn as dots.
 * @property {Point[]} [offers] Fifth moves on offer, drawn as lettered black stones.
 * @property {Stone[]} [branches] The moves that a study knows from here.
 * @property {{point: Point, text: string}[]} [candidates] An engine's moves, the best first.
 * @property {Point | null} [suggestion] A ring.
 * @property {Side | null} [placing] The stone that a click would place, shown under the pointer.
 *
 * @typedef {{point: Point, by: "mouse" | "touch" | "keys"}} Aim
 *
 * @typedef {object} BoardInput
 * @property {(point: Point) => void} onChoose A point was clicked, confirmed or entered, legal or not.
 * @property {(aim: Aim | null) => void} [onAim]
 */

const STONE_RADIUS = 0.465;
const DISC_RADIUS = 0.41;
/** Browsers space tiny type badly, so it is set this many times too large and scaled down. */
const TYPE_SCALE = 50;
const SMALLEST_TYPE_PX = 10.5;
/** With less than this between lines, signs give way to plainer and larger ones. */
const COMPACT_BELOW_PX = 30;
const LETTER_A = "a".charCodeAt(0);

/** @type {Record<Foul, string>} */
const FOUL_SIGNS = { "double-three": "3·3", "double-four": "4·4", overline: "6+" };
/** @type {Record<Shape, string>} */
const SHAPES = {
  circle: "M-.25 0a.25.25 0 1 0 .5 0a.25.25 0 1 0-.5 0",
  square: "M-.21-.21h.42v.42h-.42z",
  triangle: "M0-.28L.25.16h-.5z",
  cross: "M-.2-.2L.2.2M-.2.2L.2-.2",
};
const BRACKETS = "M-.54-.26v-.28h.28M.26-.54h.28v.28M.54.26v.28h-.28M-.26.54h-.28v-.28";
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class BoardView {
  #element;
  #input;
  #drawing = shape("svg", { "aria-hidden": "true" });
  #layers = { grid: shape("g"), discs: shape("g"), position: shape("g"), aim: shape("g") };
  /** Reversi's discs outlive a redrawing, so that their flips run to the end. @type {Map<Point, SVGElement>} */
  #discs = new Map();
  /** @type {BoardState} */
  #state = { size: "15x15" };
  /** What the grid was last drawn for. */
  #gridKey = "";
  #widthPx = 0;
  /** @type {Aim | null} */
  #aim = null;
  #touching = false;

  /**
   * @param {HTMLElement} element Its width is the board's.
   * @param {BoardState} state
   * @param {BoardInput | null} input Null for a board that is only looked at.
   */
  constructor(element, state, input = null) {
    this.#element = element;
    this.#input = input;
    addPaintsOnce();
    element.classList.add("board-view");
    this.#drawing.append(...Object.values(this.#layers));
    element.replaceChildren(this.#drawing);
    this.#widthPx = element.clientWidth;
    if (input) this.#listen();
    this.set(state);
    new ResizeObserver(([{ contentRect }]) => {
      this.#widthPx = contentRect.width;
      // New margins can change the element's height, which an observer may not do at once.
      requestAnimationFrame(() => this.#drawGrid());
    }).observe(element);
  }

  /** @param {BoardState} state Replaces the whole state. */
  set(state) {
    const before = this.#state;
    this.#state = state;
    this.#drawGrid();
    this.#drawDiscs();
    this.#layers.position.replaceChildren(...position(state));
    const moved = before.last !== state.last || before.placing !== state.placing;
    const isStale = before.size !== state.size || (moved && this.#aim?.by === "touch");
    if (isStale) this.#aimAt(null);
    else this.#drawAim();
  }

  /** Chooses the point that is aimed at, as a second tap on it would. */
  confirm() {
    if (this.#aim) this.#choose(this.#aim.point);
  }

  #drawGrid() {
    const { size, game, coordinates = false } = this.#state;
    const key = `${size} ${game} ${coordinates} ${this.#widthPx}`;
    if (key === this.#gridKey) return;
    this.#gridKey = key;
    const { width, height } = dimensions(size);
    const stepPx = (this.#widthPx || 600) / (width + 1.3);
    const isCompact = stepPx < COMPACT_BELOW_PX;
    const isReversi = game === "reversi";
    const typeSize = Math.max(isReversi ? 0.18 : 0.3, SMALLEST_TYPE_PX / stepPx);
    const near = coordinates ? 0.62 + 1.3 * typeSize : isReversi ? 0.56 : 0.7;
    const far = isCompact ? Math.min(0.65, near) : near;
    const box = [-near, 1 - height - far, width - 1 + near + far, height - 1 + near + far];
    this.#drawing.setAttribute("viewBox", box.join(" "));
    this.#element.classList.toggle("compact", isCompact);
    this.#element.classList.toggle("reversi", isReversi);
    this.#layers.grid.replaceChildren(...(isReversi ? squares(size) : grid(size)));
    if (coordinates) this.#layers.grid.append(edgeLabels(this.#state, typeSize));
  }

  #drawDiscs() {
    const { game, stones = [] } = this.#state;
    const sides = new Map(game === "reversi" ? stones.map(({ point, side }) => [point, side]) : []);
    for (const [point, element] of this.#discs) {
      if (sides.has(point)) continue;
      element.remove();
      this.#discs.delete(point);
    }
    for (const [point, side] of sides) {
      let element = this.#discs.get(point);
      if (!element) {
        const faces = [disc(DISC_RADIUS, "face dark"), disc(DISC_RADIUS, "face light")];
        element = placer(this.#state)(point, "", disc(0.48, "shadow"), ...faces);
        this.#discs.set(point, element);
        this.#layers.discs.append(element);
      }
      element.setAttribute("class", `stone ${side}`);
    }
  }

  #listen() {
    const element = this.#element;
    element.classList.add("interactive");
    element.tabIndex = 0;
    element.onpointerdown = (event) => void (this.#touching = event.pointerType === "touch");
    element.onpointermove = (event) => event.pointerType === "touch" || this.#hover(this.#pointUnder(event));
    element.onpointerleave = (event) => event.pointerType === "touch" || this.#hover(null);
    element.onclick = (event) => this.#click(this.#pointUnder(event));
    element.onkeydown = (event) => this.#press(event);
    element.onfocus = () => element.matches(":focus-visible") && this.#steer([0, 0]);
    element.onblur = () => this.#aim?.by === "keys" && this.#aimAt(null);
  }

  /** @param {MouseEvent} event */
  #pointUnder({ clientX, clientY }) {
    const screen = /** @type {SVGSVGElement} */ (this.#drawing).getScreenCTM();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(screen?.inverse());
    return pointOn(this.#state.size, Math.round(x), fromBottom(this.#state, Math.round(-y)));
  }

  /** @param {Point | null} point */
  #hover(point) {
    if (point !== (this.#aim?.point ?? null)) this.#aimAt(point ? { point, by: "mouse" } : null);
  }

  /** @param {Point | null} point */
  #click(point) {
    if (!point) return;
    const isConfirmed = this.#aim?.by === "touch" && this.#aim.point === point;
    // A finger hides the point, so a stone waits for a second tap. One that will be refused need not.
    // Reversi's squares are larger than a finger.
    const mayMiss = this.#touching && this.#state.game !== "reversi";
    if (mayMiss && !isConfirmed && this.#takesStone(point)) this.#aimAt({ point, by: "touch" });
    else this.#choose(point);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    // After a click the board has the focus, but the arrows stay the page's until Enter or Tab asks for them.
    if (step && this.#aim?.by === "keys") this.#steer(step);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (this.#aim?.by !== "keys") this.#steer([0, 0]);
    else if (!event.repeat) this.#choose(this.#aim.point);
    event.preventDefault();
  }

  /** @param {[number, number]} step */
  #steer([right, up]) {
    const { size, last } = this.#state;
    const { width, height } = dimensions(size);
    const from = this.#aim?.point ?? last ?? pointAt(Math.floor(width / 2), Math.floor(height / 2));
    const { x, y } = coordinatesOf(from);
    const row = fromBottom(this.#state, fromBottom(this.#state, y) + up);
    this.#aimAt({ point: pointOn(size, x + right, row) ?? from, by: "keys" });
  }

  /** @param {Point} point */
  #choose(point) {
    if (this.#aim?.by === "touch") this.#aimAt(null);
    this.#input?.onChoose(point);
  }

  /** @param {Point} point */
  #takesStone(point) {
    const { placing, stones = [], fouls = [], zone, legal } = this.#state;
    const isBarred = [...stones, ...fouls].some((other) => other.point === point);
    return Boolean(placing) && !isBarred && ((legal ?? zone)?.includes(point) ?? true);
  }

  /** @param {Aim | null} aim */
  #aimAt(aim) {
    this.#aim = aim;
    this.#drawAim();
    this.#input?.onAim?.(aim);
  }

  #drawAim() {
    const aim = this.#aim;
    const at = placer(this.#state);
    const shapes = [];
    if (aim && this.#takesStone(aim.point))
      shapes.push(at(aim.point, `ghost ${this.#state.placing}`, disc()));
    if (aim && aim.by !== "mouse") shapes.push(at(aim.point, "cursor", shape("path", { d: BRACKETS })));
    this.#layers.aim.replaceChildren(...shapes);
  }
}

// Points. In the drawing, one unit is the distance between lines, and the bottom left point is the origin.

/** @param {string} size */
function dimensions(size) {
  const [width, height = width] = size.split("x").map(Number);
  return { width, height };
}

/** @type {(x: number) => string} */
const columnLetter = (x) => String.fromCharCode(LETTER_A + x);

/** @type {(x: number, y: number) => Point} */
const pointAt = (x, y) => `${columnLetter(x)}${y + 1}`;

/** @type {(point: Point) => {x: number, y: number}} */
const coordinatesOf = (point) => ({ x: point.charCodeAt(0) - LETTER_A, y: Number(point.slice(1)) - 1 });

/** @type {(size: string, x: number, y: number) => Point | null} */
function pointOn(size, x, y) {
  const { width, height } = dimensions(size);
  return x >= 0 && x < width && y >= 0 && y < height ? pointAt(x, y) : null;
}

/**
 * How far up a row is drawn, and the other way round.
 * @type {(state: BoardState, y: number) => number}
 */
const fromBottom = ({ game, size }, y) => (game === "reversi" ? dimensions(size).height - 1 - y : y);

/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

// Shapes.

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Returns the function that puts shapes on a point of this board.
 * @type {(state: BoardState) => (point: Point, className: string, ...shapes: SVGElement[]) => SVGElement}
 */
function placer(state) {
  return (point, className, ...shapes) => {
    const { x, y } = coordinatesOf(point);
    const transform = `translate(${x} ${-fromBottom(state, y)})`;
    return shape("g", { class: className, "data-point": point, transform }, ...shapes);
  };
}

/** @type {(radius?: number, className?: string) => SVGElement} */
const disc = (radius = STONE_RADIUS, className = "disc") => shape("circle", { class: className, r: radius });

/** @type {(text: string, x?: number, y?: number) => SVGElement} */
function writing(text, x = 0, y = 0) {
  const transform = `translate(${x} ${y}) scale(${1 / TYPE_SCALE})`;
  return shape("text", { transform, "data-length": Math.min([...text].length, 4) }, text);
}

/** Every board in a document shares one set of gradients. */
function addPaintsOnce() {
  if (document.getElementById("board-view-black")) return;
  /** @type {(name: string, centre: Record<string, number>, stops: [number, string][]) => SVGElement} */
  const gradient = (name, centre, stops) =>
    shape(
      "radialGradient",
      { id: `board-view-${name}`, ...centre },
      ...stops.map(([offset, colour]) => shape("stop", { offset, "stop-color": colour })),
    );
  const light = { cx: 0.37, cy: 0.31, r: 0.73 };
  const paints = [
    gradient("black", light, [
      [0, "#66676b"],
      [0.42, "#26272a"],
      [1, "#09090a"],
    ]),
    gradient("white", light, [
      [0, "#ffffff"],
      [0.55, "#f3f1ec"],
      [1, "#c4c0b6"],
    ]),
    gradient("shadow", {}, [
      [0.62, "#2e1a0599"],
      [1, "#2e1a0500"],
    ]),
  ];
  document.body.append(shape("svg", { class: "board-view-paints", "aria-hidden": "true" }, ...paints));
}

/** @param {string} size */
function starPoints(size) {
  const { width, height } = dimensions(size);
  const inset = Math.min(width, height) >= 13 ? 3 : 2;
  const corners = [inset, width - 1 - inset].flatMap((x) => [inset, height - 1 - inset].map((y) => [x, y]));
  const middle = width % 2 === 1 && height % 2 === 1 ? [[(width - 1) / 2, (height - 1) / 2]] : [];
  return [...(Math.min(width, height) >= 9 ? corners : []), ...middle];
}

/** @param {string} size */
function grid(size) {
  const { width, height } = dimensions(size);
  const columns = upTo(width).map((x) => `M${x} 0V${1 - height}`);
  const rows = upTo(height).map((y) => `M0 ${-y}H${width - 1}`);
  return [
    shape("path", { class: "lines", d: [...columns, ...rows].join("") }),
    shape("rect", { class: "edge", y: 1 - height, width: width - 1, height: height - 1 }),
    ...starPoints(size).map(([x, y]) => shape("circle", { class: "star", cx: x, cy: -y, r: 0.09 })),
  ];
}

/** @param {string} size */
function squares(size) {
  const { width, height } = dimensions(size);
  const columns = upTo(width + 1).map((x) => `M${x - 0.5} .5v${-height}`);
  const rows = upTo(height + 1).map((y) => `M-.5 ${0.5 - y}h${width}`);
  const stars = [1.5, width - 2.5].flatMap((cx) => [-1.5, 2.5 - height].map((cy) => ({ cx, cy })));
  return [
    shape("rect", { class: "baize", x: -0.5, y: 0.5 - height, width, height }),
    shape("path", { class: "lines", d: [...columns, ...rows].join("") }),
    ...stars.map((centre) => shape("circle", { class: "star", r: 0.06, ...centre })),
  ];
}

/** @type {(state: BoardState, typeSize: number) => SVGElement} */
function edgeLabels(state, typeSize) {
  const { width, height } = dimensions(state.size);
  const offset = (state.game === "reversi" ? 0.56 : 0.52) + 0.66 * typeSize;
  const letters = upTo(width).map((x) => writing(columnLetter(x), x, offset));
  const numbers = upTo(height).map((y) => writing(String(y + 1), -offset, -fromBottom(state, y)));
  return shape("g", { class: "coordinates", "font-size": typeSize * TYPE_SCALE }, ...letters, ...numbers);
}

/**
 * One sheet over the whole board, with a hole for each point of the zone. Stones lie above it.
 * @type {(size: string, zone: Point[], stones: Stone[]) => SVGElement}
 */
function shade(size, zone, stones) {
  const { width, height } = dimensions(size);
  const open = new Set(zone);
  // A stone beside the zone gets a hole too, or a square zone would look moth-eaten.
  const isBesideZone = (/** @type {Stone} */ { point }) => {
    const { x, y } = coordinatesOf(point);
    return [-1, 0, 1].some((right) => [-1, 0, 1].some((up) => open.has(pointAt(x + right, y + up))));
  };
  const holes = new Set([...zone, ...stones.filter(isBesideZone).map((stone) => stone.point)]);
  const cutOut = [...holes].map(coordinatesOf).map(({ x, y }) => `M${x - 0.5} ${-y - 0.5}h1v1h-1z`);
  const sheet = `M-3 3V${-height - 3}H${width + 3}V3z`;
  return shape("path", { class: "shade", d: sheet + cutOut.join(""), "data-zone": zone.join(" ") });
}

/**
 * Everything above the grid, from the bottom up.
 * @param {BoardState} state
 */
function position(state) {
  const { stones = [], marks = [], labels = [], candidates = [] } = state;
  const at = placer(state);
  const sides = new Map(stones.map(({ point, side }) => [point, side]));
  const annotated = new Set([...marks, ...labels].map(({ point }) => point));
  const shapes = state.zone ? [shade(state.size, state.zone, stones)] : [];

  for (const { point, side, number } of stones) {
    const isLast = point === state.last;
    // A Reversi disc lies in a layer of its own, so only what is written on it goes here.
    const stone =
      state.game === "reversi"
        ? at(point, `on-disc ${side}`)
        : at(point, `stone ${side}`, disc(0.56, "shadow"), disc());
    stone.classList.toggle("last", isLast);
    if (annotated.has(point)) stone.classList.add("annotated");
    else if (state.numbers && number) stone.append(writing(String(number)));
    else if (isLast) stone.append(disc(0.13, "dot"));
    shapes.push(stone);
  }
  for (const point of state.legal ?? []) shapes.push(at(point, "legal", disc(0.12)));
  for (const point of state.five ?? []) shapes.push(at(point, "five", disc()));
  for (const { point, side } of state.branches ?? []) shapes.push(at(point, `branch ${side}`, disc(0.2)));
  for (const { point, foul, title = foul } of state.fouls ?? []) {
    const signs = [disc(0.4), writing(FOUL_SIGNS[foul]), shape("path", { d: SHAPES.cross })];
    shapes.push(at(point, "forbidden", shape("title", {}, title), ...signs));
  }
  for (const [index, point] of (state.offers ?? []).entries()) {
    shapes.push(at(point, "offer black", disc(0.43), writing(columnLetter(index).toUpperCase())));
  }
  for (const { point, shape: name } of marks) {
    shapes.push(
      at(point, `mark ${name} on-${sides.get(point) ?? "wood"}`, shape("path", { d: SHAPES[name] })),
    );
  }
  for (const { point, text } of labels) {
    const backing = sides.has(point) ? [] : [disc(0.42, "backing")];
    shapes.push(at(point, `label on-${sides.get(point) ?? "wood"}`, ...backing, writing(text)));
  }
  if (state.suggestion) shapes.push(at(state.suggestion, "suggestion", disc(0.38)));
  for (const [rank, { point, text }] of candidates.entries()) {
    shapes.push(at(point, rank === 0 ? "candidate best" : "candidate", disc(), writing(text)));
  }
  return shapes;
}
