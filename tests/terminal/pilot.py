"""The terminal client under a test's fingers."""

import contextlib

from fragata_client.terminal.app import FragataApp
from tests.support.servers import eventually


class Terminal:
    def __init__(self, app, pilot):
        self.app, self.press, self.resize = app, pilot.press, pilot.resize_terminal

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def shows(self, *texts):
        with contextlib.suppress(TimeoutError):
            await eventually(lambda: any(text in self.text for text in texts))
        assert any(text in self.text for text in texts), self.text


@contextlib.asynccontextmanager
async def terminal(local, start=None, name="Ana", language="en"):
    app = FragataApp(local, language=language, name=name, start=start)
    async with app.run_test(size=(80, 24)) as pilot:
        yield Terminal(app, pilot)
