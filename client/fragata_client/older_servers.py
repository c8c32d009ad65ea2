"""What a server of the first release leaves out of a state, worked out from what it does send."""

from msgspec.structs import replace

from fragata_shared.messages import State


def completed(state: State) -> State:
    if state.kind:
        return state
    # Its games were fixed, so their seats tell them apart.
    kind = "shared" if "driver" in state.seats else {1: "solo", 2: "duel"}.get(len(state.seats), "party")
    seated, waiting, over = state.you is not None, state.status == "waiting", state.status == "over"
    playing = not over and (kind == "shared" or not waiting)
    drives = kind == "shared" and state.owner
    can = {
        "move": playing and (seated or drives or state.shared),
        "sit": state.open,
        "stand": seated and not over and (waiting or kind in ("party", "shared")),
        "resign": (waiting and state.owner) or (playing and (seated or drives)),
        "claim": seated and playing and kind == "duel",
        "rematch": state.rematch is not None and (seated or (state.owner and kind != "duel")),
        "share": drives,
        "start": state.startable,
    }
    return replace(state, kind=kind, can=[action for action, holds in can.items() if holds])
