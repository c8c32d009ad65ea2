import { meetServer, root } from "./api.js";
import { applyTheme } from "./header.js";
import { showLobby, showProblem } from "./lobby.js";
import { loadTexts } from "./text.js";
import { attempt, notices } from "./widgets.js";

async function start() {
  applyTheme();
  await loadTexts();
  document.body.append(...notices);
  if (!(await attempt(meetServer, showProblem))) return;
  const code = location.pathname.slice(root.pathname.length).match(/^r\/([^/]+)/)?.[1];
  if (code) new (await import("./room.js")).Room(decodeURIComponent(code));
  else showLobby();
}

// A page that the back button revives has a dead socket and an old list.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start();
