"""The database's formats. A released step never changes: a new format is a new step."""

APPLICATION_ID = 0x46524741  # "FRGA"

STEPS = [
    """
    CREATE TABLE server (id TEXT NOT NULL, clock REAL NOT NULL, probes INTEGER NOT NULL);
    INSERT INTO server VALUES (lower(hex(randomblob(12))), 0, 0);

    CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL, created REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE tokens (hash BLOB PRIMARY KEY, player TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE rooms (
        number INTEGER PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        listed INTEGER NOT NULL,
        status TEXT NOT NULL,
        deadline REAL,
        changed REAL NOT NULL,
        listing BLOB NOT NULL
    );
    CREATE INDEX rooms_in_lobby ON rooms (number) WHERE listed AND status != 'over';
    CREATE INDEX rooms_by_deadline ON rooms (deadline) WHERE deadline IS NOT NULL;

    CREATE TABLE members (room TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (room, player)) WITHOUT ROWID;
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

    CREATE TABLE blobs (hash BLOB PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE room_blobs (room TEXT NOT NULL, hash BLOB NOT NULL, PRIMARY KEY (room, hash)) WITHOUT ROWID;
    CREATE TABLE checkpoints (room TEXT PRIMARY KEY, data BLOB NOT NULL);
    """,
]
