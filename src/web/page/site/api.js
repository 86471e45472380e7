// Calls to the server that only `fivefold serve` answers.

import { call, fetchFile, route } from "../core/api.js";
/** @import * as Wire from "../../wire.js" */

/** @type {(name: string) => string} */
const user = (name) => `users/${encodeURIComponent(name)}`;

/** @type {(credentials: Wire.Credentials) => Promise<Wire.Me>} */
export const register = (credentials) => call("POST", route("register"), credentials);

/** @type {(credentials: Wire.Credentials) => Promise<Wire.Me>} */
export const signIn = (credentials) => call("POST", route("sign-in"), credentials);

/** @type {() => Promise<null>} */
export const signOut = () => call("POST", route("sign-out"));

/** @type {(change: Wire.PasswordChange) => Promise<null>} */
export const changePassword = (change) => call("POST", route("account/password"), change);

/** @type {(password: string) => Promise<null>} */
export const deleteAccount = (password) => call("POST", route("account/delete"), { password });

/** @type {() => Promise<Blob>} */
export const exportGames = () => fetchFile(route("account/games"));

/** @type {(offer: Wire.NewOffer) => Promise<Wire.Offer>} */
export const createOffer = (offer) => call("POST", route("offers"), offer);

/** @type {(id: string) => Promise<Wire.Invitation>} */
export const readInvitation = (id) => call("GET", route(`offers/${encodeURIComponent(id)}`));

/** @type {(id: string) => Promise<Wire.Opened>} */
export const acceptOffer = (id) => call("POST", route(`offers/${id}/accept`));

/**
 * Withdraws one's own offer, or declines a challenge.
 * @type {(id: string) => Promise<null>}
 */
export const dropOffer = (id) => call("DELETE", route(`offers/${id}`));

/** @type {(name: string) => Promise<Wire.Profile>} */
export const readProfile = (name) => call("GET", route(user(name)));

/** @type {(rule: string) => Promise<Wire.Leader[]>} */
export const listLeaders = (rule) => call("GET", route("leaders", { rule }));

/** @type {(query: Wire.AdminQuery) => Promise<Wire.Users>} */
export const listUsers = (query) => call("GET", route("admin/users", query));

/** @type {(name: string, change: Wire.UserChange) => Promise<null>} */
export const changeUser = (name, change) => call("POST", route(`admin/${user(name)}`), change);

/** @type {(name: string) => Promise<Wire.Password>} */
export const resetPassword = (name) => call("POST", route(`admin/${user(name)}/password`));

/** @type {(open: boolean) => Promise<null>} */
export const setRegistration = (open) => call("POST", route("admin/registration"), { open });

/** @type {(query: Wire.AdminQuery) => Promise<Wire.Posted[]>} */
export const listMessages = (query) => call("GET", route("admin/messages", query));

/** @type {(id: number) => Promise<null>} */
export const removeMessage = (id) => call("DELETE", route(`admin/messages/${id}`));
