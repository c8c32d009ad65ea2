"""When numba is loaded: not before there is enough work to pay for it, since that takes seconds."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class _Policy:
    allowed: bool = True
    in_background: bool = False


_policy = _Policy()


def allow_loading(allowed: bool) -> None:
    """Whether a long run may load numba, which stalls other threads. A loaded kernel stays in use."""
    _policy.allowed = allowed


@contextlib.contextmanager
def without_loading() -> Iterator[None]:
    """For a job in a process that cannot spare numba's memory, which is never given back."""
    allowed, _policy.allowed = _policy.allowed, False
    try:
        yield
    finally:
        _policy.allowed = allowed


def load_in_background() -> None:
    """For a server: runs go on with numpy while numba loads."""
    _policy.in_background = True


class Loader(Generic[T]):
    def __init__(self, load: Callable[[], T]) -> None:
        self.kernel: T | None = None
        #: What numpy has done in the kernel's place.
        self.work = 0.0
        self._load, self._tried, self._lock = load, False, threading.Lock()

    def load(self) -> bool:
        """Now, even where runs may not. False if the `fast` extra is missing or does not work."""
        with self._lock, contextlib.suppress(ImportError, OSError, MemoryError):
            self._tried = True
            self.kernel = self._load()
        return self.kernel is not None

    def request(self) -> None:
        """Loads it if and as runs may."""
        if _policy.allowed and not self._tried:
            self._tried = True
            if _policy.in_background:
                threading.Thread(target=self.load, daemon=True).start()
            else:
                self.load()
