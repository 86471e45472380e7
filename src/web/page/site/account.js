// Signing in, registering, and looking after one's account.

import { Refusal } from "../core/api.js";
import { site } from "../core/site.js";
import { errorText, t } from "../text/text.js";
import { html, saveFile } from "../views/dom.js";
import { confirm, toast } from "../views/notices.js";
import { changePassword, deleteAccount, exportGames, register, signIn, signOut } from "./api.js";
import { action, card, help, whileBusy } from "./parts.js";
/** @import { Phrase } from "../text/text.js" */
/** @import { Attributes } from "../views/dom.js" */
/** @import { Page } from "./pages.js" */

/**
 * Everything on the page and every socket belonged to the old login, so the page starts afresh.
 * @param {string} fragment
 */
function startAfresh(fragment) {
  history.replaceState(null, "", fragment || "#lobby");
  location.reload();
}

/** @type {(label: Phrase, attributes: Attributes, hint?: Phrase) => HTMLElement} */
const field = (label, attributes, hint) =>
  html(
    "label",
    { class: "field" },
    html("span", {}, t(label)),
    html("input", { required: true, ...attributes }),
    hint ? html("small", {}, t(hint)) : "",
  );

/** @type {(hint?: Phrase) => HTMLElement} */
const nameField = (hint) =>
  field(
    "name",
    { name: "name", autocomplete: "username", autocapitalize: "none", spellcheck: "false", autofocus: true },
    hint,
  );

/**
 * Tells a password manager whose password it is.
 * @type {(name: string) => HTMLElement}
 */
const knownName = (name) => html("input", { autocomplete: "username", value: name, hidden: true });

/** @type {(label: Phrase) => HTMLElement} */
const passwordField = (label) =>
  field(label, { name: "password", type: "password", autocomplete: "current-password" });

/** @type {(label: Phrase, name: string) => HTMLElement} */
const newPasswordField = (label, name) =>
  field(label, { name, type: "password", autocomplete: "new-password" }, "password-help");

/**
 * A refusal is shown inside the form, and stays there.
 * @param {"sign-in" | "register" | "change-password" | "delete-account"} id Also the wording of its button.
 * @param {HTMLElement[]} fields
 * @param {(values: Record<string, string>) => Promise<unknown>} send
 */
function form(id, fields, send) {
  const element = document.createElement("form");
  const problem = html("p", { class: "problem", role: "alert" });
  const submit = html("button", { class: id === "delete-account" ? "danger" : "primary" }, t(id));
  element.id = `${id}-form`;
  element.className = "stack";
  element.append(...fields, problem, submit);
  element.onsubmit = (event) => {
    event.preventDefault();
    problem.textContent = "";
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
    whileBusy(
      submit,
      () => send(values).then(() => element.reset()),
      (error) => (problem.textContent = errorText(error)),
    );
  };
  return element;
}

/** @type {(question: Phrase, door: "sign-in" | "register") => HTMLElement} */
const otherDoor = (question, door) =>
  html("p", { class: "help" }, t(question), " ", html("a", { href: `#${door}` }, t(door)));

/** @type {(...cards: HTMLElement[]) => HTMLElement} */
const column = (...cards) => html("div", { class: "stack narrow" }, ...cards);

/** @type {Page} */
export const signInPage = ({ returnAddress }) => {
  const entry = form("sign-in", [nameField(), passwordField("password")], async ({ name, password }) => {
    await signIn({ name: name.trim(), password });
    startAfresh(returnAddress());
  });
  const newcomers = site.registrationOpen
    ? otherDoor("no-account", "register")
    : help(t("error-registration-closed"));
  return column(card(t("sign-in"), entry, newcomers, help(t("forgotten-password"))));
};

/** @type {Page} */
export const registerPage = ({ returnAddress }) => {
  if (!site.registrationOpen) throw new Refusal({ code: "registration-closed" });
  const entry = form(
    "register",
    [nameField("name-help"), newPasswordField("password", "password")],
    async ({ name, password }) => {
      await register({ name: name.trim(), password });
      startAfresh(returnAddress());
    },
  );
  return column(card(t("register"), entry, otherDoor("have-account", "sign-in")));
};

/** @type {Page} */
export const accountPage = (visit) => {
  const name = site.me?.name;
  if (!name) return signInPage({ ...visit, returnAddress: () => "#account" });
  const leave = action(t("sign-out"), () => signOut().then(() => startAfresh("")), { id: "sign-out" });
  const save = action(t("export-games"), async () => saveFile(await exportGames(), "fivefold-games.zip"), {
    id: "export-games",
  });
  const change = form(
    "change-password",
    [knownName(name), passwordField("old-password"), newPasswordField("new-password", "new")],
    async (values) => {
      await changePassword({ old: values.password, new: values.new });
      toast(t("password-changed"));
    },
  );
  const remove = form(
    "delete-account",
    [help(t("delete-account-help")), knownName(name), passwordField("password")],
    async ({ password }) => {
      if (!(await confirm(t("delete-question", { name }), t("delete-account")))) return;
      await deleteAccount(password);
      startAfresh("");
    },
  );
  return column(
    card(name, save, leave),
    card(t("change-password"), change),
    card(t("delete-account"), remove),
  );
};
