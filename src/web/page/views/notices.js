// Messages that pass: a toast for the eye, announcements for screen readers, and questions.

import { Refusal, isRefusal } from "../core/api.js";
import { siteEvents } from "../core/site.js";
import { errorText, t } from "../text/text.js";
import { button, dialog, html, onPressInside, part, write } from "./dom.js";

const BASE_MS = 2000;
const READING_MS_PER_LETTER = 60;
/** The second half of a double click must not answer the question that the first half raised. */
const DOUBLE_CLICK_MS = 500;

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
  if (isRefusal(error, "sign-in")) siteEvents.dispatchEvent(new Event("sign-in"));
  toast(errorText(error), "warning");
}

/** @param {string} text */
export function announce(text) {
  part("announcer").textContent = text;
}

/**
 * Asks a question, or with no answers just tells something.
 * @param {string} question
 * @param {string[]} answers
 * @param {Node[]} details
 * @returns {Promise<number | null>} The index of the answer, or null if none was chosen.
 */
export function ask(question, answers, details = []) {
  const box = dialog("question-dialog");
  const buttons = answers.map((text, index) =>
    button({ class: "primary", "data-answer": index, "aria-disabled": true }, text),
  );
  const dismiss = button(
    { autofocus: true, "aria-disabled": true },
    t(answers.length > 0 ? "cancel" : "close"),
  );
  write("question", question);
  part("question-details").replaceChildren(...details);
  part("answers").replaceChildren(dismiss, ...buttons);
  setTimeout(() => [dismiss, ...buttons].forEach((each) => (each.ariaDisabled = "false")), DOUBLE_CLICK_MS);
  box.showModal();
  return new Promise((resolve) => {
    box.oncancel = () => resolve(null);
    onPressInside("answers", ({ answer }) => {
      box.close();
      resolve(answer === undefined ? null : Number(answer));
    });
  });
}

/** @type {(question: string, yes: string, details?: Node[]) => Promise<boolean>} */
export const confirm = async (question, yes, details) => (await ask(question, [yes], details)) !== null;

/**
 * The server's own words. They are English, so other languages show them only on request.
 * @param {string[]} messages
 */
export const serverDetails = (messages) =>
  html(
    "details",
    { open: document.documentElement.lang === "en" },
    html("summary", {}, t("details")),
    html("ul", { lang: "en" }, ...messages.map((message) => html("li", {}, message))),
  );
