// Keeps the address and the tab in step, so that reloading, Back and links all work.

import { placeFragment, readFragment } from "./address.js";
import { Refusal, createGame, createStudy, isRefusal, listEntries } from "./api.js";
import { blankGame } from "./choices.js";
/** @import { Session } from "./session.js" */

/** Browsers refuse a page that rewrites its address more often than this for long. */
const REWRITE_MS = 350;

/** @type {(session: Session, fragment: string) => Promise<unknown>} */
async function follow(session, fragment) {
  const target = readFragment(fragment);
  if ("id" in target) return session.open(target);
  const study = await createStudy({ line: target, keep: false }).catch((error) => {
    throw isRefusal(error, "invalid") ? new Refusal({ code: "bad-link" }) : error;
  });
  return session.open(study);
}

/** @param {Session} session */
async function openBlank(session) {
  const { id } = await createGame(blankGame());
  await session.open({ id, node: null });
}

/**
 * Opens what the address names, or else the latest game if it is unfinished, or else an empty board.
 * @type {(session: Session, onError: (error: unknown) => void) => Promise<unknown>}
 */
async function openFirst(session, onError) {
  try {
    if (location.hash) return await follow(session, location.hash);
    const [latest] = (await listEntries({ kind: "game" })).entries;
    if (latest && !latest.result) return await session.open({ id: latest.id, node: null });
  } catch (error) {
    onError(error);
  }
  return openBlank(session);
}

/** @type {(session: Session, onError: (error: unknown) => void) => Promise<void>} */
export async function navigate(session, onError) {
  await openFirst(session, onError);
  let writtenId = session.place.id;
  let isFollowing = false;
  let isResting = false;

  function write() {
    const { place } = session;
    const fragment = placeFragment(place);
    const isAnotherGame = place.id !== writtenId;
    if (isFollowing || fragment === location.hash || (isResting && !isAnotherGame)) return;
    if (isAnotherGame) history.pushState(null, "", fragment);
    else history.replaceState(null, "", fragment);
    writtenId = place.id;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      write();
    }, REWRITE_MS);
  }

  // Unlike "hashchange", this comes before any timer can write over the new address.
  addEventListener("popstate", async () => {
    isFollowing = true;
    if (location.hash) await follow(session, location.hash).catch(onError);
    isFollowing = false;
    writtenId = session.place.id;
    write();
  });
  addEventListener("beforeunload", (event) => session.hasUnsavedEdits && event.preventDefault());
  session.addEventListener("change", write);
  session.addEventListener("gone", () => openBlank(session).catch(onError));
  write();
}
