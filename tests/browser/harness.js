// A real server and a real Chromium, and a board to act on as a user would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const PROGRAM = process.env.FIVEFOLD ?? join(TARGET, "debug", "fivefold");
const PATIENCE_MS = 45_000;
const DRAWN = "#app[data-view]";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export function launchBrowser() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert.ok(executablePath, "put chromium on PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Server {
  #folder = mkdtempSync(join(tmpdir(), "fivefold-"));
  #port = "0";

  #command;

  /** `command` is "play" or "serve". */
  constructor(command = "play") {
    this.#command = command;
  }

  /** Makes an administrator on the command line, and gives their password. */
  addAdministrator(name) {
    return String(execFileSync(PROGRAM, ["admin", name, "--data", this.#folder]))
      .trim()
      .split(/\s/)
      .at(-1);
  }

  /** A second start takes the same port and games. */
  async start() {
    const storage = this.#command === "play" ? ["--no-open", "--games"] : ["--data"];
    const options = [this.#command, "--port", this.#port, ...storage, this.#folder];
    this.process = spawn(PROGRAM, options, { stdio: ["ignore", "pipe", "inherit"] });
    const [greeting] = await once(createInterface(this.process.stdout), "line");
    this.url = greeting.match(/http:\S+/)[0];
    this.#port = new URL(this.url).port;
    return this;
  }

  async stop() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async call(route, body) {
    const sent =
      typeof body === "string"
        ? { body }
        : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const response = await fetch(`${this.url}api/${route}`, body && { method: "POST", ...sent });
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  }

  /** The moves of every listed game and study, sorted. */
  async stored() {
    const { entries } = await this.call("entries");
    return entries.map(({ line }) => line.moves.join(" ")).sort();
  }

  /** Starts a game for two people with a clock that the form does not offer, and gives its fragment. */
  async timedGame(totalMs) {
    const person = { level: null, name: null };
    const line = { rule: "freestyle", size: "15x15", setup: null, moves: [] };
    const limit = { totalMs, incrementMs: 0 };
    const { id } = await this.call("games", { line, opening: "free", first: person, second: person, limit });
    return `#game=${id}`;
  }

  async dispose() {
    await this.stop();
    rmSync(this.#folder, { recursive: true });
  }
}

/** Retries until `read` gives the expected value, or text that matches the expected pattern. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const actual = await read();
    try {
      return expected instanceof RegExp ? assert.match(actual, expected) : assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(25);
  }
}

export class Board {
  constructor(page) {
    this.page = page;
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  shows(selector, expected) {
    return eventually(() => this.text(selector), expected);
  }

  points(selector) {
    return this.page.$eval(
      "#board",
      (board, wanted) => [...board.querySelectorAll(wanted)].map((mark) => mark.dataset.point),
      selector,
    );
  }

  /** `expected` is the points, such as "h8 h9", or a pattern for that. */
  has(selector, expected) {
    return eventually(async () => (await this.points(selector)).join(" "), expected);
  }

  async press(...ids) {
    for (const id of ids) await this.page.click(`#${id}`);
  }

  /** Where a point is on the screen, measured from the grid's drawn outline. */
  locate(point) {
    return this.page.$eval(
      "#board",
      (board, [column, row]) => {
        const squares = board.querySelector(".baize")?.getBoundingClientRect();
        if (squares)
          return [
            squares.x + ((column + 0.5) * squares.width) / 8,
            squares.y + ((row + 0.5) * squares.width) / 8,
          ];
        const lines = board.querySelector(".lines");
        const { left, bottom, width } = lines.getBoundingClientRect();
        const step = width / lines.getBBox().width;
        return [left + column * step, bottom - row * step];
      },
      [point.charCodeAt(0) - 97, point.slice(1) - 1],
    );
  }

  /** Answers the question on show. */
  async answer(text) {
    await this.page.locator("#answers").getByText(text, { exact: true }).click();
  }

  async keys(names) {
    for (const name of names.split(" ")) await this.page.keyboard.press(name);
  }

  async seconds(clock) {
    const [minutes, seconds] = (await this.text(`#${clock}-clock`)).split(":").map(Number);
    return minutes * 60 + seconds;
  }

  get fragment() {
    return new URL(this.page.url()).hash;
  }

  /** The file's bytes. If the page says that the format cannot hold everything, it is saved anyway. */
  async save(format) {
    const download = this.page.waitForEvent("download");
    await this.press("files");
    await this.page.click(`[data-format=${format}]`);
    const question = this.page.getByText("Save anyway");
    let hasBegun = false;
    download.then(() => (hasBegun = true));
    await eventually(async () => hasBegun || question.isVisible(), true);
    if (!hasBegun) await question.click();
    const contents = readFileSync(await (await download).path());
    await this.keys("Escape");
    return contents;
  }

  async click(point) {
    await this.page.mouse.click(...(await this.locate(point)));
  }

  async tap(point) {
    await this.page.touchscreen.tap(...(await this.locate(point)));
  }

  async play(moves) {
    for (const point of moves.split(" ")) {
      await this.click(point);
      await this.has(".stone", new RegExp(`\\b${point}\\b`));
    }
  }

  /** Fills in the open new-game form, and sends it. */
  async choose(choices) {
    for (const [name, value] of Object.entries(choices)) {
      const field = `#new-game-form [name=${name}]`;
      if (["opponents", "colour", "stakes", "visibility"].includes(name))
        await this.page.check(`${field}[value=${value}]`);
      else if (["minutes", "seconds"].includes(name)) await this.page.fill(field, value);
      else await this.page.selectOption(field, value);
    }
    await this.press("start");
  }

  async newGame(choices = {}) {
    const before = this.fragment;
    await this.press("new-game");
    await this.choose({ opponents: "people", ...choices });
    await eventually(() => this.fragment !== before, true);
  }

  async openFile(name, contents) {
    await this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector(DRAWN);
  }
}

/** A server for one test, and browser profiles to visit it with. The test fails if any page throws. */
export async function venue(test, browser, command) {
  const server = await new Server(command).start();
  const [contexts, errors] = [[], []];
  test.after(async () => {
    for (const context of contexts) await context.close();
    await server.dispose();
    assert.deepEqual(errors, []);
  });
  async function profile(device = DESKTOP) {
    const context = await browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...device });
    contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => errors.push(error.error()));
    async function open(fragment = "") {
      const page = await context.newPage();
      await page.goto(server.url + fragment);
      await page.waitForSelector(DRAWN);
      return new Board(page);
    }
    return { context, open };
  }
  return { server, profile };
}

/** `fivefold play`, and one browser profile. */
export async function stage(test, browser, device = DESKTOP) {
  const { server, profile } = await venue(test, browser, "play");
  return { server, ...(await profile(device)) };
}
