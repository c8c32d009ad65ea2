"""The standings, the bracket, the games and the podium, as lines of text."""

from rich.cells import cell_len
from textual.content import Content

from fragata_client import Tournament
from fragata_client.locales import Translator
from fragata_client.terminal.tournament.wording import names
from fragata_client.terminal.wording import fit
from fragata_shared.tournaments import Tie, TournamentGame

OWN, MUTED, HEADING = "bold reverse $accent", "$text-muted", "bold $accent"
#: The columns that the standings need besides the names, and that a round of the bracket needs.
FIGURES, ROUND = 26, 15
MOST_DIGITS = 9


def standings(t: Translator, state: Tournament, width: int) -> list[Content]:
    """The heading, and then a line an entrant."""
    named, room = names(t, state), min(40, width - FIGURES)
    busy = {number for game in state.games if game.status != "over" for number in game.entrants}
    points, record, tiebreak = (t(f"tournament.terminal.{key}") for key in ("points", "record", "tiebreak"))
    heading = f"{fit(t('tournament.standings'), room + 7)}{points:>4}{record:>9}{tiebreak:>6}"
    lines = [Content.styled(heading, MUTED)]
    for each in state.standings:
        own, going = each.entrant == state.you, state.status == "playing"
        mark = "●" if going and each.entrant in busy else "z" if going and each.paused else " "
        line = f"{'►' if own else ' '}{each.rank:>3} {mark} {fit(named[each.entrant], room)}{each.points:>4}"
        line += f"{f'{each.won}-{each.drawn}-{each.lost}':>9}{each.tiebreak:>6}"
        lines.append(Content.styled(line, OWN if own else MUTED if mark == "z" else ""))
    return lines


def entrants(t: Translator, state: Tournament, width: int) -> list[Content]:
    """Before the start: the newest first, so that whoever has just entered sees it."""
    named = names(t, state)
    lines = [
        Content.styled(f"► {fit(name, width - 3).rstrip()}", OWN)
        if number == state.you
        else Content(f"  {fit(name, width - 3)}")
        for number, name in sorted(named.items(), reverse=True)
    ]
    heading = t("tournament.entrants", count=len(lines)) if lines else t("tournament.nobody")
    return [Content.styled(heading, MUTED), *lines]


def bracket(t: Translator, state: Tournament, first: int, width: int) -> list[Content]:
    """The heading, and the tree of as many rounds as fit, from that one on."""
    rounds, named = state.bracket[first : first + max(1, width // ROUND)], names(t, state)
    column = min(30, width // len(rounds))
    grid = [[Content(" " * column)] * len(rounds) for _ in range(2 * len(rounds[0]))]
    heading = ""
    for depth, ties in enumerate(rounds):
        name = t.get(f"tournament.round.{len(ties)}", t("tournament.round", number=first + depth + 1))
        heading += fit(" " + name, column)
        for at, tie in enumerate(ties):
            top = (2 * at + 1) * 2**depth - 1
            for side in (0, 1):
                grid[top + side][depth] = _side(t, state, named, tie, side, column)
    return [Content.styled(heading, MUTED), *(Content("").join(row) for row in grid)]


def _side(
    t: Translator, state: Tournament, named: dict[int, str], tie: Tie, side: int, width: int
) -> Content:
    number, corner = tie.entrants[side], "┐┘"[side]
    if number is None:
        return Content.styled(f" {fit(t('tournament.bye') if tie.over else '…', width - 2)}{corner}", MUTED)
    own, score = number == state.you, tie.points[side] if any(tie.points) else ""
    text = f"{'►' if own else ' '}{fit(named.get(number, t('tournament.gone')), width - 4)}{score:>2}"
    style = OWN if own else "" if not tie.over else "bold" if tie.winner == number else MUTED
    return Content.assemble((text, style), (corner, MUTED))


def pairing(t: Translator, named: dict[int, str], game: TournamentGame, width: int) -> str:
    count = len(game.entrants)
    scores = [f" {points}" for points in game.points] if game.points else [""] * count
    who = [named.get(number, t("tournament.gone")) for number in game.entrants]
    spare = width - 3 * (count - 1) - sum(map(len, scores))
    room = max(map(cell_len, who))
    while room > 2 and sum(min(room, cell_len(name)) for name in who) > spare:
        room -= 1
    return " · ".join(fit(name, room).rstrip() + score for name, score in zip(who, scores, strict=True))


def games(t: Translator, state: Tournament, width: int, height: int) -> list[Content]:
    """Those under way, each with the digit that watches it, and then the latest results."""
    named = names(t, state)
    live = [game for game in state.games if game.status != "over"]
    lines = [Content.styled(f"{t('tournament.live')}: {len(live)}", MUTED)]
    for digit, game in enumerate(live[:MOST_DIGITS], 1):
        lines.append(Content.assemble((f"{digit} ", HEADING), pairing(t, named, game, width - 2)))
    if over := [game for game in state.games if game.status == "over"][:height]:
        lines += [Content(), Content.styled(t("tournament.latest"), MUTED)]
        lines += [Content(pairing(t, named, game, width)) for game in over]
    return lines[:height]


def podium(t: Translator, state: Tournament, width: int, height: int) -> list[Content]:
    named, lines = names(t, state), [Content.styled(t("tournament.terminal.podium"), MUTED)]
    for each in (each for each in state.standings if each.rank <= 3 and state.played):
        step, style = "█" * 2 * (4 - each.rank), HEADING if each.rank == 1 else "bold"
        lines += [
            Content(),
            Content.styled(f"{step:<6} {each.rank}. {fit(named[each.entrant], width - 10)}", style),
            Content.assemble((f"{step:<10}", style), t("tournament.points", count=each.points)),
        ]
    played = Content.styled(t("tournament.played", count=state.played), MUTED)
    return [*lines[: 1 + 3 * max(1, (height - 3) // 3)], Content(), played]


def window(t: Translator, lines: list[Content], top: int, height: int) -> list[Content]:
    """The heading and the rows from `top`. The last line keeps the user's own row in sight."""
    heading, *rows = lines
    if len(rows) < height:
        return lines
    shown = rows[top : top + height - 3]
    own = own_line(lines)
    span = t("tournament.terminal.rows", first=top + 1, last=top + len(shown), count=len(rows))
    # Set apart, or in a bracket the row above would pass for the user's opponent.
    pinned = [] if own is None or top <= own < top + len(shown) else [rows[own]]
    return [heading, *shown, Content.styled(span, MUTED), *pinned]


def own_line(lines: list[Content]) -> int | None:
    """Counted from the first row under the heading."""
    return next(
        (at for at, row in enumerate(lines[1:]) if any(span.style == OWN for span in row.spans)), None
    )
