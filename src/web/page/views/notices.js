// Messages that pass: a toast for the eye, and announcements for screen readers.

import { Refusal } from "../core/api.js";
import { isPhrase, t } from "../text/text.js";
import { part } from "./dom.js";

const BASE_MS = 2000;
const READING_MS_PER_LETTER = 60;

let timer = 0;

/** @type {(text: string, tone?: "info" | "warning") => void} */
export function toast(text, tone = "info") {
  const element = part("toast");
  // Everything outside an open dialog is covered and mute.
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  element.className = tone;
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), BASE_MS + text.length * READING_MS_PER_LETTER);
}

/** @param {unknown} error */
export function showError(error) {
  if (!(error instanceof Refusal)) console.error(error);
  const phrase = error instanceof Refusal ? `error-${error.code}` : "";
  const detail = error instanceof Error ? error.message : String(error);
  toast(t(isPhrase(phrase) ? phrase : "error-failed", { detail }), "warning");
}

/** @param {string} text */
export function announce(text) {
  part("announcer").textContent = text;
}
