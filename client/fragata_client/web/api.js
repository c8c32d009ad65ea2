// The HTTP routes, and this browser's player.

import { saved, savedInTab } from "./saved.js";
import { t } from "./text.js";
import { pause } from "./widgets/dom.js";

// This file is at static/VERSION/ under the server's address, wherever that is mounted.
export const root = new URL("../../", import.meta.url);
const VERSION = new URL(".", import.meta.url).pathname.split("/").at(-2);

/** Longer than a cluster takes to give a room to another node. */
export const PATIENCE = 15_000;
const ASK_AGAIN_AFTER = 1000;

/** A members' server wants the token before it says who it is, so its id is remembered. */
const MEMBERS_KEY = `members.${root.pathname}`;

/** @type {Pick<wire.api.ServerInfo, "id" | "url" | "web" | "games" | "chat"> & Partial<wire.api.ServerInfo>} */
export let server = { id: saved.get(MEMBERS_KEY) ?? "", url: "", web: "", games: [], chat: false };

export class Refusal extends Error {
  /** @param {import("./types.js").Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** Ends a request whose dialog was dismissed. Nobody is waiting to be told. */
export class GivenUp extends Refusal {
  constructor() {
    super({ code: "closed", cause: "closed", message: "" });
  }
}

/**
 * Set while a dialog's form is being sent, and aborted if the dialog is dismissed. A dialog is modal, so the
 * requests and commands that start meanwhile are that form's, and take this without its being passed down.
 * @type {{signal?: AbortSignal}}
 */
export const sending = {};

/** @returns {string | null} */
export const token = () => saved.get(`token.${server.id}`);

/** @param {string | null} value */
const keepToken = (value) => saved.set(`token.${server.id}`, value);

/** @returns {string | null} */
export const playerId = () => saved.get(`player.${server.id}`);

/** @param {wire.api.Player} player */
function keepPlayer({ id, name }) {
  saved.set(`player.${server.id}`, id);
  saved.set("name", name);
}

/** A room's code may be typed in any case, with spaces or hyphens. @param {string} code */
const passwordKey = (code) => `password.${code.toUpperCase().replace(/[\s-]/g, "")}`;

/** @param {string} code @returns {string | null} */
export const passwordOf = (code) => savedInTab.get(passwordKey(code));

/** @param {string} code @param {string | null} password */
export const keepPassword = (code, password) => savedInTab.set(passwordKey(code), password);

/**
 * Sends the token with every request, and a room's password with those for that room.
 * While the server is `unavailable` it asks again, for a while.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {"json" | "blob"} kind
 * @returns {Promise<any>}
 */
export async function call(method, path, body, kind = "json") {
  const bearer = token();
  const room = path.match(/^api\/rooms\/([^/?]+)/)?.[1];
  const password = room && passwordOf(decodeURIComponent(room));
  const headers = {
    "Content-Type": "application/json",
    ...(bearer && { Authorization: `Bearer ${bearer}` }),
    ...(password && { "X-Room-Password": encodeURIComponent(password) }),
  };
  const { signal } = sending;
  const request = { method, headers, signal, body: JSON.stringify(body) };
  const giveUpAt = Date.now() + PATIENCE;
  for (;;) {
    const { ok, answer } = await fetchAnswer(new URL(path, root), request, kind);
    if (signal?.aborted) throw new GivenUp();
    if (ok) return answer;
    if (answer.cause === "wrong_token") await forgetToken(bearer);
    if (answer.cause === "members_only" && hasOtherToken(answer.details.server, bearer))
      return call(method, path, body, kind);
    if (answer.cause !== "unavailable" || Date.now() > giveUpAt) throw new Refusal(answer);
    await pause(ASK_AGAIN_AFTER * (0.5 + Math.random()));
  }
}

/** After a members' server has turned a request away. @param {string} id @param {string | null} refused */
function hasOtherToken(id, refused) {
  server.id = id;
  saved.set(MEMBERS_KEY, id);
  if (token() === refused) keepToken(null);
  if (!token() && server.web) location.reload(); // a page that was already open, to ask for the code
  return Boolean(token());
}

/** @param {URL} url @param {RequestInit} request @param {"json" | "blob"} kind */
export async function fetchAnswer(url, request, kind) {
  let response;
  try {
    response = await fetch(url, request);
    return { ok: response.ok, answer: await response[response.ok ? kind : "json"]() };
  } catch {
    // A proxy with no server behind it answers with a page of its own.
    const cause = response && response.status >= 502 ? "unavailable" : undefined;
    return { ok: false, answer: { code: "unreachable", cause, message: t("web.unreachable") } };
  }
}

/**
 * Saves an answer as a file. A plain link would carry neither the token nor the password.
 * @param {string} path @param {string} name
 */
export async function download(path, name) {
  const href = URL.createObjectURL(await call("GET", path, undefined, "blob"));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Asks who the server is, and loads the page again if it has been upgraded since. */
export async function meetServer() {
  server = await call("GET", "api/server");
  saved.set(MEMBERS_KEY, server.members_only ? server.id : null);
  if (server.web !== VERSION) location.reload();
}

/**
 * Drops a token that the server refused, unless it belongs to another database that used this address.
 * @param {string | null} refused
 */
export async function forgetToken(refused) {
  await meetServer();
  if (token() === refused) keepToken(null);
}

/** The name last typed or used here, or else a suggestion that stays until it is changed. @returns {string} */
export function playerName() {
  if (!saved.get("name")) {
    const names = t("web.names").split(",");
    const pick = (/** @type {number} */ count) => Math.floor(Math.random() * count);
    saved.set("name", `${names[pick(names.length)]} ${10 + pick(90)}`);
    saved.set("name_suggested", true);
  }
  return unsentName() ?? saved.get("name");
}

/** Whether this person has yet to see the name that they go by, and accept or change it. */
export const nameIsSuggested = () => Boolean(saved.get("name_suggested")) && !unsentName();

/** A name that was typed and has not reached the server, as when the page was left at once. @returns {string | null} */
export const unsentName = () => saved.get("unsent_name");

/** @param {string} name */
export const keepUnsentName = (name) => saved.set("unsent_name", name.trim() ? name : null);

let signing = Promise.resolve();

/**
 * Makes sure that this browser has a player, who goes by `name` if one is given.
 * Calls take turns, so that the last name typed is the one that holds.
 * @param {string} [name] @param {string} [membersCode]
 */
export function signIn(name, membersCode) {
  if (name !== undefined) keepUnsentName(name);
  const done = signing.then(async () => {
    const wanted = name ?? unsentName();
    const settled = () => unsentName() === wanted && saved.set("unsent_name", null);
    try {
      keepPlayer(await playerCalled(wanted, membersCode));
    } catch (error) {
      if (error instanceof Refusal && error.problem.code === "bad_message") settled();
      throw error;
    }
    if (wanted) saved.set("name_suggested", false);
    settled();
  });
  signing = done.catch(() => {});
  return done;
}

/** @param {string | null} name @param {string} [membersCode] @returns {Promise<wire.api.Player>} */
async function playerCalled(name, membersCode) {
  try {
    const me = token() && (await call("GET", "api/me"));
    // A field that still holds the last name used here asks for no change: the host may have renamed them.
    if (me)
      return [null, me.name, saved.get("name")].includes(name) ? me : await call("PATCH", "api/me", { name });
  } catch (error) {
    if (token()) throw error;
  }
  const player = await newPlayer(name ?? playerName(), membersCode);
  if (token()) return playerCalled(name); // another tab was quicker
  keepToken(player.token);
  return player;
}

/**
 * A suggested name that is taken gives way to another.
 * @param {string} name @param {string} [members_code] @returns {Promise<wire.api.Guest>}
 */
async function newPlayer(name, members_code, tries = 5) {
  try {
    return await call("POST", "api/players", { name, members_code });
  } catch (error) {
    const taken = error instanceof Refusal && error.problem.cause === "name_taken";
    if (!(taken && tries && saved.get("name_suggested") && name === saved.get("name"))) throw error;
    saved.set("name", null);
    playerName();
    return newPlayer(saved.get("name"), members_code, tries - 1);
  }
}

/** This browser's player, if it has one. @returns {Promise<wire.api.Profile | null>} */
export const profile = async () => (token() ? call("GET", "api/me") : null);

/** Becomes the player who made a recovery code. @param {string} code */
export async function recover(code) {
  const player = await call("POST", "api/players/recover", { code });
  keepToken(player.token);
  keepPlayer(player);
  keepUnsentName("");
  saved.set("name_suggested", false);
}

/** @param {string} code */
export const roomPage = (code) => new URL(`r/${encodeURIComponent(code)}`, root).href;

/** @param {string} code */
export const tournamentPage = (code) => new URL(`t/${encodeURIComponent(code)}`, root).href;

/**
 * The address to pass on. Nobody else can use `localhost`.
 * @param {string} code @param {"r" | "t"} page A room's or a tournament's.
 */
export function roomLink(code, page = "r") {
  const local =
    /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(location.hostname) && root.pathname === "/";
  return local ? `${server.url}/${page}/${code}` : new URL(`${page}/${code}`, root).href;
}

/**
 * Makes a room and goes to it, to take a seat.
 * @param {string} game @param {object} options @param {boolean} listed
 */
export async function openRoom(game, options, listed = false, seated = true) {
  const { code } = await call("POST", "api/rooms", { game, options, listed });
  savedInTab.set(seated ? "sit" : "host", code);
  location.assign(roomPage(code));
  await pause(PATIENCE); // this page stays until the next has loaded, and its button must stay busy
}
