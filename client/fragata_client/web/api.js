// The HTTP routes, and this browser's player.

import { saved } from "./saved.js";
import { t } from "./text.js";

// This file is at static/VERSION/ under the server's address, wherever that is mounted.
export const root = new URL("../../", import.meta.url);
const VERSION = new URL(".", import.meta.url).pathname.split("/").at(-2);

export let server = { id: "", url: "", web: "", games: [""] };

export class Refusal extends Error {
  /** @param {import("./types.js").Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** @returns {string | null} */
export const token = () => saved.get(`token.${server.id}`);

/** @param {string | null} value */
const keepToken = (value) => saved.set(`token.${server.id}`, value);

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const bearer = token();
  const headers = {
    "Content-Type": "application/json",
    ...(bearer && { Authorization: `Bearer ${bearer}` }),
  };
  let response, answer;
  try {
    response = await fetch(new URL(path, root), { method, headers, body: JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Refusal({ code: "unreachable", message: t("web.unreachable") });
  }
  if (response.ok) return answer;
  if (answer.cause === "wrong_token") await forgetToken(bearer);
  throw new Refusal(answer);
}

/** Asks who the server is, and loads the page again if it has been upgraded since. */
export async function meetServer() {
  server = await call("GET", "api/server");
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

/** The name last used here, or else a suggestion that stays until it is changed. */
export function playerName() {
  if (!saved.get("name")) {
    const names = t("web.names").split(",");
    const pick = (/** @type {number} */ count) => Math.floor(Math.random() * count);
    saved.set("name", `${names[pick(names.length)]} ${10 + pick(90)}`);
  }
  return /** @type {string} */ (saved.get("name"));
}

/**
 * Makes sure that this browser has a player, and that it goes by that name.
 * @param {string} name
 */
export async function signIn(name = playerName()) {
  let player;
  try {
    if (token())
      player = await (name === playerName() ? call("GET", "api/me") : call("PATCH", "api/me", { name }));
  } catch (error) {
    if (token()) throw error;
  }
  if (!player) {
    player = await call("POST", "api/players", { name });
    if (!token()) keepToken(player.token); // another tab may have been quicker
  }
  saved.set("name", player.name);
}

/** @param {string} code */
export const roomPage = (code) => new URL(`r/${encodeURIComponent(code)}`, root).href;

/**
 * The address to pass on. Nobody else can use `localhost`.
 * @param {string} code
 */
export function roomLink(code) {
  const local =
    /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(location.hostname) && root.pathname === "/";
  return local ? `${server.url}/r/${code}` : roomPage(code);
}
