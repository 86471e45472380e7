// Keeps the address and the tab in step, so that reloading, Back and links all work.

import { placeFragment, readFragment } from "./address.js";
import { Refusal, createGame, createStudy, isRefusal, listEntries } from "./api.js";
import { blankGame } from "./choices.js";
/** @import { Session } from "./session.js" */

/**
 * The pages of a site, which stand in the board's place.
 * @typedef {object} Pages
 * @property {(fragment: string) => boolean} has
 * @property {(fragment: string) => Promise<void>} show The empty fragment is the lobby.
 */

/** Browsers refuse a page that rewrites its address more often than this for long. */
const REWRITE_MS = 350;

/** @type {(session: Session, pages: Pages | null, fragment: string) => Promise<unknown>} */
async function follow(session, pages, fragment) {
  if (pages?.has(fragment)) return pages.show(fragment);
  if (!fragment) return;
  const target = readFragment(fragment);
  if ("id" in target) return session.open(target);
  const study = await createStudy({ line: target, keep: false }).catch((error) => {
    throw isRefusal(error, "invalid") ? new Refusal({ code: "bad-link" }) : error;
  });
  return session.open(study);
}

/**
 * Where to go when there is nothing else to show: a site's lobby, or an empty board.
 * @type {(session: Session, pages: Pages | null) => Promise<void>}
 */
async function goHome(session, pages) {
  if (!pages) return void (await session.open({ id: (await createGame(blankGame())).id, node: null }));
  // A refusal may have sent the address to the sign-in page already.
  if (!pages.has(location.hash)) history.replaceState(null, "", "#lobby");
  await pages.show(location.hash);
}

/**
 * Opens what the address names, or else the latest game if it is unfinished.
 * @type {(session: Session, pages: Pages | null, onError: (error: unknown) => void) => Promise<unknown>}
 */
async function openFirst(session, pages, onError) {
  try {
    if (pages || location.hash) return await follow(session, pages, location.hash);
    const [latest] = (await listEntries({ kind: "game" })).entries;
    if (latest && !latest.result) return await session.open({ id: latest.id, node: null });
  } catch (error) {
    onError(error);
  }
  return goHome(session, pages);
}

/** @type {(session: Session, pages: Pages | null, onError: (error: unknown) => void) => Promise<void>} */
export async function navigate(session, pages, onError) {
  const shownId = () => (session.isOpen ? session.place.id : null);
  /** @type {string | null} */
  let writtenId = null;
  let followsUnderWay = 0;
  let isResting = false;

  function write() {
    if (followsUnderWay > 0 || !session.isOpen) return;
    const fragment = placeFragment(session.place);
    const isAnotherGame = shownId() !== writtenId;
    if (fragment === location.hash || (isResting && !isAnotherGame)) return;
    if (isAnotherGame) history.pushState(null, "", fragment);
    else history.replaceState(null, "", fragment);
    writtenId = shownId();
    isResting = true;
    setTimeout(() => {
      isResting = false;
      write();
    }, REWRITE_MS);
  }

  /** @param {() => Promise<unknown>} go */
  async function keepingAddress(go) {
    followsUnderWay++;
    await go().finally(() => followsUnderWay--);
    writtenId = shownId();
    write();
  }

  // Unlike "hashchange", this comes before any timer can write over the new address.
  addEventListener("popstate", () =>
    keepingAddress(() => follow(session, pages, location.hash).catch(onError)),
  );
  addEventListener("beforeunload", (event) => session.hasUnsavedEdits && event.preventDefault());
  session.addEventListener("change", write);
  session.addEventListener("gone", () => keepingAddress(() => goHome(session, pages).catch(onError)));
  await keepingAddress(() => openFirst(session, pages, onError));
}
