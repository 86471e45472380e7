// The user's preferences, kept in the browser and shared by its tabs.

const KEY = "fivefold-1-settings";

const DEFAULTS = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  sound: true,
  coordinates: true,
  numbers: false,
  /** The last choices in the new-game form. @type {Record<string, string>} */
  newGame: {},
};

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...stored() };

/** Fires "change". */
export const settingsEvents = new EventTarget();

/** @param {Partial<typeof DEFAULTS>} changes */
function apply(changes) {
  Object.assign(settings, changes);
  settingsEvents.dispatchEvent(new Event("change"));
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  try {
    // Only the changed keys are written over, so that another tab's changes stay.
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // With storage full or switched off, the change lasts as long as the tab.
  }
  apply(changes);
}

addEventListener("storage", ({ key }) => key === KEY && apply(stored()));
