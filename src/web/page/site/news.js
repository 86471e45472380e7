// The lobby's socket, which every page of the site keeps open.

import { route } from "../core/api.js";
import { Connection } from "../core/connection.js";
import { refreshSite } from "../core/site.js";
/** @import { Message } from "../core/connection.js" */
/** @import { Offer, RunningGame } from "../../wire.js" */

/** Fires "change", and "started" when a game of one's own has just begun. */
export class News extends EventTarget {
  online = true;
  /** One's own offers, and the challenges to one. @type {Offer[]} */
  ownOffers = [];
  /** One's running game with a person. Undefined until the server has said. @type {string | null | undefined} */
  playing;
  /** @type {{offers: Offer[], games: RunningGame[], online: number} | null} */
  lobby = null;

  /** @type {Connection | null} */
  #connection = null;
  #wantsLobby = false;

  /** The server knows a socket by the login that opened it, so a new login needs a new one. */
  reconnect() {
    this.#connection?.leave();
    this.#connection = new Connection({
      address: () => route("lobby/socket", { all: this.#wantsLobby ? "true" : null }),
      onMessage: (message) => this.#receive(message),
      onLost: () => {
        this.online = false;
        this.dispatchEvent(new Event("change"));
      },
    });
  }

  /** @param {boolean} wantsLobby Whether to hear of everyone's offers and games. */
  follow(wantsLobby) {
    if (wantsLobby === this.#wantsLobby) return;
    this.#wantsLobby = wantsLobby;
    this.lobby = null;
    this.reconnect();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.kind === "beat" && this.online) return;
    // The server also hangs up when a login ends. If this fails, the socket is about to fail too.
    if (!this.online) refreshSite().catch(() => {});
    this.online = true;
    if (message.kind === "lobby") this.lobby = message;
    if (message.kind === "mine") {
      const hasStarted =
        this.playing !== undefined && message.playing !== null && message.playing !== this.playing;
      this.ownOffers = message.offers;
      this.playing = message.playing;
      if (hasStarted) this.dispatchEvent(new Event("started"));
    }
    this.dispatchEvent(new Event("change"));
  }
}
