import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Black could have made five at l8, and played o1. */
const MISSED_WIN = "#moves=h8g8i8b2j8c2a15d2k8e2o1f2";

test("a tree is walked by mouse and keys, and promoted, deleted and undone", async (t) => {
  const { server, open } = await stage(t, browser);
  const board = await open("#moves=h8h9i8i9");
  await board.press("first", "next");
  await board.keys("ArrowRight");
  await board.has(".stone", "h8 h9");
  await board.play("a1 a2");
  await board.keys("ArrowUp End");
  await board.has(".stone", "h8 h9 i8 i9");
  await board.page.click(".fork >> text=a1");
  await board.has(".stone", "h8 h9 a1");
  await board.press("promote");
  await eventually(() => server.stored(), ["h8 h9 a1 a2"]);
  await board.keys("Delete");
  await board.answer("Delete");
  await eventually(() => server.stored(), ["h8 h9 i8 i9"]);
  await board.keys("Control+z");
  await board.has(".stone", "h8 h9 a1");
  await board.press("last");
  await board.has(".stone", "h8 h9 a1 a2");
  await board.page.waitForTimeout(500);
  await board.reload();
  await board.has(".stone", "h8 h9 a1 a2");
});

test("undo and delete act on what the user did last, though the server has yet to answer it", async (t) => {
  const { server, context, open } = await stage(t, browser);
  let delivery = Promise.resolve();
  await context.routeWebSocket(/socket/, (page) => {
    page.connectToServer().onMessage((message) => delivery.then(() => page.send(message)));
  });
  async function beforeAnyAnswer(act) {
    let deliver;
    delivery = new Promise((resolve) => (deliver = resolve));
    await act();
    deliver();
  }
  const board = await open("#moves=h8h9");

  await beforeAnyAnswer(async () => {
    await board.click("a1");
    await board.keys("Control+z");
    await board.click("b2");
  });
  await board.has(".stone", "h8 h9 b2");

  await beforeAnyAnswer(() => board.keys("ArrowLeft Delete"));
  await board.shows("#question", /h9/);

  await beforeAnyAnswer(async () => {
    await board.answer("Delete");
    await eventually(() => server.stored(), ["h8"]);
    await board.keys("Control+z");
  });
  await eventually(() => server.stored(), ["h8 h9 b2"]);
});

test("comments, labels and marks stay with their node", async (t) => {
  const board = await (await stage(t, browser)).open("#moves=h8h9");
  await board.page.check("[name=tool][value=label]");
  await board.click("a1");
  await board.has(".label", "a1");
  await board.page.fill("#label-text", "<b>好");
  await board.click("b2");
  await board.has(".label", "a1 b2");
  await board.page.check("[name=tool][value=triangle]");
  await board.click("h8");
  await board.page.fill("#comment", "<i>only</i> move");
  await board.press("previous");
  await eventually(() => board.page.inputValue("#comment"), "");
  await board.has(".label, .mark", "");
  await board.reload();
  await board.press("last");
  await eventually(() => board.page.inputValue("#comment"), "<i>only</i> move");
  assert.deepEqual(await board.page.locator("#board .label").allTextContents(), ["A", "<b>好"]);
  await board.has(".mark.triangle", "h8");
});

test("a transposition and a mirror image are recognised", async (t) => {
  const board = await (await stage(t, browser)).open("#moves=h8h9j9");
  await board.press("first");
  await board.has(".stone", "");
  await board.play("j9 h9 h8");
  await board.shows("#twins", "Transpositionh8 h9 j9");
  await board.press("first");
  await board.has(".stone", "");
  await board.play("h8 h7 j7");
  await board.page.click("#twins >> text=h8 h9 j9");
  await board.has(".stone", "h8 h9 j9");
  await board.shows("#twins", /Mirror imageh8 h7 j7/);
});

test("a move in Study never changes the game", async (t) => {
  const { server, open } = await stage(t, browser);
  const board = await open();
  await board.newGame();
  await board.play("h8 h9");
  await board.press("tab-study");
  await eventually(() => board.page.isDisabled("#delete-move"), true);
  await board.play("i8");
  await board.press("tab-play");
  await board.has(".stone", "h8 h9");
  await board.play("a1");
  assert.deepEqual(await server.stored(), ["h8 h9 a1"]);
});

test("a position is set up, linked, analysed and played on by the side to move", async (t) => {
  const { open } = await stage(t, browser);
  const first = await open("#moves=c3");
  await first.press("set-up");
  await first.page.selectOption("#setup-rule", "standard");
  await first.page.selectOption("#setup-size", "9x9");
  await first.play("d3 e3 f3");
  await first.press("brush-white", "turn-black");
  await first.play("b3");
  await first.press("tab-study");
  await first.answer("Cancel");
  await first.press("setup-done");
  await first.shows("#rule-name", "Standard · 9×9");
  await first.press("analyse");
  await first.has(".candidate.best", "g3");
  await first.shows(".candidate.best", "W1");

  await first.press("files");
  const second = await open(new URL(await first.page.inputValue("#link")).hash);
  await second.has(".stone.black", "c3 d3 e3 f3");
  await second.newGame({ opponents: "computer", colour: "white" });
  await second.page.goBack();
  await second.press("play-from-here", "start");
  await second.shows("#status", "Your move");
  await second.play("g3");
  await second.has(".five", "c3 d3 e3 f3 g3");
});

test("a slow click on a row of analysis plays the move that was pressed", async (t) => {
  const board = await (await stage(t, browser)).open("#moves=h8h9i9");
  await board.press("analyse");
  await board.shows("#depth", /depth/);
  await board.page.hover("#candidates button");
  await board.page.evaluate(() =>
    addEventListener(
      "pointerdown",
      ({ target }) => (window.pressed = target.querySelector("strong").textContent),
    ),
  );
  await board.page.mouse.down();
  const depth = await board.text("#depth");
  await eventually(async () => (await board.text("#depth")) !== depth, true);
  await board.page.mouse.up();
  await board.has(".last", await board.page.evaluate("pressed"));
});

test("a review is stored, and its better move is played for the side that erred", async (t) => {
  const board = await (await stage(t, browser)).open(MISSED_WIN);
  await board.press("review-line");
  await board.page.waitForSelector("#graph .blunder");
  await board.reload();
  await board.page.click("#moves >> text=o1??");
  await board.shows("#review-remarks", /Blunder: l8 was better\./);
  await board.has(".suggestion", "l8");
  await board.click("l8");
  await board.has(".last.black", "l8");
  await board.shows("#status", "Black wins with five in a row");
});

test("a missed win becomes a puzzle, which the board judges", async (t) => {
  const board = await (await stage(t, browser)).open("#moves=h8a1i8a3j8a5o15k8");
  await board.press("puzzles");
  await board.shows("#question", /no puzzles yet/);
  await board.answer("Close");
  await board.press("review-line");
  await board.page.waitForSelector("#graph .mark");
  await board.press("puzzles");
  await board.shows("#status", "Black to play and win");
  await board.click("o1");
  await board.shows("#status", /Try another move/);
  await board.press("puzzle-solution");
  await board.has(".suggestion", /^[gk]8$/);
  // Either open four wins, so the one that was not suggested must count too.
  const [suggested] = await board.points(".suggestion");
  await board.play(suggested === "g8" ? "k8" : "g8");
  await board.shows("#status", /Right|Solved/);
  if ((await board.text("#status")) !== "Solved") {
    const taken = await board.points(".stone");
    await board.play(
      (suggested === "g8" ? ["g8", "l8"] : ["f8", "k8"]).find((point) => !taken.includes(point)),
    );
  }
  await board.shows("#status", "Solved");
  await board.shows("#puzzle-count", "1 of 1 solved");
});

test("the explorer counts games up to symmetry, and opens them", async (t) => {
  const { server, open } = await stage(t, browser);
  const game = (name, result, moves) => `(;GM[4]FF[4]SZ[15]PB[${name}]RE[${result}];B[hh]${moves})`;
  const games = [
    game("Ann", "B+R", ";W[hg];B[ig]"),
    game("Bo", "W+R", ";W[hi];B[ii]"),
    game("Cy", "B+R", ";W[hg];B[hf]"),
  ];
  await server.call("import?name=three.sgf&rule=freestyle&size=15x15", games.join(""));
  const board = await open("#moves=h8h9");
  await board.press("tab-explore");
  await board.shows("#explored-moves", /^[gi]9250%50%h101100%$/);
  await board.page.click("#explored-moves >> text=h10");
  await board.has(".stone", "h8 h9 h10");
  await board.shows("#explored-games", "Cy – WhiteBlack wins by resignation");
  await board.page.click("#explored-games button");
  await board.shows("#first-name", "Cy");
});
