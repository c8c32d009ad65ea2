"""The terminal client under a test's fingers."""

import asyncio
import contextlib
import itertools
from dataclasses import replace

from textual.events import Key

from fragata_client.terminal.app import FragataApp
from fragata_client.terminal.textual_private import is_idle, screen_text
from fragata_client.terminal.timings import Timings
from tests.support.servers import eventually

BRISK = Timings(
    order=0.01,
    sailing=0.01,
    near_miss=0.01,
    damage=0.01,
    result=0.05,
    look_for_game=0.05,
    just_missed=0.05,
    look_for_plugin=0.05,
    retry=0.05,
)
#: What a terminal sends for the keys that Textual knows by a name.
CHARACTERS = {
    "enter": "\r",
    "tab": "\t",
    "space": " ",
    "question_mark": "?",
    "number_sign": "#",
    "equals_sign": "=",
    "plus": "+",
    "minus": "-",
    "comma": ",",
    "full_stop": ".",
    "less_than_sign": "<",
    "greater_than_sign": ">",
}
#: In seconds. Opening a room takes up to one of processor time, which a busy machine is slow to give.
PATIENCE = 60
#: The workers that last as long as their screen.
STANDING = {"_follow", "_search", "_wait"}


class Terminal:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.resize = app, pilot, pilot.resize_terminal

    async def press(self, *keys):
        """Each on purpose, however soon after the last."""
        # Textual's own `press` waits for the processor to idle: slow, and on a busy machine a guess.
        for key in keys:
            self.app.repeats.forget()
            self.app.post_message(key_event(key))
            await self.settle()

    async def highlight(self, label):
        """Goes to an entry of the focused list, wherever the installed games have put it."""
        options = self.app.focused
        places = [at for at, option in enumerate(options.options) if label in str(option.prompt)]
        assert places, self.text
        options.highlighted = places[0]
        await self.settle()

    async def strike(self, key, *pauses):
        """One key as a terminal reports it: once, and again after each of these seconds."""
        self.app.repeats.forget()
        for seconds in itertools.accumulate(pauses, initial=0):
            event = key_event(key)
            event.time = seconds
            self.app.post_message(event)
            if not seconds:  # the rest come together, so that a busy machine cannot part them
                await self.settle()
        await self.settle()
        await eventually(lambda: not self.app.repeats.waiting)
        await self.settle()

    @property
    def text(self):
        return screen_text(self.app.screen)

    async def shows(self, *texts):
        def shown():
            return any(map(self.text.__contains__, texts))

        try:
            await eventually(shown, PATIENCE)
        except TimeoutError:
            assert shown(), self.text
        await self.settle()

    async def settle(self):
        """Until the screen has handled every message, and has the answers that it asked for."""

        def settled():
            if self.app.return_code is not None:
                return True
            nodes = [self.app, *self.app.screen.walk_children(with_self=True)]
            asking = any(each.node in nodes and each.name not in STANDING for each in self.app.workers)
            return not asking and all(map(is_idle, nodes))

        await asyncio.sleep(0)  # a key takes a turn of the loop to reach the first queue
        await eventually(settled, PATIENCE)


def key_event(key):
    character = CHARACTERS.get(key, key if len(key) == 1 else None)
    return Key(next((name for name, each in CHARACTERS.items() if each == character), key), character)


@contextlib.asynccontextmanager
async def terminal(local, start=None, name="Ana", language="en", notifications=False, **timings):
    app = FragataApp(local, language=language, name=name, start=start, timings=replace(BRISK, **timings))
    async with app.run_test(size=(80, 24), notifications=notifications) as pilot:
        yield Terminal(app, pilot)
