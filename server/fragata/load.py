"""`fragata load`."""

from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from fragata.language import say, translator


def load(
    url: Annotated[str, Argument(metavar="URL", help="Your own server, started with --rate-limits off.")],
    duels: Annotated[int, Option(metavar="N", min=1, max=10_000, help="Duels at once.")] = 50,
    watchers: Annotated[int, Option(metavar="N", min=0, max=20_000, help="Watchers, in all.")] = 100,
    rate: Annotated[float, Option(metavar="N", min=0.1, max=10_000, help="Turns a second, in all.")] = 100,
    seconds: Annotated[float, Option(metavar="N", min=1, max=3600, help="How long to play.")] = 10,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Measure a server's latency, errors and lost updates.

    It plays real duels, whose guests and finished games stay in that server's database.

    Example: fragata load http://127.0.0.1:8715 --duels 200 --rate 400
    """
    import asyncio
    import math

    from rich.console import Console
    from rich.progress import Progress

    from fragata.games.frigates.load import MAX_TURNS, LoadTest
    from fragata.serve.descriptors import raise_descriptor_limit
    from fragata_server.app import new_event_loop
    from fragata_shared.codec import JSON

    if rate * seconds > duels * MAX_TURNS:
        needed = math.ceil(rate * seconds / MAX_TURNS)
        raise BadParameter(f"so many turns need at least {needed} duels", param_hint="--duels")
    raise_descriptor_limit(2 * duels + watchers)
    console, t = Console(stderr=True), translator()
    with (
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
        asyncio.Runner(loop_factory=new_event_loop) as runner,
    ):
        task = bar.add_task(t("load.duels"))
        test = LoadTest(
            url,
            duels,
            watchers,
            lambda stage, done, of: bar.update(
                task, description=t(f"load.{stage}"), completed=done, total=of
            ),
        )
        report = runner.run(test.run(rate, seconds))

    if as_json:
        print(JSON.encode(report).decode())
    else:
        latency = ", ".join(f"{name} {ms} ms" for name, ms in report.latency_ms.items())
        errors = ", ".join(f"{count} {cause}" for cause, count in report.errors.items())
        say("load.played", done=report.acknowledged, turns=report.turns, duels=duels, watchers=watchers)
        say("load.latency", latency=latency or "-")
        say("load.errors", errors=errors or 0, disconnections=report.disconnections)
        say("load.lost", lost=report.lost_updates, behind=report.watchers_behind)
    if report.errors or report.watchers_behind:
        raise Exit(1)
