// Administration: registration, users and chat messages. Games are removed on their players' profiles.

import { Refusal } from "../core/api.js";
import { isMe, refreshSite, site } from "../core/site.js";
import { dateText, t } from "../text/text.js";
import { html } from "../views/dom.js";
import { ask, confirm, showError } from "../views/notices.js";
import { changeUser, listMessages, listUsers, removeMessage, resetPassword, setRegistration } from "./api.js";
import { PagedList, action, card, help, nameLink } from "./parts.js";
/** @import { Page } from "./pages.js" */
/** @import { Posted, User, UserChange } from "../../wire.js" */

const MESSAGES_A_PAGE = 30;
const TYPING_PAUSE_MS = 200;

/** @type {Page} */
export const adminPage = async () => {
  if (site.me?.role !== "admin") throw new Refusal({ code: "forbidden" });
  const users = await searchable("users", t("no-users"), async (search, page, reload) => {
    const { users: found, total, pageSize } = await listUsers({ search, page });
    return { rows: found.map((user) => userRow(user, reload)), hasMore: (page + 1) * pageSize < total };
  });
  const messages = await searchable("messages", t("no-messages"), async (search, page, reload) => {
    const found = await listMessages({ search, page });
    return {
      rows: found.map((message) => messageRow(message, reload)),
      hasMore: found.length === MESSAGES_A_PAGE,
    };
  });
  const general = card(t("admin"), registrationSwitch(), help(t("remove-games-help")));
  return html("div", { class: "columns" }, general, html("div", { class: "stack" }, users, messages));
};

function registrationSwitch() {
  const toggle = document.createElement("input");
  Object.assign(toggle, {
    id: "registration",
    type: "checkbox",
    role: "switch",
    checked: site.registrationOpen,
  });
  toggle.onchange = async () => {
    await setRegistration(toggle.checked).then(refreshSite).catch(showError);
    toggle.checked = site.registrationOpen;
  };
  return html("label", { class: "switch" }, t("registration-open"), toggle);
}

/**
 * A card with a list that is searched by name.
 * @param {"users" | "messages"} id
 * @param {string} emptyText
 * @param {(search: string, page: number, reload: () => Promise<void>) => Promise<{rows: Node[], hasMore: boolean}>} fetchPage
 */
async function searchable(id, emptyText, fetchPage) {
  const box = document.createElement("input");
  Object.assign(box, {
    id: `${id}-search`,
    type: "search",
    placeholder: t("search-name"),
    ariaLabel: t("search-name"),
  });
  /** @type {PagedList} */
  const list = new PagedList({ id, class: "rows" }, emptyText, (page) =>
    fetchPage(box.value.trim(), page, () => list.load()),
  );
  let timer = 0;
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => list.load(0).catch(showError), TYPING_PAUSE_MS);
  };
  await list.load();
  return card(t(id), box, list.element);
}

/** @type {(user: User, reload: () => Promise<void>) => HTMLElement} */
function userRow({ name, role, suspended, joined }, reload) {
  const isAdmin = role === "admin";
  /** @type {(deed: "suspend" | "restore" | "make-admin" | "unmake-admin", change: UserChange) => HTMLElement} */
  const changer = (deed, change) =>
    action(t(deed), async () => {
      if (await confirm(t(`${deed}-question`, { name }), t(deed)))
        await changeUser(name, change).then(reload);
    });
  const reset = action(t("reset-password"), async () => {
    if (!(await confirm(t("reset-password-question", { name }), t("reset-password")))) return;
    const { password } = await resetPassword(name);
    await ask(t("password-is", { name }), [], [html("code", {}, password)]);
  });
  const facts = [t("joined", { date: dateText(joined) })];
  if (isAdmin) facts.unshift(t("administrator"));
  if (suspended) facts.unshift(t("suspended"));
  const summary = html(
    "span",
    { class: "summary" },
    nameLink(name),
    html("small", { class: suspended && "loss" }, facts.join(" · ")),
  );
  const buttons = [
    changer(suspended ? "restore" : "suspend", { suspended: !suspended }),
    changer(isAdmin ? "unmake-admin" : "make-admin", { admin: !isAdmin }),
    reset,
  ];
  // An administrator who could act on their own account could lock everyone out.
  return html("li", {}, summary, html("span", { class: "actions" }, ...(isMe(name) ? [] : buttons)));
}

/** @type {(message: Posted, reload: () => Promise<void>) => HTMLElement} */
function messageRow({ id, name, at, text }, reload) {
  const origin = html("small", {}, nameLink(name), " · ", dateText(at, "short"));
  const remove = action(t("delete"), async () => {
    if (await confirm(t("delete-question", { name: text }), t("delete")))
      await removeMessage(id).then(reload);
  });
  return html(
    "li",
    {},
    html("span", { class: "summary" }, html("bdi", {}, text), origin),
    html("span", { class: "actions" }, remove),
  );
}
