// The host's page: signing in, and the screen that the address names after its `#`.

import { loadMoreTexts, loadTexts, t } from "../text.js";
import { attempt, field, form, notices, toast, VERBATIM } from "../widgets/controls.js";
import { fill, h, pause, redraw, set } from "../widgets/dom.js";
import { applyTheme, header, languageButton } from "../widgets/header.js";
import { ignoreRepeats } from "../widgets/repeats.js";
import { auditScreen } from "./audit.js";
import { lobbyScreen } from "./lobby.js";
import { nowScreen } from "./now.js";
import { playerScreen, playersScreen } from "./players.js";
import { reportsScreen } from "./reports.js";
import { roomScreen, roomsScreen } from "./rooms.js";
import { ask, signedIn, signIn, signOut, whyLeft } from "./session.js";

/** @typedef {import("./parts.js").Screen} Screen */

const REFRESH_EVERY = 4000;
const LINK = "#fragata-link.";

/** By tab. @type {Record<string, (id?: string) => Screen | Promise<Screen>>} */
const SCREENS = {
  now: nowScreen,
  reports: reportsScreen,
  players: (id) => (id ? playerScreen(id) : playersScreen()),
  rooms: (code) => (code ? roomScreen(code) : roomsScreen()),
  lobby: lobbyScreen,
  audit: auditScreen,
};

/** @param {import("../widgets/header.js").Action[]} actions */
function top(actions) {
  const bar = header(() => actions, languageButton());
  // The lobby opens in a tab of its own, since only Back would bring this page's session back.
  set(/** @type {Element} */ (bar.firstChild), { target: "_blank", rel: "noopener" });
  return bar;
}

/** It shows nothing that a player wrote, since the admin token is typed here. @param {string} problem */
function showSignIn(problem) {
  const input = h("input", { type: "password", required: true, ...VERBATIM });
  const enter = async () => {
    await signIn(input.value);
    input.value = "";
    location.reload(); // the token goes with this page
  };
  const content = [
    h("h1", {}, t("host.title")),
    problem && h("p", { class: "problem", role: "alert" }, problem),
    h("p", {}, t("host.sign_in.how")),
    h("p", {}, h("code", {}, "fragata admin open")),
    form(t("host.sign_in"), enter, field(t("host.sign_in.token"), input)),
  ];
  document.title = `${t("host.title")} · Fragata`;
  document.body.prepend(
    top([]),
    h("main", { class: "host signing" }, h("div", { class: "panel stack" }, ...content)),
  );
}

async function showPage() {
  const waiting = h("span", { class: "tag", hidden: true });
  const tabs = Object.keys(SCREENS).map((tab) =>
    h("a", { href: `#${tab}` }, t(`host.tab.${tab}`), tab === "reports" && waiting),
  );
  const trouble = h("p", { class: "problem", role: "status" });
  const place = h("div", { class: "stack" });
  document.body.prepend(
    top([{ label: t("host.sign_out"), picture: "lock", run: signOut }]),
    h("nav", { class: "tabs", "aria-label": t("host.title") }, ...tabs),
    h("main", { class: "host stack" }, trouble, place),
  );
  /** The screen that is shown, and the address that it was made for. @type {{hash: string, screen: Screen} | null} */
  let shown = null;

  async function load() {
    const { hash } = location;
    const [, named = "", id] = hash.match(/^#(\w+)(?:\/(\w+))?$/) ?? [];
    const tab = Object.hasOwn(SCREENS, named) ? named : "now";
    for (const link of tabs) set(link, { "aria-current": link.hash === `#${tab}` && "page" });
    const fresh = shown?.hash !== hash;
    if (fresh) {
      shown = null;
      fill(place);
    }
    const now = await ask("GET", "now");
    set(waiting, { hidden: !now.reports }).textContent = String(now.reports);
    const screen = shown?.screen ?? (await SCREENS[tab](id));
    await screen.refresh?.(now);
    if (hash !== location.hash) return;
    document.title = `${now.reports ? `(${now.reports}) ` : ""}${t(`host.tab.${tab}`)} · ${t("host.title")}`;
    redraw(trouble, "", () => []);
    if (shown) return;
    shown = { hash, screen };
    const heading = h("h1", { tabindex: -1 }, screen.title);
    fill(place, heading, ...screen.content);
    heading.focus({ preventScroll: true });
  }

  const refresh = () => attempt(load, (text) => redraw(trouble, text, () => [text]));
  for (const event of ["hashchange", "host-acted"]) addEventListener(event, refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  await refresh();
  for (;;) {
    await pause(REFRESH_EVERY);
    if (!document.hidden) await refresh();
  }
}

async function start() {
  const link = location.hash.startsWith(LINK) && location.hash.slice(1);
  if (link) history.replaceState(history.state, "", location.pathname);
  addEventListener("hashchange", () => location.hash.startsWith(LINK) && location.reload());
  applyTheme();
  ignoreRepeats();
  await Promise.all([loadTexts(), loadMoreTexts("host")]);
  document.body.append(...notices);
  const why = whyLeft();
  let problem = why ? t(`error.${why}`) : "";
  if (link)
    await attempt(
      () => signIn(link),
      (text) => (problem = text),
    );
  if (!signedIn()) return showSignIn(problem);
  if (problem) toast(problem);
  await showPage();
}

start();
