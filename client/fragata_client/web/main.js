import { meetServer, Refusal, root } from "./api.js";
import { savedInTab } from "./saved.js";
import { explain, loadTexts, t } from "./text.js";
import { notices, quietly } from "./widgets/controls.js";
import { h, pause } from "./widgets/dom.js";
import { applyTheme } from "./widgets/header.js";
import { showKeptOut, showProblem } from "./widgets/message-page.js";
import { ignoreRepeats } from "./widgets/repeats.js";

const ASK_EVERY = 5000;

/** Takes the members' code out of the address, so that it is neither on show nor passed on with a room's link. */
function takeInvitation() {
  const found = new URLSearchParams(location.hash.slice(1)).get("members");
  if (found !== null) history.replaceState(null, "", location.pathname + location.search);
  return found;
}

/** Says why the server cannot be met, and starts again when it can. @param {Refusal} refusal */
async function awaitServer({ problem }) {
  if (problem.cause === "members_only")
    return (await import("./lobby/members.js")).showMembersOnly(takeInvitation);
  if (problem.code === "forbidden") return showKeptOut(explain(problem));
  showProblem(explain(problem));
  do await pause(ASK_EVERY);
  while (!(await quietly(meetServer)));
  location.reload();
}

async function start() {
  applyTheme();
  ignoreRepeats();
  const [section, name] = location.pathname.slice(root.pathname.length).split("/");
  const [code, puzzles, tournament] = ["r", "puzzles", "t"].map((each) => section === each && name);
  const load = async () => {
    if (section === "watch") return import("./watch/follow.js");
    if (tournament) return import("./tournament/page.js");
    if (puzzles) return import("./lobby/puzzles.js");
    return code ? import("./room/room.js") : import("./lobby/lobby.js");
  };
  // Loads while the texts come and the server is met.
  const loading = load().catch(console.error);
  await loadTexts(Boolean(code));
  const waiting = h("p", { class: "starting", role: "status" }, t("link.connecting"));
  document.body.append(waiting, ...notices);
  try {
    await meetServer();
    takeInvitation();
    const page = await loading;
    if (!page) showProblem(t("web.unreachable"));
    else if ("Room" in page) await page.Room.open(decodeURIComponent(String(code)));
    else if ("showPuzzles" in page) await page.showPuzzles(String(puzzles));
    else if ("showBestGame" in page) await page.showBestGame();
    else if ("showTournament" in page) await page.showTournament(decodeURIComponent(String(tournament)));
    else await page.showLobby();
    // An entrant is called to their game from whatever page they are on.
    const entered = savedInTab.get("tournament");
    if (entered && !tournament)
      import("./tournament/feed.js").then(({ follow }) => follow(entered), console.error);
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
