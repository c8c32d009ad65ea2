"""Ratings, by openskill."""

import sqlite3

from fragata_server.rooms.ports import Rated

#: A newcomer's rating, and the points for one unit of openskill's cautious estimate.
START, SCALE = 1000, 40


def rate(db: sqlite3.Connection, code: str, rated: Rated) -> None:
    """Runs in the transaction that ends the game, so the game counts exactly once."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    query = "SELECT mu, sigma, rating FROM ratings WHERE game = ? AND player = ?"
    unrated = (model.mu, model.sigma, START)
    before = [db.execute(query, (rated.game, player)).fetchone() or unrated for player in rated.players]
    ranks = [1.0 if rated.winner in (None, player) else 2.0 for player in rated.players]
    after = model.rate([[model.rating(mu, sigma)] for mu, sigma, _ in before], ranks=ranks)
    for player, (_, _, old), (skill,) in zip(rated.players, before, after, strict=True):
        rating = round(START + SCALE * skill.ordinal())
        db.execute(
            """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (game, player) DO UPDATE
            SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating, games = games + 1""",
            (rated.game, player, skill.mu, skill.sigma, rating),
        )
        db.execute(
            "UPDATE members SET rating_change = ? WHERE room = ? AND player = ?", (rating - old, code, player)
        )
