"""The database's formats. A released step never changes: a new format is a new step."""

APPLICATION_ID = 0x46524741  # "FRGA"

STEPS = [
    """
    CREATE TABLE server (id TEXT NOT NULL, clock REAL NOT NULL, probes INTEGER NOT NULL);
    INSERT INTO server VALUES (lower(hex(randomblob(12))), 0, 0);

    CREATE TABLE players (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, created REAL NOT NULL, recovery BLOB
    ) WITHOUT ROWID;
    CREATE UNIQUE INDEX players_by_recovery ON players (recovery) WHERE recovery IS NOT NULL;
    CREATE TABLE tokens (hash BLOB PRIMARY KEY, player TEXT NOT NULL) WITHOUT ROWID;
    CREATE INDEX tokens_by_player ON tokens (player);

    CREATE TABLE bans (who TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE ratings (
        game TEXT NOT NULL,
        player TEXT NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        rating INTEGER NOT NULL,
        games INTEGER NOT NULL,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID;
    CREATE INDEX ratings_in_order ON ratings (game, rating);

    CREATE TABLE rooms (
        number INTEGER PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        listed INTEGER NOT NULL,
        status TEXT NOT NULL,
        under_way INTEGER NOT NULL,
        deadline REAL,
        changed REAL NOT NULL,
        listing BLOB NOT NULL
    );
    CREATE INDEX rooms_in_lobby ON rooms (number) WHERE listed AND status != 'over';
    CREATE INDEX rooms_by_age ON rooms (status = 'over', under_way, changed);
    CREATE INDEX rooms_by_deadline ON rooms (deadline) WHERE deadline IS NOT NULL;

    CREATE TABLE members (
        room TEXT NOT NULL, player TEXT NOT NULL, rating_change INTEGER, PRIMARY KEY (room, player)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_player ON members (player);

    CREATE TABLE events (
        room TEXT NOT NULL,
        seq INTEGER NOT NULL,
        at REAL NOT NULL,
        player TEXT,
        command TEXT,
        digest BLOB,
        change BLOB NOT NULL,
        PRIMARY KEY (room, seq)
    ) WITHOUT ROWID;

    CREATE TABLE chat (
        room TEXT NOT NULL,
        number INTEGER NOT NULL,
        player TEXT NOT NULL,
        seat TEXT,
        command TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (room, number)
    ) WITHOUT ROWID;
    CREATE INDEX chat_by_player ON chat (player);

    CREATE TABLE blobs (hash BLOB PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE room_blobs (room TEXT NOT NULL, hash BLOB NOT NULL, PRIMARY KEY (room, hash)) WITHOUT ROWID;
    CREATE INDEX room_blobs_by_hash ON room_blobs (hash);
    CREATE TABLE checkpoints (room TEXT PRIMARY KEY, data BLOB NOT NULL);
    """,
    """
    ALTER TABLE players ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN skeleton TEXT;
    CREATE INDEX players_by_skeleton ON players (skeleton) WHERE skeleton IS NOT NULL;

    CREATE TABLE solved (
        player TEXT NOT NULL, game TEXT NOT NULL, puzzle TEXT NOT NULL, PRIMARY KEY (player, game, puzzle)
    ) WITHOUT ROWID;

    ALTER TABLE bans ADD COLUMN until INTEGER;
    CREATE TABLE mutes (player TEXT PRIMARY KEY, reason TEXT NOT NULL, until INTEGER) WITHOUT ROWID;
    CREATE TABLE host_keys (hash BLOB PRIMARY KEY, expires INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE lobby_texts (kind TEXT PRIMARY KEY, text TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE audit (
        number INTEGER PRIMARY KEY,
        at INTEGER NOT NULL,
        actor TEXT NOT NULL,
        action TEXT NOT NULL,
        target TEXT NOT NULL,
        detail TEXT NOT NULL
    );
    CREATE TABLE reports (
        id TEXT PRIMARY KEY,
        at INTEGER NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        room TEXT,
        line INTEGER
    ) WITHOUT ROWID;
    CREATE TABLE reporters (
        report TEXT NOT NULL, player TEXT NOT NULL, reason TEXT NOT NULL, PRIMARY KEY (report, player)
    ) WITHOUT ROWID;
    CREATE TABLE report_lines (
        report TEXT NOT NULL,
        number INTEGER NOT NULL,
        player TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (report, number)
    ) WITHOUT ROWID;

    CREATE TABLE tournaments (
        code TEXT PRIMARY KEY,
        created REAL NOT NULL,
        listed INTEGER NOT NULL,
        version INTEGER NOT NULL,
        status TEXT NOT NULL,
        changed REAL NOT NULL,
        summary BLOB NOT NULL,
        state BLOB NOT NULL
    );
    CREATE INDEX tournaments_by_status ON tournaments (status, created);
    CREATE TABLE tournament_members (
        tournament TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (tournament, player)
    ) WITHOUT ROWID;
    CREATE INDEX tournament_members_by_player ON tournament_members (player);
    CREATE TABLE tournament_rooms (room TEXT PRIMARY KEY, tournament TEXT NOT NULL) WITHOUT ROWID;
    CREATE INDEX tournament_rooms_by_tournament ON tournament_rooms (tournament);

    -- `events` keeps each room's first entry, and those of format 1. `arrivals.py` explains the rest.
    CREATE TABLE arrivals (
        id INTEGER PRIMARY KEY,
        room TEXT NOT NULL,
        seq INTEGER NOT NULL,
        at REAL NOT NULL,
        player TEXT,
        command TEXT,
        digest BLOB,
        change BLOB NOT NULL
    );
    -- By number and not by code, so that the rooms in play share a few pages.
    CREATE TABLE arrivals_by_room (
        number INTEGER NOT NULL, seq INTEGER NOT NULL, id INTEGER NOT NULL, PRIMARY KEY (number, seq)
    ) WITHOUT ROWID;
    ALTER TABLE server ADD COLUMN indexed_to INTEGER NOT NULL DEFAULT 0;
    CREATE VIEW entries AS
        SELECT * FROM events
        UNION ALL SELECT code, place.seq, at, player, command, digest, change
            FROM rooms CROSS JOIN arrivals_by_room AS place USING (number) CROSS JOIN arrivals USING (id)
        UNION ALL SELECT room, seq, at, player, command, digest, change
            FROM arrivals WHERE id > (SELECT indexed_to FROM server);
    CREATE TRIGGER arrivals_go_with_their_room AFTER DELETE ON rooms BEGIN
        DELETE FROM arrivals WHERE id IN (SELECT id FROM arrivals_by_room WHERE number = old.number);
        DELETE FROM arrivals WHERE id > (SELECT indexed_to FROM server) AND room = old.code;
        DELETE FROM arrivals_by_room WHERE number = old.number;
    END;
    """,
]
