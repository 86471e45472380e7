import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const decide = (board, text) => board.page.locator("#guide-buttons").getByText(text).click();
const stoneCount = async (board) => (await board.points(".stone")).length;

/** The open points, the nearest to the centre first. */
async function openPoints(board) {
  const zone = await board.page.$eval("#board", (drawing) => drawing.querySelector(".shade")?.dataset.zone);
  const taken = await board.points(".stone");
  const near = "h8 h9 i9 i8 g7 g8 h7 i7 g9 j10 f6".split(" ");
  return near.filter((point) => !taken.includes(point) && (!zone || zone.split(" ").includes(point)));
}

/** Resigns after one more move of each side, which shows that the game goes on after its opening. */
async function playOnAndResign(board) {
  await eventually(() => board.page.isVisible("#guide"), false);
  await board.shows("#status", "Your move");
  const count = await stoneCount(board);
  await board.play("o15");
  await eventually(() => stoneCount(board), count + 2);
  await board.press("resign");
  await board.page.click("#answers .primary");
  await board.shows("#status", /wins by resignation/);
}

test("Taraguchi-10 against the computer, through the ten offers and a reload", async (t) => {
  const board = await (await stage(t, browser)).open();
  // Only the player who has black after move 4 may offer ten, and the computer may take black first.
  for (let reached = false; !reached;) {
    await board.newGame({
      opponents: "computer",
      colour: "black",
      level: "1",
      rule: "renju",
      opening: "taraguchi-10",
    });
    await board.shows("#guide-text", /move 1, a black stone, on the centre point/);
    for (;;) {
      await board.shows("#status", "Your turn");
      const [text, count] = [await board.text("#guide-text"), await stoneCount(board)];
      reached = text.includes("offer ten");
      if (reached || count >= 4) break;
      if (text.includes("Place move")) await board.play((await openPoints(board))[0]);
      else await decide(board, count === 3 ? "Swap to black" : /^Stay/);
      await eventually(async () => (await board.text("#guide-text")) !== text, true);
    }
  }
  await board.shows("#pattern", /^[DI]\d+ · \w+ · \p{Script=Han}+$/u);
  await decide(board, "Offer ten moves");
  const offers = "a1 a2 a3 a4 a5 a6 b2 b3 b4 b5".split(" ");
  for (const point of offers.slice(0, 4)) await board.click(point);
  await board.has(".offer", "a1 a2 a3 a4");
  await board.reload();
  await board.has(".offer", "a1 a2 a3 a4");
  await board.shows("#guide-text", /Offer 10 points .* \(4 so far\)/);
  for (const point of offers.slice(4)) await board.click(point);
  await eventually(() => stoneCount(board), 6);
  assert.ok(offers.includes((await board.points(".stone"))[4]));
  await board.shows("#decisions", /You chose to offer ten moves\..*Beginner kept/);
  await playOnAndResign(board);
});

test("Swap2 against the computer, through the two extra stones and a reload", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ opponents: "computer", colour: "white", level: "2", opening: "swap2" });
  await decide(board, "Add two stones");
  await board.shows("#guide-text", /move 4, a white stone, anywhere/);
  await board.play((await openPoints(board))[0]);
  await board.reload();
  await board.shows("#guide-text", /move 5, a black stone, anywhere\. You lay both colours/);
  await board.play((await openPoints(board))[0]);
  await board.shows("#decisions", /You chose to add two stones\.Casual (swapped colours|did not swap)/);
  await playOnAndResign(board);
});

test("two people are led through Soosorv-8, and what the rule forbids is refused", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ rule: "renju", opening: "soosorv-8" });
  await board.shows("#status", "Player 1’s turn");
  await board.play("h8");
  assert.equal(await board.page.getAttribute(".shade", "data-zone"), "g7 g8 g9 h7 h8 h9 i7 i8 i9");
  await board.click("h10");
  await board.shows("#toast", /unshaded part/);
  await board.play("h9 h7");
  await board.shows("#pattern", "D8 · Shogetsu · 松月");
  await board.click("a1");
  await board.shows("#toast", /one of the buttons/);
  await decide(board, "Swap to black");
  await board.shows("#first-kind", "White");
  await board.play("h6");
  await decide(board, "3");
  await decide(board, "Stay black");
  await board.shows("#guide-text", /Offer 3 points/);
  for (const point of ["g8", "i7"]) await board.click(point);
  await board.shows("#toast", /^i7 is the mirror image/);
  for (const point of ["a1", "a1", "g9", "f8"]) await board.click(point);
  await board.has(".offer", "g8 g9 f8");
  await board.click("a1");
  await board.shows("#toast", /lettered points/);
  await board.play("g9 i8");
  await board.press("pass");
  await board.answer("Pass");
  await board.shows("#status", "White to move");
  await board.press("pass");
  await board.answer("Pass");
  await board.shows("#status", "Draw: both players passed");
});

test("a stone that is placed before the answer to a decision has come is not lost", async (t) => {
  const { context, open } = await stage(t, browser);
  let deliver;
  const delivery = new Promise((resolve) => (deliver = resolve));
  await context.routeWebSocket(/socket/, (page) => {
    const real = page.connectToServer();
    page.onMessage(async (message) => {
      if (message.includes('"swap"')) await delivery;
      real.send(message);
    });
  });
  const board = await open();
  await board.newGame({ rule: "renju", opening: "soosorv-8" });
  await board.shows("#status", "Player 1’s turn");
  await board.play("h8 h9 h7");
  await decide(board, "Swap to black");
  await board.click("h6");
  deliver();
  await board.has(".stone", /h6/);
});
