"""Every use of Textual's private names, by the client or its tests. Check them at each new version."""

import asyncio
from typing import Any, TypeVar

from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.worker import WorkerFailed

T = TypeVar("T")


class ForgivingApp(App[T]):
    """Textual ends the application at any error in a widget, and has no public hook to prevent that."""

    #: The task of the application's own message loop. An error that has ended it cannot be survived.
    loop_task: asyncio.Task[object] | None = None

    def survives(self, error: BaseException) -> bool:
        raise NotImplementedError

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        """A key's action runs in the application's own message loop, which an exception would end."""
        try:
            return await super().run_action(*args, **kwargs)
        except Exception as error:
            if not self.survives(error):
                raise
            return True

    async def on_mount(self) -> None:
        self.loop_task = asyncio.current_task()

    def _handle_exception(self, error: Exception) -> None:
        loop_has_ended = asyncio.current_task() is self.loop_task
        if loop_has_ended or not self.survives(error.error if isinstance(error, WorkerFailed) else error):
            super()._handle_exception(error)


def screen_text(screen: Screen[object]) -> str:
    """What the terminal shows. The public screenshot is an SVG, and far slower."""
    return "\n".join(strip.text for strip in screen._compositor.render_strips())


def is_idle(node: MessagePump) -> bool:
    """An empty queue is not enough: its last message may still be in hand."""
    queue: Any = node._message_queue
    return queue.empty() and bool(queue.ready_event._waiters)
