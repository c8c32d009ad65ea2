"""The system's Firefox and WebKit, by WebDriver: Playwright drives only its own builds of them."""

import asyncio
import contextlib
import itertools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import aiohttp
import pytest

from fragata_client.browser import web_files

PATIENCE = 60
#: Firefox looks up no name, so it reaches only the test's server.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "intl.accept_languages": "en",
}
#: WebKit's driver reports no console, so the page keeps its own errors.
TRAP = b"""const keep = (fault) => { sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\\n`; };
addEventListener("error", (event) => keep(event.message));
addEventListener("unhandledrejection", (event) => keep(event.reason));
console.error = keep;"""
#: The middle of a button, once a click there would reach it.
REACHABLE = """(label) => {
  const named = (each) => [each.textContent.trim(), each.getAttribute("aria-label")].includes(label);
  for (const button of [...document.querySelectorAll("button:enabled")].filter(named)) {
    button.scrollIntoView({ block: "nearest", behavior: "instant" });
    const box = button.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    if (button.contains(document.elementFromPoint(x, y))) return { x, y };
  }
}"""


def files_that_keep_faults():
    files = web_files()
    trap = b'<script src="{static}/trap.js"></script><script'
    return files | {"trap.js": TRAP, "index.html": files["index.html"].replace(b"<script", trap, 1)}


class Tab:
    """Made of the three commands that differ between WebDriver's two protocols."""

    def __init__(self, goto, evaluate, perform):
        self.goto, self._evaluate, self._perform = goto, evaluate, perform

    async def value(self, expression):
        return json.loads(await self._evaluate(f"JSON.stringify(({expression}) ?? null)"))

    async def until(self, expression):
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while not (found := await self.value(expression)):
            if asyncio.get_running_loop().time() > deadline:
                pytest.fail(f"{expression}: {await self.value('[document.body.innerText, sessionStorage]')}")
            await asyncio.sleep(0.05)
        return found

    async def shows(self, text, selector="body"):
        await self.until(f"document.querySelector({selector!r})?.textContent.includes({text!r})")

    async def click(self, label):
        place = await self.until(f"({REACHABLE})({label!r})")
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", "duration": 0, **place}, *press]
        await self._perform([{"type": "pointer", "id": "mouse", "actions": moves}])

    async def type(self, keys):
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        await self._perform([{"type": "key", "id": "keyboard", "actions": presses}])


@contextlib.contextmanager
def _running(command, home, environment=None, **streams):
    """With a home folder of its own. Whatever it starts ends with it."""
    if os.name != "posix" or not shutil.which(command[0]):
        pytest.skip("needs firefox-esr, webkit2gtk-driver and xvfb")
    inherited = {name: os.environ[name] for name in ("PATH", "LANGUAGE")}
    environment = {**inherited, "HOME": str(home), "LANG": "C.UTF-8", **(environment or {})}
    with subprocess.Popen(command, env=environment, start_new_session=True, text=True, **streams) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM if command[0] == "Xvfb" else signal.SIGKILL)


async def _when_ready(attempt):
    async with asyncio.timeout(PATIENCE):
        while True:
            with contextlib.suppress(aiohttp.ClientConnectionError, LookupError):
                return await attempt()
            await asyncio.sleep(0.05)


@contextlib.asynccontextmanager
async def firefox(home):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (home / "user.js").write_text("".join(lines))
    program = "firefox-esr" if shutil.which("firefox-esr") else "firefox"
    command = [program, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"]
    log, numbers = home / "log", itertools.count()

    async def address():
        return re.findall(r"listening on (ws://\S+)\n", log.read_text(errors="replace"))[0]

    with log.open("w") as output, _running(command, home, stdout=output, stderr=output):
        url = await _when_ready(address)
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{url}/session") as link:

            async def ask(method, **params):
                await link.send_json({"id": next(numbers), "method": method, "params": params})
                answer = await link.receive_json()
                assert answer["type"] == "success", answer
                return answer["result"]

            async def evaluate(expression):
                target = {"context": context}
                done = await ask("script.evaluate", expression=expression, target=target, awaitPromise=False)
                assert done["type"] == "success", done
                return done["result"]["value"]

            await ask("session.new", capabilities={})
            context = (await ask("browsingContext.create", type="tab"))["context"]
            yield Tab(
                lambda url: ask("browsingContext.navigate", context=context, url=url, wait="complete"),
                evaluate,
                lambda actions: ask("input.performActions", context=context, actions=actions),
            )


@contextlib.asynccontextmanager
async def webkit(home):
    binary = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
    async with contextlib.AsyncExitStack() as stack:
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
        display = stack.enter_context(_running(screen, home, stdout=subprocess.PIPE)).stdout.readline()
        environment = {
            "DISPLAY": f":{display.strip()}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # with no graphics card it only costs time
        }
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        stack.enter_context(_running(["WebKitWebDriver", f"--port={port}"], home, environment))
        http = await stack.enter_async_context(aiohttp.ClientSession())

        async def ask(path, **body):
            async with http.post(f"http://127.0.0.1:{port}/session{path}", json=body) as answer:
                assert answer.ok, await answer.text()
                return (await answer.json())["value"]

        session = (await _when_ready(lambda: ask("", capabilities={"alwaysMatch": options})))["sessionId"]
        yield Tab(
            lambda url: ask(f"/{session}/url", url=url),
            lambda expression: ask(f"/{session}/execute/sync", script=f"return {expression}", args=[]),
            lambda actions: ask(f"/{session}/actions", actions=actions),
        )
