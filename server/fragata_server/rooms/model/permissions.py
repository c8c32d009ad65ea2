"""What a player may do in a room. Commands are checked by these, and a state's `can` is made from them."""

from fragata_game.dispatch import may_play, may_stand
from fragata_server.rooms.model import seat_rules
from fragata_server.rooms.model.match import Match


def acting_seat(match: Match, player: str | None, *, moving: bool) -> str | None:
    """The seat that this player moves or resigns for: their own, or else a shared one."""
    seating = match.seating
    if seat := seating.seat_of(player):
        return seat
    return match.summary.seats.shared if player == seating.owner or (moving and seating.shared) else None


def open_seats(match: Match, player: str | None) -> list[str]:
    return (
        [] if match.summary.result else seat_rules.open_to(match.seating, match.summary.seats.names, player)
    )


def may_call_off(match: Match, player: str | None) -> bool:
    return match.summary.status == "waiting" and player == match.seating.owner


def may_claim(match: Match) -> bool:
    return match.summary.seats.kind == "duel" and match.summary.status == "playing"


def is_hosted(match: Match, owner_absence: float | None) -> bool:
    """Whether the owner is here to set the pace, as a teacher is."""
    summary = match.summary
    if summary.status == "waiting" and summary.seats.kind == "party":  # a reload must not hand the start over
        return owner_absence is None or owner_absence < seat_rules.AWAY_AFTER
    return owner_absence is None and (summary.playing_host or not match.seating.seat_of(match.seating.owner))


def looks_hosted(match: Match, owner_absence: float | None) -> bool:
    """For what players are offered: no “Play again” may flash on a class's phones while its host reloads."""
    party = match.summary.seats.kind == "party"
    reloading = party and owner_absence is not None and owner_absence < seat_rules.AWAY_AFTER
    return is_hosted(match, None if reloading else owner_absence)


def may_start(match: Match, player: str | None, hosted: bool) -> bool:
    """The owner begins a game. With no host here, any player may go on with it, or begin a party.

    A table's series goes on in the same way once its owner has no seat in it.
    """
    seating, kind = match.seating, match.summary.seats.kind
    series = kind == "table" and seating.wins is not None
    going_on = match.started or kind == "party" or (series and not seating.seat_of(seating.owner))
    return player == seating.owner or (seating.seat_of(player) is not None and not hosted and going_on)


def _host_may(match: Match) -> bool:
    rematches = match.game.rematches
    return rematches is not None and (not rematches.unanimous or match.summary.seats.kind == "table")


def may_ask_for_rematch(match: Match, player: str | None) -> bool:
    return match.seating.seat_of(player) is not None or (_host_may(match) and player == match.seating.owner)


def left_to_host(match: Match, player: str | None, hosted: bool) -> bool:
    """Whether this player must leave a party's result on show until its host moves on."""
    return (
        hosted and match.summary.seats.kind == "party" and player != match.seating.owner and _host_may(match)
    )


def may_end(match: Match) -> bool:
    """Whether the owner may."""
    summary = match.summary
    return match.game.hosting is not None and summary.seats.kind == "party" and summary.status == "playing"


def pacing(match: Match, player: str | None, hosted: bool) -> list[str]:
    """What moves the game on. Unlike `allowed`, it changes from move to move, and with who is present."""
    summary, hosts = match.summary, player == match.seating.owner and may_end(match)
    again = summary.can_rematch and may_ask_for_rematch(match, player)
    can = {
        "rematch": again and not left_to_host(match, player, hosted),
        "start": summary.startable and may_start(match, player, hosted),
        "skip": hosts and summary.skippable,
        "end": hosts,
    }
    return [command for command, holds in can.items() if holds]


def allowed(match: Match, player: str | None) -> list[str]:
    summary, seated = match.summary, match.seating.seat_of(player) is not None
    playing = not summary.result and may_play(summary.seats, match.started)
    can = {
        "move": playing and acting_seat(match, player, moving=True),
        "sit": open_seats(match, player),
        "stand": seated and not summary.result and may_stand(summary.seats, match.started),
        "resign": may_call_off(match, player) or (playing and acting_seat(match, player, moving=False)),
        "claim": seated and may_claim(match),
        "share": summary.seats.shared and player == match.seating.owner,
    }
    return [command for command, holds in can.items() if holds]
