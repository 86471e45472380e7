// Keeps the game safe: on the server for good, and in the tab and its address for a reload.

import { Refusal, listGames, loadGame, saveGame } from "./api.js";
import { createGame, isBlank, randomId } from "./game.js";
import { fromFragment, toFragment } from "./link.js";
import { sceneOf, shownLine } from "./scene.js";
import { judged, resumed } from "./session.js";
import { recall, remember } from "./stored.js";
/** @import { Session } from "./session.js" */

/**
 * Where a game is filed. `id` differs from the game's own once another tab has taken that over.
 * @typedef {Lineage & {id: string}} Filing
 * @typedef {{scene: Scene, turnMs: number, fragment: string, filing: Filing, unsaved: boolean}} Snapshot
 */

export class Keeper {
  #onError;
  /** By the id of the game in this tab. @type {Map<string, Filing>} */
  #filings = new Map();
  /** The newest state of each game that the server does not have yet. @type {Map<string, Game>} */
  #unsaved = new Map();
  #saving = Promise.resolve();
  #turnMs = 0;
  /** The game as it came from the server, which need not be sent back. @type {Game | null} */
  #loaded = null;

  /** @param {(error: unknown) => void} onError */
  constructor(onError) {
    this.#onError = onError;
  }

  /**
   * The first state of a tab: what it showed before a reload, a link's position, the latest game if
   * that is unfinished, or else the fresh game.
   * @param {Game} fresh
   */
  async restore(fresh) {
    for (const source of [() => this.#fromSnapshot(), fromLink, () => this.#fromLatest()]) {
      try {
        const scene = await source();
        if (scene) return await judged(scene);
      } catch (error) {
        if (error instanceof Refusal && error.code === "offline") throw error;
        this.#onError(error);
      }
    }
    return judged(sceneOf(fresh, "play"));
  }

  #fromSnapshot() {
    /** @type {Snapshot | null} */
    const snapshot = recall("sessionStorage", "tab");
    if (!snapshot || (location.hash && location.hash !== snapshot.fragment)) return null;
    this.#filings.set(snapshot.scene.game.id, snapshot.filing);
    this.#turnMs = snapshot.turnMs;
    if (!snapshot.unsaved) this.#loaded = snapshot.scene.game;
    return snapshot.scene;
  }

  async #fromLatest() {
    const [latest] = await listGames();
    return latest && !latest.result ? this.load(latest.id) : null;
  }

  /**
   * A stored game, ready to go on with or, if it is over, to study.
   * @param {string} id
   */
  async load(id) {
    await this.flush();
    const { game, updated } = await loadGame(id);
    this.#filings.set(id, { id, editor: randomId(), basis: updated });
    this.#loaded = game;
    return (game.result ? null : resumed(game)) ?? sceneOf(game, "study");
  }

  /** @param {Session} session */
  attach(session) {
    session.turn.ms = this.#turnMs;
    session.watch(({ game }, previous) => {
      const changed = game !== previous?.game && game !== this.#loaded;
      if (changed && !isBlank(game)) this.#unsaved.set(game.id, game);
      this.flush();
      history.replaceState(null, "", toFragment(shownLine(session.state)));
      this.#snapshot(session);
    });
    addEventListener("pagehide", () => this.#snapshot(session));
    addEventListener("hashchange", () => this.#followLink(session));
  }

  /** @param {Session} session */
  async #followLink(session) {
    try {
      const scene = fromLink();
      if (scene) await session.open(scene);
    } catch (error) {
      this.#onError(error);
    }
    history.replaceState(null, "", toFragment(shownLine(session.state)));
  }

  /** @param {Session} session */
  #snapshot({ state, turn }) {
    /** @type {Snapshot} */
    const snapshot = {
      scene: state,
      turnMs: turn.ms,
      fragment: toFragment(shownLine(state)),
      filing: this.#filing(state.game.id),
      unsaved: this.#unsaved.has(state.game.id),
    };
    remember("sessionStorage", "tab", snapshot);
  }

  /** @param {string} id */
  #filing(id) {
    const filing = this.#filings.get(id) ?? { id, editor: randomId(), basis: null };
    this.#filings.set(id, filing);
    return filing;
  }

  /** Sends what the server lacks. What fails is tried again at the next change. */
  flush() {
    const sendAll = async () => {
      for (const game of [...this.#unsaved.values()]) {
        await this.#save(game);
        if (this.#unsaved.get(game.id) === game) this.#unsaved.delete(game.id);
      }
    };
    this.#saving = this.#saving.then(sendAll).catch(this.#onError);
    return this.#saving;
  }

  /** @param {Game} game */
  async #save(game) {
    const filing = this.#filing(game.id);
    const { editor, basis } = filing;
    const send = () =>
      saveGame({ version: 1, updated: Date.now(), editor, basis, game: { ...game, id: filing.id } });
    await send().catch((error) => {
      if (error.code !== "conflict") throw error;
      // Another tab has played on in this game, so ours becomes a game of its own.
      filing.id = randomId();
      return send();
    });
  }
}

const fromLink = () => (location.hash ? sceneOf(createGame(fromFragment(location.hash)), "study") : null);
