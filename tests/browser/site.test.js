// `fivefold serve`, with a browser profile for each person.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PHONE, eventually, launchBrowser, venue } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const PASSWORD = "five in a row";

const click = (board, selector, text) =>
  board.page.locator(selector).getByText(text, { exact: true }).click();
const menu = (board, text) => click(board, "#site-menu", text);

async function submit(board, form, values) {
  for (const [name, value] of Object.entries(values))
    await board.page.fill(`#${form}-form [name=${name}]`, value);
  await board.page.click(`#${form}-form button`);
}

/** Someone with a new account, in the lobby. */
async function member({ server, profile }, name, device) {
  const { context, open } = await profile(device);
  const response = await context.request.post(`${server.url}api/register`, {
    data: { name, password: PASSWORD },
    headers: { origin: new URL(server.url).origin },
  });
  assert.ok(response.ok(), await response.text());
  return Object.assign(await open(), { context, open });
}

/** The first offers a game in the lobby with black, and the second takes it. */
async function meet(black, white, choices = {}) {
  await black.press("play-anyone");
  await black.choose({ colour: "black", ...choices });
  await white.page.click("#offers [data-take]");
  await black.shows("#status", "Your move");
  await white.shows("#status", /’s turn$/);
}

async function alternate(players, moves) {
  for (const [index, point] of moves.split(" ").entries()) {
    await players[index % 2].shows("#status", "Your move");
    await players[index % 2].play(point);
  }
}

test("two people register, meet and finish a rated game before a watcher, and it replays after a restart", async (t) => {
  const { server, profile } = await venue(t, browser, "serve");
  const players = [];
  for (const name of ["Ann", "李明"]) {
    const board = await (await profile()).open();
    await click(board, "#site-page", "Register");
    await submit(board, "register", { name, password: PASSWORD });
    await board.shows("#site-page", new RegExp(`Hello, ${name}`));
    players.push(board);
  }
  const [ann, ming] = players;
  const watcher = await (await profile()).open();
  await meet(ann, ming, { limit: "10+5", stakes: "rated" });
  await click(watcher, "#running", "Watch");
  await alternate(players, "h8 a1 i8 a2");
  await watcher.has(".stone", "h8 a1 i8 a2");
  await watcher.click("c3");
  assert.deepEqual(await watcher.page.locator("#play-tools, #chat").filter({ visible: true }).count(), 0);

  await ann.press("tab-study", "analyse");
  await ann.shows("#toast", /engine helps nobody/);
  await ann.press("tab-play");
  await ming.page.fill("#chat-text", "<b>你好</b>");
  await ming.keys("Enter");
  await ann.shows("#chat-lines", "李明 <b>你好</b>");
  await ann.press("chat-mute");
  await ann.shows("#chat-lines", "");

  await alternate(players, "j8 a3 k8 a4 l8");
  for (const board of [ann, ming, watcher]) {
    await board.shows("#status", "Black wins with five in a row");
    await board.shows("#first-kind", /^1500\? \+\d+$/);
    await board.shows("#second-kind", /^1500\? −\d+$/);
  }
  const gain = Number((await ann.text("#first-kind .gain")).trim());

  await server.stop();
  await server.start();
  await watcher.reload();
  await watcher.page.click("#first-name a");
  await watcher.shows(".standing", `Freestyle1 won · 0 drawn · 0 lost${1500 + gain}?`);
  await watcher.page.waitForSelector("#rating-graph circle");
  await watcher.page.click("#profile-games .game");
  await watcher.press("first", "next", "next");
  await watcher.has(".stone", "h8 a1");
  assert.match(String(await watcher.save("sgf")), /PW\[李明\]/);
  await ming.press("review-game");
  await ming.page.waitForSelector("#graph .share");
  await ming.press("copy-study");
  await ming.page.waitForSelector("#comment");
  await ming.press("home");
  await menu(ming, "Leaders");
  await ming.shows("#site-page", /Ann.*李明/);
});

test("a guest plays by link on a phone, goes offline and comes back, and takes back, draws and plays again", async (t) => {
  const site = await venue(t, browser, "serve");
  const ann = await member(site, "Ann");
  await ann.press("play-friend");
  await ann.choose({ colour: "black", limit: "5+0", visibility: "private" });
  const link = new URL(await ann.page.inputValue("#invitation"));

  const phone = await site.profile(PHONE);
  // Chromium's offline switch leaves open sockets alone, so they are cut here.
  const network = { isUp: true, sockets: [] };
  await phone.context.routeWebSocket(/socket/, (socket) =>
    network.isUp ? network.sockets.push(socket, socket.connectToServer()) : socket.close(),
  );
  const guest = await phone.open(link.hash);
  await guest.shows("#site-page", /Ann invites you.*5 min.*you play white/);
  await guest.press("take-offer");
  const players = [ann, guest];
  await alternate(players, "h8 h9");

  network.isUp = false;
  for (const socket of network.sockets) await socket.close();
  await guest.page.waitForSelector("#offline");
  await ann.page.waitForSelector("#second-kind .presence:not(.on)");
  await ann.play("i8");
  await ann.shows("#table-text", /Anonymous has left/);
  network.isUp = true;
  await guest.has(".stone", "h8 h9 i8");
  await eventually(() => ann.page.isVisible("#table-notice"), false);

  await guest.play("a1");
  await guest.press("take-back");
  await click(ann, "#table-answers", "Accept");
  await guest.has(".stone", "h8 h9 i8");
  await ann.press("offer-draw");
  await guest.shows("#table-text", "Ann offers a draw.");
  await click(guest, "#table-answers", "Accept");
  await ann.shows("#status", "Draw by agreement");

  const outsider = await (await site.profile()).open(ann.fragment);
  await outsider.shows("#toast", /not on this server/);

  await ann.press("rematch");
  await guest.shows("#table-text", /would like another/);
  await guest.press("rematch");
  await guest.shows("#status", "Your move");
  await ann.shows("#second-name", "Ann");
  await ann.press("abort");
  await guest.shows("#status", "The game was aborted");
});

test("a player loses on time with the page closed, and one who leaves loses by a claim", async (t) => {
  const site = await venue(t, browser, "serve");
  const people = [];
  for (const name of ["Ann", "Bo", "Cy", "Di"]) people.push(await member(site, name));
  const [ann, bo, cy, di] = people;
  await meet(cy, di, { limit: "1+0" });
  await alternate([cy, di], "h8 h9 i8");
  await di.page.close();
  await meet(ann, bo, { limit: "custom", minutes: "0.2", seconds: "0" });
  await alternate([ann, bo], "h8 h9 i8");
  const { fragment } = bo;
  await bo.page.close();

  await click(cy, "#table-answers", "Claim the win");
  await cy.shows("#status", "Black wins: the opponent left");
  await ann.shows("#status", "Black wins on time");
  await (await bo.open(fragment)).shows("#status", "Black wins on time");
});

test("a challenge by name is declined, then accepted, in Chinese on a small phone", async (t) => {
  const site = await venue(t, browser, "serve");
  const ann = await member(site, "Ann");
  const ming = await member(site, "李明", {
    ...PHONE,
    viewport: { width: 320, height: 568 },
    locale: "zh-CN",
  });
  for (const page of ["排行榜", "个人主页", "账号", "大厅"]) {
    await menu(ming, page);
    await ming.shows("#site-menu [aria-current]", page);
    await ming.page.waitForSelector("#site-page .card");
    assert.equal(await ming.page.evaluate(() => document.documentElement.scrollWidth), 320, page);
  }
  await ann.press("play-friend");
  await ann.page.fill("#friend", "nobody");
  await ann.choose({ colour: "white", rule: "reversi" });
  await ann.shows("#toast", /Nobody here has that name/);
  await ann.page.fill("#friend", "李明");
  await ann.press("start");
  await ming.shows("#site-notices", /Ann.* 向你挑战黑白棋.*你执黑/);
  await ann.shows("#site-page", /Waiting/);
  await click(ming, "#site-notices", "拒绝");
  await ann.shows("#offer-state", "李明 did not take the challenge.");

  await ann.page.goto(`${site.server.url}#user=李明`);
  await ann.press("challenge", "start");
  await click(ming, "#site-notices", "接受");
  await ming.shows("#status", "轮到你了");
  await ming.tap("f5");
  await ann.has(".last", "f5");
  await ann.press("home");
  await click(ann, "#site-notices", "Return");
  await ann.shows("#status", "Your move");
});

test("a stranger plays the computer, and signs in by keyboard to look after an account", async (t) => {
  const site = await venue(t, browser, "serve");
  await (await member(site, "Ann")).page.close();
  const board = await (await site.profile()).open();
  await board.press("play-computer", "start");
  await board.shows("#status", "Your move");
  await board.play("h8");
  await board.has(".stone", /^h8 \w+$/);
  await board.press("undo");
  await board.has(".stone", "");

  await board.page.goto(`${site.server.url}#moves=h8h9`);
  await board.page.waitForSelector("#sign-in-form [name=name]:focus");
  await board.keys("A N N Tab");
  await board.page.keyboard.type("not the password\n");
  await board.shows(".problem", "The name or the password is wrong.");
  await board.keys("Control+a");
  await board.page.keyboard.type(`${PASSWORD}\n`);
  await board.page.waitForSelector("[data-view=study]");
  await board.play("i8");

  await board.press("home");
  await menu(board, "Account");
  const download = board.page.waitForEvent("download");
  await board.press("export-games");
  assert.equal(String(readFileSync(await (await download).path()).subarray(0, 2)), "PK");
  await submit(board, "change-password", { password: PASSWORD, new: "another password" });
  await board.shows("#toast", /has been changed/);
  await board.press("sign-out");
  await menu(board, "Sign in");
  await submit(board, "sign-in", { name: "Ann", password: "another password" });
  await menu(board, "Account");
  await submit(board, "delete-account", { password: "another password" });
  await board.answer("Delete account");
  await board.shows("#site-menu", /Sign in/);
  await board.page.goto(`${site.server.url}#user=Ann`);
  await board.shows("#site-page", "Nobody here has that name.");
});

test("an administrator removes a message and a game, resets, promotes, suspends and closes registration", async (t) => {
  const site = await venue(t, browser, "serve");
  const password = site.server.addAdministrator("Root");
  const [ann, bo] = [await member(site, "Ann"), await member(site, "Bo")];
  await meet(ann, bo);
  await alternate([ann, bo], "h8 h9");
  await bo.page.fill("#chat-text", "something rude");
  await bo.keys("Enter");
  await ann.shows("#chat-lines", /rude/);
  await bo.press("resign");
  await bo.answer("White resigns");

  const root = await (await site.profile()).open("#sign-in");
  await submit(root, "sign-in", { name: "Root", password });
  await menu(root, "Admin");
  await click(root, "#messages", "Delete");
  await root.answer("Delete");
  await ann.shows("#chat-lines", "");
  await root.page.fill("#users-search", "bo");
  await root.shows("#users", /^BoJoined(?!.*Joined)/);
  for (const deed of ["Make admin", "Remove admin", "Suspend", "Reset password"]) {
    await click(root, "#users", deed);
    await root.answer(deed);
  }
  await root.shows("#question-details", /^\S{8,}$/);
  await root.answer("Close");
  await root.shows("#users", /^BoSuspended/);
  await root.page.uncheck("#registration");
  await eventually(async () => (await site.server.call("site")).registrationOpen, false);
  await click(root, "#users", "Bo");
  await root.page.click("#profile-games .delete");
  await root.answer("Delete");
  await root.shows("#site-page", /No games yet/);
  await ann.shows("#site-page", /Hello, Ann/);
  await ann.page.goto(`${site.server.url}#admin`);
  await ann.shows("#site-page", "You may not do that.");
});
