"""Stores the ratings after a game."""

from fragata_server.competitions.ratings import Skill, after_game
from fragata_server.rooms.model.match import Rated
from fragata_server.store.database import Script


def rate(code: str, rated: Rated) -> Script:
    """Runs in the transaction that ends the game, so the game counts exactly once."""
    # An update that changes nothing locks the row, in case another node ends a game of this player's now.
    query = """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT (player, game)
        DO UPDATE SET games = ratings.games RETURNING mu, sigma"""
    players, before = sorted(rated.ranks), []
    for player in players:
        (row,) = yield query, (rated.game, player, *Skill(), Skill().rating)
        before.append(Skill(*row))
    after = after_game(before, [rated.ranks[player] for player in players])
    for player, old, new in zip(players, before, after, strict=True):
        query = """UPDATE ratings SET mu = ?, sigma = ?, rating = ?, games = games + 1
            WHERE game = ? AND player = ?"""
        yield query, (*new, new.rating, rated.game, player)
        query = "UPDATE members SET rating_change = ? WHERE room = ? AND player = ?"
        yield query, (new.rating - old.rating, code, player)
