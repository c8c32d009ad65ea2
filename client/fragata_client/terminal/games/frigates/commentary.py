"""The solver's findings in words."""

from collections.abc import Sequence

from textual.content import Content

from fragata_client import State
from fragata_client.locales import Translator
from fragata_client.terminal.games.frigates.scenes import spell
from fragata_client.terminal.kit import occupant_name
from fragata_shared.frigates.analysis import Review, ReviewedTurn, Verdict
from fragata_shared.frigates.sailing import ENEMY, SEATS

SLIP = "??"


def names(t: Translator, state: State, turn: ReviewedTurn | None = None) -> dict[str, str]:
    """At that turn, or else now."""
    seats = {**state.seats, **(turn.earlier if turn else {})}
    return {seat: occupant_name(t, seats.get(seat)) for seat in SEATS}


def outlook(t: Translator, verdict: Verdict, names: dict[str, str]) -> str:
    if verdict.winner is None:
        return t("verdict.by_limit" if verdict.by_limit else "verdict.draw")
    return t(
        "verdict.win" if verdict.turns else "verdict.over", name=names[verdict.winner], count=verdict.turns
    )


def spelt(t: Translator, orders: Sequence[str]) -> str:
    return spell(t, orders) or t("analysis.pass")


def entry(t: Translator, turn: ReviewedTurn) -> Content:
    """A turn's line in the list."""
    line = f"{turn.turn}. {t(f'seat.{turn.seat}')}: {spelt(t, turn.orders)}"
    return Content.assemble((f"{SLIP if turn.lost else '':<3}", "bold $error"), line)


def summary(t: Translator, review: Review, state: State) -> list[Content]:
    first = names(t, state, review.turns[0] if review.turns else None)
    winner = first.get(review.opening.winner or "")
    # A game taken up from a position may start won, though neither builds nor coin decided it.
    if winner and not review.decided_by:
        lines = [outlook(t, review.opening, first)]
    else:
        lines = [t(f"analysis.decided.{review.decided_by or 'nothing'}", name=winner)]
    if review.decided_by == "builds" and review.opening.winner:
        found, loser = review.better_build, first[ENEMY[review.opening.winner]]
        lines.append(t(f"analysis.build.{review.build_outcome}", build=found and found.build, name=loser))
    tally = []
    for (seat, earlier), slips in review.slips().items():
        name = occupant_name(t, earlier or state.seats.get(seat))
        tally.append(t("analysis.slips" if slips else "analysis.flawless", name=name, count=slips))
    return [Content(line) for line in (*lines, " ".join(tally))]


def comment(t: Translator, turn: ReviewedTurn, names: dict[str, str], *, better: bool) -> list[Content]:
    """Each set of orders is followed by its own forecast. `better` marks the ones that are on the chart."""
    lines = [Content(t("frigates.playback", seat=turn.seat, orders=spelt(t, turn.orders)))]
    lines.append(Content("   " + outlook(t, turn.after, names)))
    if turn.lost:
        lost = t(f"analysis.lost.{turn.lost}", name=names[turn.seat])
        lines.insert(0, Content.styled(f"{SLIP} {lost}", "bold $error"))
        advice = t("analysis.better", orders=spelt(t, turn.better or ()))
        lines.append(Content.styled(advice, "bold reverse $success" if better else "$success"))
        lines.append(Content("   " + outlook(t, turn.before, names)))
    return lines
