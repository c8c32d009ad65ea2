"""Ratings, by openskill."""

from fragata_server.rooms.ports import Rated
from fragata_server.store.database import Script

#: A newcomer's rating, and the points for one unit of openskill's cautious estimate.
START, SCALE = 1000, 40


def rate(code: str, rated: Rated) -> Script:
    """Runs in the transaction that ends the game, so the game counts exactly once."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    # An update that changes nothing locks the row, in case another node ends a game of this player's now.
    query = """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT (player, game)
        DO UPDATE SET games = ratings.games RETURNING mu, sigma, rating"""
    found = {}
    for player in sorted(rated.players):
        (found[player],) = yield query, (rated.game, player, model.mu, model.sigma, START)
    before = [found[player] for player in rated.players]
    ranks = [1.0 if rated.winner in (None, player) else 2.0 for player in rated.players]
    after = model.rate([[model.rating(mu, sigma)] for mu, sigma, _ in before], ranks=ranks)
    for player, (_, _, old), (skill,) in zip(rated.players, before, after, strict=True):
        rating = round(START + SCALE * skill.ordinal())
        query = """UPDATE ratings SET mu = ?, sigma = ?, rating = ?, games = games + 1
            WHERE game = ? AND player = ?"""
        yield query, (skill.mu, skill.sigma, rating, rated.game, player)
        yield (
            "UPDATE members SET rating_change = ? WHERE room = ? AND player = ?",
            (rating - old, code, player),
        )
