"""Runs in a bot's own process. That contains the bot's mistakes, but is no defence against malice."""

import ast
import builtins
import difflib
import faulthandler
import inspect
import io
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

import msgspec

from fragata.bots.kit import Kit
from fragata.bots.messages import Answer, Ask, Fault, Load, Printed
from fragata_game.plugin import resolve
from fragata_shared.refusal import Refusal

#: Characters that are shown of one move's prints, and that a fault quotes.
MOST_PRINTED, MOST_QUOTED = 20_000, 300
MODULE = "fragata_bot"


class _AskedForInput(BaseException):
    """Not an `Exception`, which a loop that asks until it gets a number would catch."""


def _input(*_: object) -> NoReturn:
    raise _AskedForInput


class _Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, take: Callable[[str], None]) -> None:
        self._take = take

    def write(self, text: str) -> int:
        self._take(text)
        return len(text)


@cache
def _compiled(path: str, text: str) -> CodeType:
    """Each `return` notes its line, which is the one to show if what it returns is refused."""
    tree = ast.parse(text, path)
    for node in ast.walk(tree):
        if isinstance(node, ast.Return) and node.value:
            node.value = ast.copy_location(
                ast.Call(ast.Name("__returns__", ast.Load()), [node.value], []), node
            )
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)


_plain_seed = random.Random.seed


def _seed(seed: int) -> None:
    """Makes a game repeatable, even if the bot calls `random.seed()`, makes a `Random()` or uses numpy."""
    seeds = random.Random(seed)

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        _plain_seed(self, seeds.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", seeded)  # noqa: B010
    random.seed = random._inst.seed
    random.seed()
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


def _text(value: str) -> str:
    """Without lone surrogates, which JSON cannot carry."""
    return value.encode(errors="replace").decode()


def _takes_a_view(function: Any) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(None)
    except (TypeError, ValueError):
        return False
    return True


def _first_line(function: object) -> int | None:
    return function.__code__.co_firstlineno if inspect.isfunction(function) else None


def _meant(error: BaseException) -> str:
    """The name that is nearest to a misspelt one, such as `armour` for `armor`."""
    if isinstance(error, AttributeError):
        names = dir(error.obj)
    elif isinstance(error, NameError):
        frame = list(traceback.walk_tb(error.__traceback__))[-1][0]
        names = [*frame.f_locals, *frame.f_globals, *frame.f_builtins]
    else:
        return ""
    others = [name for name in names if name != error.name and not name.startswith("_")]
    return "".join(difflib.get_close_matches(error.name or "", others, 1, 0.75))


class Runner:
    _load: Load

    def __init__(self, send: Callable[[object], None]) -> None:
        self._send = send
        self._module = ModuleType(MODULE)
        self._printed = ""
        self._print_line: int | None = None
        self._return_line: int | None = None
        self._shown = 0
        self._stdout, self._stderr = _Output(self._print), _Output(self._show)

    def handle(self, request: Load | Ask) -> Answer | Fault:
        self._printed, self._shown = "", 0
        sys.stdout, sys.stderr = self._stdout, self._stderr
        try:
            reply = self._start(request) if isinstance(request, Load) else self._ask(request)
        except BaseException as error:
            return self._fault(error)
        if self._printed and isinstance(reply, Answer):
            return Fault("printed", self._print_line, _text(self._printed[:MOST_QUOTED]))
        return reply

    def _start(self, load: Load) -> Answer | Fault:
        self._load = load
        self._kit: Kit = resolve(load.kit)
        self._decode = msgspec.json.Decoder(self._kit.view_type).decode
        # Last, so that a classmate's `random.py` hides nothing of Python's.
        if (folder := str(Path(load.path).parent)) not in sys.path:
            sys.path.append(folder)
        self._module = sys.modules[MODULE] = ModuleType(MODULE)
        vars(self._module).update(__file__=load.path, __returns__=self._returns)
        had_numpy = "numpy" in sys.modules
        _seed(load.seed)
        exec(_compiled(load.path, load.text), vars(self._module))
        if "numpy" in sys.modules and not had_numpy:  # it came too late to be seeded
            return self._start(load)
        for name in self._kit.functions:
            if not _takes_a_view(function := vars(self._module).get(name)):
                return Fault("missing", _first_line(function), name)
        return Answer()

    def _ask(self, ask: Ask) -> Answer | Fault:
        view = self._decode(ask.view)
        name, argument = self._kit.question(view, ask.seat)
        function = vars(self._module)[name]
        self._return_line = None
        answer = function(argument)
        try:
            return Answer(self._kit.move(view, ask.seat, answer))
        except Refusal as refusal:
            line = (answer is not None and self._return_line) or _first_line(function)
            hint = "None" if answer is None else ""
            return Fault("refused", line, _text(repr(answer)[:MOST_QUOTED]), hint, refusal=refusal.to_error())

    def _returns(self, value: object) -> object:
        self._return_line = sys._getframe(1).f_lineno
        return value

    def _print(self, text: str) -> None:
        if self._load.prints:
            self._show(text)
        elif len(self._printed) < MOST_QUOTED:
            if not self._printed:
                self._print_line = self._own_line(reversed(list(traceback.walk_stack(sys._getframe()))))
            self._printed += text

    def _show(self, text: str) -> None:
        if self._load.prints and (left := MOST_PRINTED - self._shown) > 0:
            self._shown += len(text)
            self._send(Printed(_text(text if len(text) < left else text[:left] + "…\n")))

    def _own_line(self, frames: Any) -> int | None:
        """The innermost line of the bot's file."""
        frame: FrameType
        found = None
        for frame, line in frames:
            if frame.f_code.co_filename == self._load.path:
                found = line
        return found

    def _fault(self, error: BaseException) -> Fault:
        line = self._own_line(traceback.walk_tb(error.__traceback__))
        if isinstance(error, _AskedForInput):
            return Fault("input", line)
        if isinstance(error, SystemExit):
            return Fault("exit", line)
        if isinstance(error.__cause__, Refusal):
            return Fault("tried", line, refusal=error.__cause__.to_error())
        if isinstance(error, SyntaxError) and error.filename in (self._load.path, None):
            return Fault("syntax", error.lineno, _text(str(error.msg)), type(error).__name__)
        words = list(traceback.TracebackException.from_exception(error).format_exception_only())[-1]
        words = words.partition(". Did you mean")[0]  # which Python adds from 3.12 on, in English
        return Fault("crashed", line, _text(words.strip()[:MOST_QUOTED]), type(error).__name__, _meant(error))


def main() -> None:
    # The pipes move aside, so that nothing that the bot reads or writes can touch them.
    requests, replies, traces = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), os.dup(2)
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nothing, standard)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which ends this process
    faulthandler.enable(traces)
    builtins.input = _input

    def send(message: object) -> None:
        replies.write(msgspec.json.encode(message) + b"\n")
        replies.flush()

    runner, decode = Runner(send), msgspec.json.Decoder(Load | Ask).decode
    for line in requests:
        request = decode(line)
        # It needs no signal and no interpreter lock, so it finds the line on every system and in any loop.
        faulthandler.dump_traceback_later(request.seconds, exit=True, file=traces)
        reply = runner.handle(request)
        faulthandler.cancel_dump_traceback_later()
        send(reply)
    os._exit(0)  # without waiting for the bot's threads


if __name__ == "__main__":
    main()
