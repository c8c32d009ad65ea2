"""Real Chromium, through Playwright."""

import asyncio
import contextlib
import os
import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
#: The fields in which a phone would change what was typed. Only chat should be one.
AUTOCORRECTED = """[...document.querySelectorAll("input, textarea")]
  .filter(field => ["text", "textarea", "password"].includes(field.type) && !field.readOnly)
  .filter(field => field.getAttribute("autocorrect") !== "off" && !field.closest("[class*=chat]"))
  .map(field => field.outerHTML)"""

expect.set_options(timeout=20_000)


def chromium_path():
    # The shell is the same engine without a window's toolbars, which cost more to draw than our pages.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Visitors:
    """People at browsers of their own. A script error or a missing text on any page is kept in `faults`."""

    def __init__(self, browser):
        self.browser, self.faults = browser, []

    async def __call__(self, url, device=DESKTOP, **options):
        options = {"locale": "en-GB", "reduced_motion": "reduce", **device, **options}
        context = await self.browser.new_context(**options)
        context.on("weberror", lambda error: self.faults.append(error.error.stack or str(error.error)))
        context.on("console", self._heard)
        page = await context.new_page()
        await page.goto(url)
        return page

    def _heard(self, message):
        # The browser also reports each refused request and lost socket, which tests bring about on purpose.
        if message.type == "error" and not message.text.startswith(("Failed to load", "WebSocket ")):
            self.faults.append(message.text)


@contextlib.asynccontextmanager
async def chromium():
    if not chromium_path():
        pytest.skip("needs chromium-headless-shell or chromium")
    async with async_playwright() as playwright:
        # No page lives long enough to repay optimising its scripts.
        flags = ["--no-proxy-server", "--js-flags=--no-maglev,--no-turbofan"]
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        yield browser
        await browser.close()


@contextlib.asynccontextmanager
async def visitors(browser=None):
    """Nothing of theirs stays in the browser. Without one, they get their own."""
    async with contextlib.nullcontext(browser) if browser else chromium() as running:
        visit = Visitors(running)
        try:
            yield visit
        finally:
            faults = list(visit.faults)  # closing a page fails whatever it was still loading
            for context in running.contexts:
                await context.close()
    assert not faults, faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def from_menu(page, item, menu="Menu"):
    await button(page, menu).click()
    await button(page.get_by_role("dialog"), item).click()


async def until_true(page, script):
    """In place of `wait_for_function`, some versions of which need `eval`, which the page forbids."""
    async with asyncio.timeout(30):
        while not await page.evaluate(script):
            await asyncio.sleep(0.02)


def code_of(page):
    return page.url.rpartition("/")[2]


async def check_screen(page, name):
    """Nothing serious for axe-core and no sideways scrolling. With SCREENSHOTS=folder, also a picture."""
    if not AXE.exists():
        pytest.skip("needs axe-core (npm ci)")
    if folder := os.environ.get("SCREENSHOTS"):
        await page.screenshot(path=f"{folder}/{name}-{page.viewport_size['width']}.png")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    audit = "axe.run({preload: false, resultTypes: ['violations']}).then(report => report.violations)"
    serious = [each for each in await page.evaluate(audit) if each["impact"] in ("serious", "critical")]
    found = [(each["id"], [node["html"][:150] for node in each["nodes"]]) for each in serious]
    assert not found, (name, found)
    assert not await page.evaluate(AUTOCORRECTED), name
    too_wide = (
        "[...document.querySelectorAll('html, .stage, dialog')].some(e => e.scrollWidth > e.clientWidth)"
    )
    assert not await page.evaluate(too_wide), name


async def fits_the_screen(page, parts="html, .stage"):
    return await page.evaluate(
        "parts => [...document.querySelectorAll(parts)].every(e => e.scrollHeight <= e.clientHeight)", parts
    )
