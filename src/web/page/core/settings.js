// The user's preferences, kept in the browser.

import { recall, remember } from "./stored.js";

const DEFAULTS = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  sound: true,
  coordinates: true,
  numbers: false,
  /** The last choices in the new-game form. @type {Record<string, string>} */
  newGame: {},
};

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...recall("localStorage", "settings") };

/** Fires "change". */
export const settingsEvents = new EventTarget();

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  remember("localStorage", "settings", Object.assign(settings, changes));
  settingsEvents.dispatchEvent(new Event("change"));
}
