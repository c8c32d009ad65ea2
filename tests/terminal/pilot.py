"""The terminal client under a test's fingers. Only this file of the tests uses Textual's private names."""

import asyncio
import contextlib
import itertools
from unittest import mock

from textual.events import Key

from fragata_client.terminal.app import FragataApp
from tests.support.servers import eventually

#: The workers that last as long as their screen.
STANDING = {"_follow", "_search", "_wait"}


class Terminal:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.resize = app, pilot, pilot.resize_terminal

    async def press(self, *keys):
        """Each on purpose, however soon after the last."""
        # After each key Textual would wait for the processor to idle: slow, and on a busy machine a guess.
        with mock.patch("textual.app.wait_for_idle", lambda _: asyncio.sleep(0)):
            for key in keys:
                self.app.repeats.forget()
                await self.app._press_keys([key])
                await self.settle()

    async def highlight(self, label):
        """Arrows down to an entry of the focused list, wherever the installed games have put it."""
        options = self.app.focused
        for _ in range(options.option_count + 1):
            if options.highlighted_option and label in str(options.highlighted_option.prompt):
                return
            await self.press("down")
        raise AssertionError(self.text)

    async def strike(self, key, *pauses):
        """One key as a terminal reports it: once, and again after each of these seconds."""
        self.app.repeats.forget()
        for seconds in itertools.accumulate(pauses, initial=0):
            event = Key(key, key if len(key) == 1 else None)
            event.time = seconds
            self.app.post_message(event)
            if not seconds:  # the rest come together, so that a busy machine cannot part them
                await self.settle()
        await self.settle()
        await eventually(lambda: not self.app.repeats._waiting)
        await self.settle()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def notifications(self):
        return [each.message for each in self.app._notifications]

    async def shows(self, *texts):
        def shown():
            return any(map(self.text.__contains__, texts))

        with contextlib.suppress(TimeoutError):
            await eventually(shown)
        assert shown(), self.text
        await self.settle()

    async def settle(self):
        """Until the screen has handled every message, and has the answers that it asked for."""

        def settled():
            if self.app.return_code is not None:
                return True
            nodes = [self.app, *self.app.screen.walk_children(with_self=True)]
            asking = any(each.node in nodes and each.name not in STANDING for each in self.app.workers)
            return not asking and all(map(awaits_a_message, nodes))

        await asyncio.sleep(0)  # a key takes a turn of the loop to reach the first queue
        await eventually(settled)


def awaits_a_message(node):
    """An empty queue is not enough: its last message may still be in hand."""
    queue = node._message_queue
    return queue.empty() and bool(queue.ready_event._waiters)


@contextlib.asynccontextmanager
async def terminal(local, start=None, name="Ana", language="en"):
    app = FragataApp(local, language=language, name=name, start=start)
    async with app.run_test(size=(80, 24)) as pilot:
        yield Terminal(app, pilot)
