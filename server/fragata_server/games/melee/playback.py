"""About how long the clients take to show a round."""

from fragata_shared.melee.wire import Round

#: In seconds: a beat's sailing, shots that all miss, damage, and a sinking.
SAILING, MISS, DAMAGE, SINKING = 0.6, 0.8, 1.5, 1.1


def playback_seconds(played: Round) -> float:
    given = (
        beat for orders in played.orders.values() for beat, order in enumerate(orders, 1) if order != "hold"
    )
    beats = played.beats[: max(given, default=0)]
    return (
        SAILING * len(beats)
        + sum(DAMAGE if any(shot.hit for shot in beat.shots) else MISS for beat in beats if beat.shots)
        + DAMAGE * bool(played.battered)
        + SINKING * (sum(bool(beat.sunk) for beat in beats) + bool(played.foundered))
    )
