// The settings dialog and the mute button.

import { changeSettings, settings } from "../core/settings.js";
import { translatePage } from "../text/text.js";
import { dialog, input, onPress, part } from "./dom.js";

const SWITCHES = /** @type {const} */ (["sound", "coordinates", "numbers"]);
const LANGUAGES = ["en", "zh"];

export function connectPreferences() {
  onPress("settings", () => dialog("settings-dialog").showModal());
  onPress("mute", () => changeSettings({ sound: !settings.sound }));
  for (const name of SWITCHES) input(name).onchange = () => changeSettings({ [name]: input(name).checked });
  for (const language of LANGUAGES)
    input(`language-${language}`).onchange = () => changeSettings({ language });
}

export function drawPreferences() {
  translatePage();
  part("mute").ariaPressed = String(settings.sound);
  part("mute").classList.toggle("on", settings.sound);
  for (const name of SWITCHES) input(name).checked = settings[name];
  for (const language of LANGUAGES) input(`language-${language}`).checked = language === settings.language;
}

/** A dialog closes by its cross, or by a click beside it. A question has no cross, and wants an answer. */
export function connectDialogs() {
  for (const element of document.querySelectorAll("dialog")) {
    if (!element.querySelector(".close")) continue;
    element.onpointerdown = (event) => event.target === element && element.close();
    element.querySelector(".close")?.addEventListener("click", () => element.close());
  }
}
