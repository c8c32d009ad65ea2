import { meetServer, Refusal, root } from "./api.js";
import { explain, loadTexts, t } from "./text.js";
import { attempt, notices } from "./widgets/controls.js";
import { h, pause } from "./widgets/dom.js";
import { applyTheme } from "./widgets/header.js";
import { showProblem } from "./widgets/message-page.js";

const ASK_EVERY = 5000;

/** Says why the server cannot be met, and starts again when it can. @param {Refusal} refusal */
async function awaitServer({ problem }) {
  showProblem(explain(problem));
  if (problem.code === "forbidden") return;
  do await pause(ASK_EVERY);
  while (!(await attempt(meetServer, () => {})));
  location.reload();
}

async function start() {
  applyTheme();
  const code = location.pathname.slice(root.pathname.length).match(/^r\/([^/]+)/)?.[1];
  await loadTexts();
  const waiting = h("p", { class: "starting", role: "status" }, t("link.connecting"));
  document.body.append(waiting, ...notices);
  try {
    await meetServer();
    if (code) new (await import("./room/room.js")).Room(decodeURIComponent(code));
    else (await import("./lobby/lobby.js")).showLobby();
  } catch (error) {
    if (error instanceof Refusal) return awaitServer(error); // not awaited: `finally` runs at once
    showProblem(t("web.unreachable"));
    throw error;
  } finally {
    waiting.remove();
  }
}

// A page that the back button revives has a dead socket and an old list.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start();
