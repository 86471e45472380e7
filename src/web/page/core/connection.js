// A socket to a game, a study or the lobby. It reconnects by itself, and sends again what was not answered.

import { Refusal } from "./api.js";
/** @import { Command, LobbyNews, ToPage } from "../../wire.js" */

/** The server sends a beat every 2 s. */
const LONGEST_SILENCE_MS = 6000;
const RETRY_MS = 700;

/** @typedef {ToPage | LobbyNews} Message */

/**
 * @typedef {object} Listener
 * @property {() => string} address Asked before each attempt to connect.
 * @property {(message: Message) => void} onMessage Gets everything but the answers to commands.
 * @property {() => void} onLost
 */

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #heardAt = 0;
  #leaving = false;
  #closed = new AbortController();
  /** By id, oldest first. @type {Map<string, {command: Command, resolve: () => void, reject: (error: Refusal) => void}>} */
  #unanswered = new Map();
  /** @type {Promise<unknown>} */
  #allAnswered = Promise.resolve();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#connect();
    const { signal } = this.#closed;
    addEventListener("offline", () => this.#lose(), { signal });
    // A sleeping phone's timers stand still, so it wakes with a dead socket and a stale clock.
    const isStale = () => Date.now() - this.#heardAt > LONGEST_SILENCE_MS;
    document.addEventListener("visibilitychange", () => isStale() && this.#lose(), { signal });
  }

  get unanswered() {
    return [...this.#unanswered.values()].map(({ command }) => command);
  }

  /** Resolves once the server has answered every command sent so far, even with a refusal. */
  get allAnswered() {
    return this.#allAnswered;
  }

  /**
   * Settles once the server has stored or refused the command. The server knows a command by its id,
   * so one that is sent twice is carried out once.
   * @param {Command} command
   * @returns {Promise<void>}
   */
  send(command) {
    /** @type {Promise<void>} */
    const answer = new Promise((resolve, reject) => {
      const id = randomId();
      this.#unanswered.set(id, { command, resolve, reject });
      if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ id, command }));
    });
    // The server answers in order, so the latest answer is the last.
    this.#allAnswered = answer.catch(() => {});
    return answer;
  }

  /** Closes as soon as every command has its answer. */
  leave() {
    this.#leaving = true;
    if (this.#unanswered.size > 0) return;
    this.#hangUp();
    this.#closed.abort();
  }

  #connect() {
    const socket = new WebSocket(this.#listener.address().replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => {
      for (const [id, { command }] of this.#unanswered) socket.send(JSON.stringify({ id, command }));
    };
    socket.onmessage = ({ data }) => {
      this.#expectNews();
      this.#receive(JSON.parse(data));
    };
    socket.onclose = () => this.#lose();
    this.#expectNews();
  }

  #expectNews() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), LONGEST_SILENCE_MS);
  }

  /** @param {Message} message */
  #receive(message) {
    if ((message.kind === "done" || message.kind === "refused") && message.id !== null) {
      const waiting = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      if (message.kind === "done") waiting?.resolve();
      else waiting?.reject(new Refusal(message.refusal));
    } else {
      if (message.kind === "refused" && isFinal(message.refusal.code)) this.#giveUp(message.refusal);
      this.#listener.onMessage(message);
    }
    if (this.#leaving) this.leave();
  }

  /** @param {ConstructorParameters<typeof Refusal>[0]} refusal */
  #giveUp(refusal) {
    for (const { reject } of this.#unanswered.values()) reject(new Refusal(refusal));
    this.#unanswered.clear();
    this.leave();
  }

  #lose() {
    this.#hangUp();
    this.#timer = setTimeout(() => this.#connect(), RETRY_MS);
    this.#listener.onLost();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}

/**
 * Whether a refusal means that the entry cannot be shown, however often it is asked for.
 * @type {(code: string) => boolean}
 */
export const isFinal = (code) => code === "no-such-entry" || code === "damaged";
