"""Telling a bot's author what went wrong, and what it printed."""

import sys

import msgspec
from msgspec import Struct

from fragata.bots.kit import Kit
from fragata.bots.messages import Fault
from fragata.bots.source import Source
from fragata_client.locales import Translator, printable
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt, plain


class Report(Struct):
    name: str
    file: str
    line: int | None
    #: The text of that line.
    code: str
    cause: str
    reason: str
    #: What the bot was shown, drawn as text. None before the first turn.
    position: str | None
    #: How many games it has lost in this way.
    games: int = 1


def position(kit: Kit, view: object, seat: str) -> str | None:
    _, shown = kit.question(msgspec.json.decode(msgspec.json.encode(view), type=kit.view_type), seat)
    return str(shown) or None


def report(t: Translator, name: str, source: Source, fault: Fault, drawn: str | None) -> Report:
    why = t.explain(Refusal.from_error(fault.refusal)) if fault.refusal else ""
    reason = t(f"bot.fault.{fault.cause}", detail=plain(fault.detail), why=why)
    hint = t("bot.meant", name=plain(fault.meant)) if fault.meant else t.get(f"bot.hint.{fault.error}")
    reason = f"{reason} {hint}".strip()
    code = excerpt(source.line(fault.line), 120)
    return Report(name, plain(str(source.path)), fault.line, code, fault.cause, reason, drawn)


def tell(t: Translator, heading: str, each: Report) -> None:
    place = t("bot.line", file=each.file, line=each.line) if each.line else each.file
    lines = [place, *([f"    {each.code}"] if each.code else []), each.reason]
    if each.position:
        lines += [t("bot.position"), *each.position.splitlines()]
    print("\n  ".join([heading, *lines]) + "\n", file=sys.stderr)


def show_printed(name: str, text: str) -> None:
    lines = printable(text.expandtabs()).split("\n")
    print("\n".join(f"[{name}] {line}" for line in lines), file=sys.stderr)
