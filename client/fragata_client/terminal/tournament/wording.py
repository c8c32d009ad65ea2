"""A tournament's state in words."""

from fragata_client import Tournament
from fragata_client.locales import Translator
from fragata_client.terminal.wording import occupant_name
from fragata_shared.messages import Occupant
from fragata_shared.text import plain
from fragata_shared.tournaments import Standing, TournamentSummary

#: An arena begins no game with fewer seconds left.
LAST_CALL = 20


def title(t: Translator, state: Tournament | TournamentSummary) -> str:
    return plain(state.name or t("tournament.unnamed", game=state.game))


def names(t: Translator, state: Tournament) -> dict[int, str]:
    """By entrant. Games and ties may also name those who have left."""
    return {
        each.entrant: occupant_name(
            t, Occupant(each.name, computer=each.computer, namesake=each.namesake, bot=each.bot)
        )
        for each in state.standings
    }


def own_row(state: Tournament) -> Standing | None:
    return next((each for each in state.standings if each.entrant == state.you), None)


def summary(t: Translator, state: Tournament) -> str:
    parts = (
        t("menu.game", game=state.game),
        t(f"tournament.system.{state.system}"),
        state.minutes and t("tournament.length", count=f"{state.minutes:g}"),
        state.games_each > 1 and t("tournament.games_each.count", count=state.games_each),
        state.rated and t("tournament.rated"),
        t("tournament.entrants", count=len(state.standings)),
    )
    return plain(" · ".join(str(part) for part in parts if part))


def place(t: Translator, state: Tournament) -> str:
    """A knockout has no places until it ends."""
    own = None if state.bracket else own_row(state)
    return t("tournament.you.place", rank=own.rank, count=len(state.standings)) if own else ""


def is_knocked_out(state: Tournament) -> bool:
    ties = (tie for ties in state.bracket for tie in ties if state.you and state.you in tie.entrants)
    return any(tie.over and tie.winner != state.you for tie in ties)


def has_played_all(state: Tournament) -> bool:
    own = own_row(state)
    if state.system != "round-robin" or state.status != "playing" or not own:
        return False
    return own.won + own.drawn + own.lost >= (len(state.standings) - 1) * state.games_each


def opponents(t: Translator, state: Tournament) -> str:
    named = names(t, state)
    table = next((game.entrants for game in state.games if game.code == state.your_game), ())
    return ", ".join(named.get(number, t("tournament.gone")) for number in table if number != state.you)


def whats_next(t: Translator, state: Tournament, remaining: float | None) -> str:
    """What comes next for this viewer. Empty for one who takes no part."""
    own = own_row(state)
    if state.removed:
        return t("error.entrant_removed")
    if state.status == "over" and not state.played:
        return t("tournament.called_off")
    if not own:
        return ""
    if state.status == "over":
        alone = own.rank == 1 and all(each.rank > 1 for each in state.standings if each is not own)
        key = "tournament.you.won" if alone else "tournament.you.finished"
        return t(key, rank=own.rank, count=len(state.standings))
    if state.status == "waiting":
        return t("tournament.you.entered")
    if state.your_game:
        pause = f" ({t('tournament.pause.after_this')})" if own.paused else ""
        return t("tournament.you.playing", names=opponents(t, state)) + pause
    if is_knocked_out(state):
        return t("tournament.you.missed_out" if state.missed else "tournament.you.out")
    if has_played_all(state):
        return t("tournament.you.done")
    if own.paused:
        return t("tournament.you.missed" if state.missed else "tournament.you.paused")
    if remaining is not None and remaining < LAST_CALL:
        return t("tournament.you.last_seconds")
    return t(f"tournament.you.wait.{state.system}")
