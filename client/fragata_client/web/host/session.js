// The host's session. A link or the admin token is traded for one at once, and is never kept.

import { fetchAnswer, GivenUp, Refusal, root } from "../api.js";
import { savedInTab } from "../saved.js";

/**
 * It is kept as the state of this page's entries in the tab's history. That outlasts a reload, as storage does,
 * but no other page of the site can read it.
 * @type {string | null}
 */
let session = history.state?.session ?? null;

/** @param {string | null} token */
function keep(token) {
  session = token;
  history.replaceState({ session }, "");
}

// A link within the page makes an entry without it, even a link to the screen that is shown.
for (const event of ["popstate", "hashchange"]) addEventListener(event, () => keep(session));

export const signedIn = () => Boolean(session);

/** @param {string} secret @param {string} method @param {string} path @param {unknown} body @param {"json" | "blob"} kind */
async function send(secret, method, path, body, kind) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${secret}` };
  const request = { method, headers, body: JSON.stringify(body) };
  const { ok, answer } = await fetchAnswer(new URL(`api/admin/${path}`, root), request, kind);
  if (!ok) throw new Refusal(answer);
  return answer;
}

/** @param {string} secret */
export async function signIn(secret) {
  // A header takes nothing else, and `fetch` would fail as if the server were down.
  const sendable = secret.trim().replace(/[^ -~]/g, "?");
  keep((await send(sendable, "POST", "session", undefined, "json")).token);
}

/** A new page, so that nothing of the old one is left. @param {string | null} why A refusal's cause. */
function leave(why) {
  keep(null);
  savedInTab.set("host_left", why);
  location.reload();
}

/** @returns {string | null} */
export function whyLeft() {
  const why = savedInTab.get("host_left");
  savedInTab.set("host_left", null);
  return why;
}

export async function signOut() {
  await ask("DELETE", "session");
  leave(null);
}

/**
 * @param {string} method @param {string} path Under `api/admin/`. @param {unknown} [body] @param {"json" | "blob"} kind
 * @returns {Promise<any>}
 */
export async function ask(method, path, body, kind = "json") {
  try {
    return await send(session ?? "", method, path, body, kind);
  } catch (error) {
    if (!(error instanceof Refusal && error.problem.cause === "session_over")) throw error;
    leave(error.problem.cause);
    throw new GivenUp();
  }
}
