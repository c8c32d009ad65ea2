"""What happens in a scene, in words."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs
from textual.content import Content

from fragata_client import State
from fragata_client.locales import Translator
from fragata_client.terminal.games.melee.scenes import Scene
from fragata_client.terminal.kit import occupant_name
from fragata_shared.melee.beats import BEATS
from fragata_shared.melee.wire import Replay
from fragata_shared.messages import Occupant

#: So that what happens to eight ships at once fits under the chart.
NAME_LENGTH = 12


def captain(t: Translator, state: State, seat: str) -> str:
    who = state.seats.get(seat)
    return t.get(f"computer.{who.name}", "?") if who and who.computer else occupant_name(t, who)


def ship_name(t: Translator, state: State, seat: str) -> str:
    """With her number, since that is what the chart shows and several computers share a name."""
    name = Content(captain(t, state, seat)).truncate(NAME_LENGTH, ellipsis=True).plain
    return f"{name}\N{NO-BREAK SPACE}#{seat}"


def as_in(state: State, past: Replay, round: int) -> State:
    """A ship that was taken over later has her earlier captain."""
    taken_later = {each.seat for each in past.captaincies if each.round > round}
    earlier = {
        each.seat: Occupant(each.name, each.computer)
        for each in past.captaincies
        if each.seat in taken_later and each.round <= round
    }
    return structs.replace(state, seats=state.seats | earlier) if earlier else state


def resignations(t: Translator, state: State, past: Replay, round: int) -> list[str]:
    """Those just before that round was played. The shipyard's count with the first."""
    seats = (seat for seat, when in past.resigned.items() if max(when, 1) == round)
    return [t("melee.log.resigned", name=ship_name(t, state, seat)) for seat in seats]


def _damage(t: Translator, state: State, scene: Scene) -> Iterator[tuple[str, Sequence[str]]]:
    """Each sentence, with the seats that it is about."""
    name = partial(ship_name, t, state)
    for shot in scene.shots:
        if shot.hit:
            key = "melee.log.rake" if shot.rake else "melee.log.hit"
            yield (
                t(key, name=name(shot.seat), target=name(shot.hit), damage=shot.damage),
                (shot.seat, shot.hit),
            )
    if scene.battered:
        yield t("melee.log.storm", names=", ".join(map(name, scene.battered))), scene.battered
    for seat in scene.sunk:
        yield t("melee.log.sunk", name=name(seat)), (seat,)


def _mishaps(t: Translator, state: State, scene: Scene) -> Iterator[tuple[str, Sequence[str]]]:
    missed = {shot.seat for shot in scene.shots} - {shot.seat for shot in scene.shots if shot.hit}
    mishaps = {seat: f"stopped.{by}" for seat, by in scene.stopped.items()}
    mishaps |= dict.fromkeys(missed, "miss") | dict.fromkeys(scene.reloading, "reloading")
    for seat, mishap in sorted(mishaps.items()):
        yield t(f"melee.log.{mishap}", name=ship_name(t, state, seat)), (seat,)


def log_lines(t: Translator, state: State, scene: Scene) -> list[tuple[str, bool]]:
    """All the damage, and the viewer's own mishaps; each with whether it concerns the viewer."""
    damage = [(text, state.you in seats) for text, seats in _damage(t, state, scene)]
    return damage + [(text, False) for text, seats in _mishaps(t, state, scene) if state.you in seats]


def commentary(t: Translator, state: State, scene: Scene) -> Content:
    """The weightiest first, in case the end is cut off."""
    damage = [
        Content.styled(text, "bold $accent" if state.you in seats else "bold")
        for text, seats in _damage(t, state, scene)
    ]
    sentences = damage + [Content(text) for text, _ in _mishaps(t, state, scene)]
    quiet = "sailing" if scene.beat else "revealed" if any(scene.orders.values()) else "all_hold"
    return Content(" ").join(sentences) if sentences else Content(t(f"melee.terminal.{quiet}"))


def progress(t: Translator, scene: Scene) -> Content:
    title = t("melee.terminal.storm") if scene.battered else t("melee.beat", beat=scene.beat)
    dots = ("●" * scene.beat).ljust(BEATS, "○")[:BEATS]
    return Content.assemble((dots, "$accent"), (f" {title}" if scene.beat else "", "bold"))
