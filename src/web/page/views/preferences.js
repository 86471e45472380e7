// The settings dialog and the mute button.

import { changeSettings, settings } from "../core/settings.js";
import { translatePage } from "../text/text.js";
import { button, dialog, input } from "./dom.js";

const SWITCHES = /** @type {const} */ (["sound", "coordinates", "numbers"]);
const LANGUAGES = ["en", "zh"];

export function connectPreferences() {
  button("settings").onclick = () => dialog("settings-dialog").showModal();
  button("mute").onclick = () => changeSettings({ sound: !settings.sound });
  for (const name of SWITCHES) input(name).onchange = () => changeSettings({ [name]: input(name).checked });
  for (const language of LANGUAGES)
    input(`language-${language}`).onchange = () => changeSettings({ language });
}

export function drawPreferences() {
  translatePage();
  button("mute").ariaPressed = String(settings.sound);
  for (const name of SWITCHES) input(name).checked = settings[name];
  for (const language of LANGUAGES) input(`language-${language}`).checked = language === settings.language;
}

/** Every dialog closes by its own buttons, or by a click beside it. */
export function connectDialogs() {
  for (const element of document.querySelectorAll("dialog")) {
    element.onpointerdown = (event) => event.target === element && element.close();
    element.querySelector(".close")?.addEventListener("click", () => element.close());
  }
}
