"""`fragata load`."""

from typing import Annotated

from typer import Argument, BadParameter, Exit, Option


def load(
    url: Annotated[str, Argument(help="Your own server, started with --rate-limits off.")],
    duels: Annotated[int, Option(min=1, max=10_000, help="Duels at once.")] = 50,
    watchers: Annotated[int, Option(min=0, max=20_000, help="Watchers, spread over the duels.")] = 100,
    rate: Annotated[float, Option(min=0.1, max=10_000, help="Turns a second, of all the duels.")] = 100,
    seconds: Annotated[float, Option(min=1, max=3600, help="How long to play.")] = 10,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play real duels on a server and report its latency, errors and lost updates.

    Example: fragata load http://127.0.0.1:8715 --duels 200 --rate 400
    """
    import asyncio
    import math

    from rich.console import Console
    from rich.progress import Progress

    from fragata.descriptors import raise_descriptor_limit
    from fragata_client.load import MAX_TURNS, LoadTest
    from fragata_server.app import new_event_loop
    from fragata_shared.codec import JSON

    if rate * seconds > duels * MAX_TURNS:
        needed = math.ceil(rate * seconds / MAX_TURNS)
        raise BadParameter(f"so many turns need at least {needed} duels", param_hint="--duels")
    raise_descriptor_limit(2 * duels + watchers)
    console = Console(stderr=True)
    with (
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
        asyncio.Runner(loop_factory=new_event_loop) as runner,
    ):
        task = bar.add_task("duels")
        test = LoadTest(
            url,
            duels,
            watchers,
            lambda stage, done, of: bar.update(task, description=stage, completed=done, total=of),
        )
        report = runner.run(test.run(rate, seconds))

    if as_json:
        print(JSON.encode(report).decode())
    else:
        print(
            f"{report.acknowledged} of {report.turns} turns acknowledged; {duels} duels, {watchers} watchers"
        )
        print(
            "latency:",
            ", ".join(f"{name} {ms} ms" for name, ms in report.latency_ms.items()) or "none measured",
        )
        print("errors:", ", ".join(f"{count} {cause!a}" for cause, count in report.errors.items()) or "none")
        print(f"disconnections: {report.disconnections}")
        print(f"lost updates: {report.lost_updates}; watchers left behind: {report.watchers_behind}")
    if report.errors or report.watchers_behind:
        raise Exit(1)
