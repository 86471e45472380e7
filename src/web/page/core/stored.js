// JSON in the browser's own storage, which may be full or switched off.

/** @type {(area: "localStorage" | "sessionStorage", key: string) => any} */
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(`fivefold-1-${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(area: "localStorage" | "sessionStorage", key: string, value: unknown) => void} */
export function remember(area, key, value) {
  try {
    window[area].setItem(`fivefold-1-${key}`, JSON.stringify(value));
  } catch {
    // The server and the address bar still hold the game.
  }
}
